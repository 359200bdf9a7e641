//! How a budget is spent on the four queries.

use fixbase::{AnyPoints, Budget, Layout, Method, Plan};
use fixbase_bases::{Error, Result, format_size};

/// The witness may be bits, whose sums gain nothing from a table. H is always full.
const WEIGHTS: [f64; 4] = [0.5, 0.5, 0.5, 1.0];

/// Tables take at most this many times their bases. More would speed up only the sums of a small circuit, by less
/// than a proof spends on its pairings and on the pages that it touches.
const MOST_GROWTH: u64 = 64;

/// The layouts of the queries A, B, C and H: of each its table, and that of its bases alone.
///
/// A query of the witness is stored in both if they differ. All that is stored fits `budget` with the `rest` of the
/// file, unless that is zero.
pub fn layouts(queries: &[AnyPoints; 4], budget: u64, rest: u64) -> Result<Vec<[Layout; 2]>> {
    let builder = |points: &AnyPoints, bytes: u64| {
        points.curve().builder(Budget::table_bytes(bytes)).identities(points.identities())
    };
    let chosen = |plan: Plan| *plan.chosen().layout();
    let (mut plans, mut bare) = (Vec::new(), Vec::new());
    for points in queries {
        plans.push(builder(points, 0).plan(points.len())?);
        bare.push(chosen(builder(points, 0).method(Method::Bare).plan(points.len())?));
    }
    let copies: u64 = bare[..3].iter().map(Layout::table_bytes).sum();
    let least = rest + copies + bare[3].table_bytes();
    if budget == 0 {
        return Ok(bare.iter().map(|&layout| [layout; 2]).collect());
    } else if budget < least {
        let cause =
            format!("this key takes {} ({least} bytes) with no tables; 0 asks for that", format_size(least));
        return Err(Error::input(format_args!("a budget of {}", format_size(budget)), cause));
    }

    let budget = budget.min(least + MOST_GROWTH * (least - rest));
    let uses = Vec::from_iter(plans.iter().zip(WEIGHTS));
    let shares = (budget - least > copies).then(|| Budget::table_bytes(budget - rest - copies).divide(&uses));
    let (mut layouts, mut left) = (Vec::new(), budget - rest);
    for (index, (points, &bare)) in queries.iter().zip(&bare).enumerate() {
        // H takes all that is left.
        let share = match (index, &shares) {
            (3, _) => left,
            (_, Some(Ok(shares))) => shares[index].table_limit(),
            _ => 0,
        };
        let table = if share > bare.table_bytes() {
            chosen(builder(points, share).plan(points.len())?)
        } else {
            bare
        };
        left -= table.table_bytes() + if index < 3 && table != bare { bare.table_bytes() } else { 0 };
        layouts.push([table, bare]);
    }
    Ok(layouts)
}
