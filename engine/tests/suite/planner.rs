//! The planner's promises. None of these tests builds a table.

use fixbase::bls12_381::G1;
use fixbase::{Budget, Builder, Candidate, ErrorKind, Kernel, Method, Plan, Table};

use crate::oracle::Oracle;
use crate::ways::unlimited;

crate::on_every_group!(more_memory_is_never_slower_and_must_earn_its_place, more_scratch_is_never_slower);

/// The kernels with prices of their own. Planning does not need a CPU that runs them.
const PRICED: [Kernel; 4] = [Kernel::Scalar, Kernel::Avx2, Kernel::Avx512f, Kernel::Avx512];

fn within<C: Oracle>(bytes: u64) -> Builder<C> {
    Table::builder(Budget::table_bytes(bytes))
}

fn chosen<C: Oracle>(builder: Builder<C>, points: usize) -> Candidate {
    *builder.plan(points).unwrap().chosen()
}

/// The time that `other` must beat to be chosen over `chosen`: 1% less for each doubling of the table,
/// and 2% at least.
fn worth(chosen: &Candidate, other: &Candidate) -> f64 {
    let growth = other.layout().table_bytes() as f64 / chosen.layout().table_bytes() as f64;
    chosen.seconds() * 0.99_f64.powf(growth.log2().max(2.0))
}

fn more_memory_is_never_slower_and_must_earn_its_place<C: Oracle>() {
    for (&kernel, points) in PRICED.iter().cycle().zip([1, 5, 64, 300, 4096, 1 << 20, 1 << 26]) {
        let mut previous = chosen(within::<C>(0).kernel(kernel), points);
        assert_eq!(previous.layout().method(), Method::Bare);
        for budget in
            (0..10).map(|step| previous.layout().table_bytes() * 3_u64.pow(step)).collect::<Vec<_>>()
        {
            let plan = within::<C>(budget).kernel(kernel).plan(points).unwrap();
            let next = *plan.chosen();
            assert!(
                plan.runners_up().iter().chain([&next]).all(|other| other.layout().table_bytes() <= budget)
            );
            assert!(plan.runners_up().iter().all(|other| other.seconds() >= worth(&next, other)));
            assert!(plan.upgrades().iter().all(|other| other.layout().table_bytes() > budget));
            assert!(next.layout() == previous.layout() || next.seconds() < worth(&previous, &next));
            previous = next;
        }
    }
}

fn more_scratch_is_never_slower<C: Oracle>() {
    let sizes = [(30, 0), (8192, 0), (8192, 16 << 20), (1 << 20, 1 << 30)];
    for (kernel, (points, table)) in PRICED.into_iter().flat_map(|kernel| sizes.map(|size| (kernel, size))) {
        let budgets = (9..=28).map(|bits| Budget::table_bytes(table).with_scratch_bytes(1 << bits));
        let plans = budgets.map(|budget| Table::<C>::builder(budget).kernel(kernel));
        // A plan may give up a little to be smaller, so this takes the fastest that it has weighed.
        let fastest = |plan: Plan| {
            plan.runners_up().iter().fold(plan.chosen().seconds(), |least, other| least.min(other.seconds()))
        };
        let seconds: Vec<_> = plans.map(|builder| fastest(builder.plan(points).unwrap())).collect();
        assert!(
            seconds.windows(2).all(|pair| 0.98 * pair[1] <= pair[0]),
            "{kernel}, {points} bases: {seconds:?}"
        );
    }
}

