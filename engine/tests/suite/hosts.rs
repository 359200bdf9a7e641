//! What the CPU has, and the floating-point state that a host may have set.
#![allow(unsafe_code)]

use std::io::Write;

use fixbase::bls12_381::G1;
use fixbase::{Budget, ErrorKind, Kernel, Table};

/// Tests loop over the kernels that the CPU has, so say which ones they could not cover.
#[test]
fn a_kernel_runs_just_where_the_cpu_has_its_instructions() {
    #[cfg(target_arch = "x86_64")]
    let (avx2, avx512f, ifma) = {
        use std::arch::is_x86_feature_detected as has;
        let avx512f = has!("avx512f") && has!("avx512dq");
        (
            has!("avx2") && has!("fma"),
            avx512f,
            avx512f && has!("avx512bw") && has!("avx512ifma") && has!("avx512vbmi"),
        )
    };
    #[cfg(not(target_arch = "x86_64"))]
    let (avx2, avx512f, ifma) = (false, false, false);
    let kernels = [
        (Kernel::Scalar, true),
        (Kernel::Simd128, cfg!(target_feature = "simd128")),
        (Kernel::Neon, cfg!(target_arch = "aarch64")),
        (Kernel::Avx2, avx2),
        (Kernel::Avx512f, avx512f),
        (Kernel::Avx512, ifma),
    ];
    assert_eq!(kernels.map(|(kernel, _)| kernel), Kernel::ALL);
    let (widest, _) = kernels.into_iter().rfind(|&(_, is_there)| is_there).unwrap();
    let may_lose_its_race = widest == Kernel::Neon && option_env!("FIXBASE_NEON_WINS").is_none();
    assert!(Kernel::detect() == widest || may_lose_its_race && Kernel::detect() == Kernel::Scalar);
    for (kernel, is_there) in kernels {
        let built = Table::<G1>::builder(Budget::table_bytes(0)).kernel(kernel).build(&[]);
        assert_eq!(
            built.map(|table| table.kernel()).map_err(|error| error.kind()),
            is_there.then_some(kernel).ok_or(ErrorKind::Options)
        );
        if !is_there {
            // Writing to the handle gets past the harness, which hides what a passing test prints.
            writeln!(std::io::stderr(), "skipped: this CPU cannot run the {kernel} kernel").unwrap();
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn any_floating_point_state_gives_the_same_and_is_left_as_it_was() {
    use std::arch::asm;

    use crate::oracle::{Bases, Random, kernels};

    fn swap_state(new: u32) -> u32 {
        let mut old = 0;
        // SAFETY: this test does no arithmetic on floats of its own.
        unsafe { asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &mut old, in(reg) &new) };
        old
    }
    let (bases, scalars) = (Bases::<G1>::random(300), Random::new(50).scalars::<G1>(300));
    let expected = bases.sum(&scalars);
    // Down, up, toward zero, subnormal numbers flushed, and a trap on every exception.
    for state in [0x3f80, 0x5f80, 0x7f80, 0x9fc0, 0] {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(2).start_handler(move |_| _ = swap_state(state));
        let pool = pool.build().unwrap();
        for kernel in kernels() {
            let builder = Table::<G1>::builder(Budget::table_bytes(200_000)).kernel(kernel);
            let (layout, sum, multiple) = pool.install(|| {
                let table = builder.build(&bases.points).unwrap();
                (*table.layout(), table.msm(&scalars).unwrap(), table.multiples(0, &scalars).unwrap()[0])
            });
            assert_eq!(
                (&layout, sum),
                (builder.plan(300).unwrap().chosen().layout(), expected),
                "{kernel}, {state:x}"
            );
            assert_eq!(multiple, <G1 as crate::oracle::Oracle>::affine(&bases.sum(&scalars[..1])));
            // The low bits are flags, which the pool itself may raise.
            assert_eq!(pool.broadcast(|_| swap_state(state) & !0x3f), [state; 2]);
        }
    }
}
