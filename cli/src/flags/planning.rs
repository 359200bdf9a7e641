//! The flags that decide a plan: the curve, the budget, the method and the kernel.

use std::str::FromStr;

use anyhow::{Result, ensure};
use fixbase::{AnyCurve, Budget, Builder, Kernel, Method};
use fixbase_formats::{parse_count, parse_size};

use super::names::one_of;

#[derive(clap::Args)]
pub struct BudgetFlags {
    /// The most that the table may hold, such as 64MiB or 1.5GB; 0 is the bases alone
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub budget: Option<u64>,

    #[command(flatten)]
    pub scratch: ScratchFlag,
}

impl BudgetFlags {
    pub fn budget(&self, default_table_bytes: u64) -> Budget {
        Budget::table_bytes(self.budget.unwrap_or(default_table_bytes))
            .with_scratch_bytes(self.scratch.bytes())
    }
}

#[derive(clap::Args)]
pub struct ScratchFlag {
    /// The most working memory of one MSM, over all threads [default: 64MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub scratch: Option<u64>,
}

impl ScratchFlag {
    pub fn bytes(&self) -> u64 {
        self.scratch.unwrap_or(Budget::DEFAULT_SCRATCH_BYTES)
    }
}

#[derive(clap::Args)]
pub struct KernelFlag {
    /// The arithmetic to run on
    #[arg(long, default_value = "auto", value_parser = ["auto", "scalar", "neon", "avx2", "avx512f", "avx512"], ignore_case = true)]
    kernel: String,
}

impl KernelFlag {
    /// The kernel to plan for, which this CPU need not have.
    pub fn named(&self) -> Result<Kernel> {
        Ok(if self.kernel.eq_ignore_ascii_case("auto") { Kernel::detect() } else { self.kernel.parse()? })
    }

    /// The kernel to run on.
    pub fn kernel(&self) -> Result<Kernel> {
        let kernel = self.named()?;
        ensure!(kernel.is_available(), "this CPU cannot run the {kernel} kernel; leave out --kernel");
        Ok(kernel)
    }
}

#[derive(clap::Args)]
pub struct MethodFlags {
    /// Force the method
    #[arg(long, value_parser = one_of::<Method>(["bare", "bgmw", "lfg", "pairs", "lookup", "subsets", "cosets"]), ignore_case = true)]
    pub method: Option<Method>,

    /// Force the bits in a digit, or the bases in a chunk of subset sums
    #[arg(long, value_name = "BITS")]
    pub window: Option<u32>,

    /// Force the powers of two that each base is stored at
    #[arg(long, value_name = "N")]
    pub rows: Option<u32>,

    /// Force the rows in a chunk of pair sums
    #[arg(long, value_name = "N")]
    pub chunks: Option<u32>,

    /// Force the GLV split on, or off with --glv=false
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub glv: Option<bool>,

    /// Force twisted Edwards entries (BLS12-377) on, or off with --edwards=false
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub edwards: Option<bool>,

    /// Plan for scalars of about this width; wider ones still work
    #[arg(long, value_name = "BITS")]
    pub scalar_bits: Option<u32>,

    /// Plan for this many MSMs in a call
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub batch: Option<usize>,
}

impl MethodFlags {
    pub fn apply<C>(&self, builder: Builder<C>) -> Builder<C> {
        let builder = self.method.into_iter().fold(builder, Builder::method);
        let builder = self.window.into_iter().fold(builder, Builder::window);
        let builder = self.rows.into_iter().fold(builder, Builder::rows);
        let builder = self.chunks.into_iter().fold(builder, Builder::chunks);
        let builder = self.glv.into_iter().fold(builder, Builder::glv);
        let builder = self.edwards.into_iter().fold(builder, Builder::edwards);
        let builder = self.scalar_bits.into_iter().fold(builder, Builder::scalar_bits);
        self.batch.into_iter().fold(builder, Builder::batch_size)
    }
}

/// All that decides a plan, so that `plan` shows what `generate` writes.
#[derive(clap::Args)]
pub struct PlanFlags {
    #[command(flatten)]
    pub curve: CurveFlag,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    pub method: MethodFlags,
    #[command(flatten)]
    pub kernel: KernelFlag,
}

impl PlanFlags {
    pub fn budget(&self, points: usize) -> Budget {
        self.budget.budget(default_budget(self.curve.curve(), points))
    }

    pub fn builder(&self, points: usize) -> Result<Builder<AnyCurve>> {
        Ok(self.method.apply(self.curve.curve().builder(self.budget(points)).kernel(self.kernel.named()?)))
    }
}

/// The size of a table that holds the bases alone.
pub fn bases_bytes(curve: AnyCurve, points: usize) -> u64 {
    let one = curve.builder(Budget::table_bytes(0)).plan(1).expect("one base has a plan");
    (points as u64).saturating_mul(one.chosen().layout().table_bytes())
}

/// Without `--budget`, a table gets 64 MiB, or four times its bases if that is more.
pub fn default_budget(curve: AnyCurve, points: usize) -> u64 {
    bases_bytes(curve, points).saturating_mul(4).max(64 << 20)
}

#[derive(clap::Args)]
pub struct CurveFlag {
    #[arg(long, value_parser = AnyCurve::from_str, help = curve_help())]
    pub curve: Option<AnyCurve>,
}

fn curve_help() -> String {
    let names = Vec::from_iter(AnyCurve::all().iter().map(|curve| curve.name()));
    format!("{} [default: the table's, or {}]", names.join(", "), AnyCurve::default())
}

impl CurveFlag {
    pub fn curve(&self) -> AnyCurve {
        self.curve.unwrap_or_default()
    }
}