#[test]
fn a_vast_budget_is_not_spent_on_a_sliver() {
    for &kernel in Kernel::ALL {
        let layout = *chosen(unlimited::<G1>().kernel(kernel), 4096).layout();
        assert!(layout.table_bytes() < 1 << 30, "{kernel}: {layout}");
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn only_a_forced_table_outgrows_the_machine() {
    // No machine holds the petabyte that these bases take alone.
    let points = 1 << 44;
    assert_eq!(chosen(unlimited::<G1>(), points).layout().method(), Method::Bare);
    assert_eq!(chosen(unlimited::<G1>().rows(4), points).layout().rows(), 4);
}

#[test]
fn a_divided_budget_beats_every_other_division() {
    let builders = [within::<G1>(0), within::<G1>(0).scalar_bits(1), within::<G1>(0).scalar_bits(64)];
    let plans = builders.clone().map(|builder| builder.plan(20_000).unwrap());
    let uses = [(&plans[0], 1.0), (&plans[1], 30.0), (&plans[2], 0.5)];
    let steps = plans.each_ref().map(|plan| [&[*plan.chosen()], plan.upgrades()].concat());
    let cost = |three: [Candidate; 3]| (0..3).map(|i| uses[i].1 * three[i].seconds()).sum::<f64>();
    let bytes = |three: [Candidate; 3]| three.iter().map(|one| one.layout().table_bytes()).sum::<u64>();
    for total in [6 << 20, 20 << 20, 100 << 20] {
        let shares = Budget::table_bytes(total).divide(&uses).unwrap();
        let divided = [0, 1, 2].map(|i| chosen(builders[i].clone().with_budget(shares[i]), 20_000));
        assert!(bytes(divided) <= total);
        for &a in &steps[0] {
            for three in steps[1].iter().flat_map(|&b| steps[2].iter().map(move |&c| [a, b, c])) {
                assert!(bytes(three) > total || cost(three) >= 0.999_999 * cost(divided));
            }
        }
    }
    let error = Budget::table_bytes(5 << 20).divide(&uses).unwrap_err();
    assert!(error.to_string().ends_with("these tables together take at least 5760000 bytes"), "{error}");
    assert_eq!(Budget::table_bytes(0).divide(&uses).unwrap(), [Budget::table_bytes(0); 3]);
    assert!(Budget::table_bytes(1 << 30).divide(&[(&plans[0], f64::NAN)]).is_err());
}

#[test]
fn an_upgrade_is_what_its_budget_chooses() {
    let plan = within::<G1>(0).plan(4096).unwrap();
    assert!(plan.upgrades().len() > 3);
    for upgrade in plan.upgrades() {
        assert_eq!(chosen(within::<G1>(upgrade.layout().table_bytes()), 4096).layout(), upgrade.layout());
    }
}

#[test]
fn what_is_forced_is_kept() {
    for &method in Method::ALL {
        let layout = *chosen(unlimited::<G1>().method(method).window(7).glv(false), 10).layout();
        assert_eq!((layout.method(), layout.window(), layout.glv()), (method, 7, false));
    }
    assert_eq!(chosen(within::<G1>(8 << 20).rows(3), 4096).layout().rows(), 3);
    assert_eq!(chosen(unlimited::<G1>().chunks(5), 8).layout().method(), Method::Pairs);
}

#[test]
fn what_cannot_fit_says_why() {
    let refusal = |builder: Builder<G1>| {
        let error = builder.plan(4096).unwrap_err();
        (error.kind(), error.to_string())
    };
    let too_small = "a table budget of 1000 bytes is too small: the bases alone take at least 393216 bytes";
    assert_eq!(refusal(within(1000)), (ErrorKind::Budget, too_small.into()));
    assert!(refusal(within(1 << 20).method(Method::Lfg)).1.ends_with("at least 1179648 bytes"));
    assert!(
        refusal(Table::builder(Budget::table_bytes(0).with_scratch_bytes(191))).1.ends_with("is 192 bytes")
    );
    for (builder, cause) in [
        (unlimited().window(0), "1 to 24 bits"),
        (unlimited().window(u32::MAX), "1 to 24 bits"),
        (unlimited().rows(0), "rows"),
        (unlimited().window(13).rows(21), "rows"),
        (unlimited().method(Method::Bgmw).chunks(2), "chunks"),
        (unlimited().edwards(true), "no twisted Edwards form"),
    ] {
        let (kind, message) = refusal(builder);
        assert!(kind == ErrorKind::Options && message.contains(cause), "{message}");
    }
    #[cfg(target_pointer_width = "64")]
    assert!(unlimited::<G1>().plan(usize::MAX).is_err());
}

#[test]
fn hints_change_the_plan() {
    let plain = chosen(within::<G1>(1 << 20), 16);
    assert!(chosen(within::<G1>(1 << 20).batch_size(64), 16).seconds() < plain.seconds());
    let (full, short) = (chosen(within::<G1>(0), 4096), chosen(within::<G1>(0).scalar_bits(32), 4096));
    assert!(short.additions() < full.additions() / 5);
}

#[test]
fn each_method_wins_where_it_should() {
    let method = |points, bytes| chosen(within::<G1>(bytes).kernel(Kernel::Avx2), points).layout().method();
    assert_eq!(method(4, 4 << 20), Method::Lookup);
    assert_eq!(method(4096, 2 << 20), Method::Bgmw);
    assert_eq!(chosen(within::<G1>(200 << 20).scalar_bits(1), 1 << 16).layout().method(), Method::Subsets);
}

#[test]
#[cfg(feature = "ark06")]
fn edwards_entries_win_only_where_inversions_cannot_be_shared() {
    let is_edwards = |scratch| {
        let budget = Budget::table_bytes(4 << 20).with_scratch_bytes(scratch);
        chosen(Table::<fixbase::ark06::Bls12_377>::builder(budget), 4096).layout().edwards()
    };
    assert!(is_edwards(8 << 10) && !is_edwards(8 << 20));
}
