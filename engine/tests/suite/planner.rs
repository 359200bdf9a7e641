//! The planner's promises. None of these tests builds a table.

use fixbase::bls12_381::G1;
use fixbase::{Budget, Builder, Candidate, ErrorKind, Kernel, Method, Table};

use crate::oracle::Oracle;
use crate::ways::unlimited;

crate::on_every_group!(more_memory_is_never_slower_and_must_earn_its_place, more_scratch_is_never_slower);

fn within<C: Oracle>(bytes: u64) -> Builder<C> {
    Table::builder(Budget::table_bytes(bytes))
}

fn chosen<C: Oracle>(builder: Builder<C>, points: usize) -> Candidate {
    *builder.plan(points).unwrap().chosen()
}

fn more_memory_is_never_slower_and_must_earn_its_place<C: Oracle>() {
    for (&kernel, points) in Kernel::ALL.iter().cycle().zip([1, 5, 64, 300, 4096, 1 << 20, 1 << 26]) {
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
            assert!(plan.runners_up().iter().all(|other| other.seconds() >= 0.98 * next.seconds()));
            assert!(plan.upgrades().iter().all(|other| other.layout().table_bytes() > budget));
            assert!(next.layout() == previous.layout() || next.seconds() < 0.98 * previous.seconds());
            previous = next;
        }
    }
}

fn more_scratch_is_never_slower<C: Oracle>() {
    for (points, table) in [(30, 0), (8192, 0), (8192, 16 << 20), (1 << 20, 1 << 30)] {
        let plans = (9..=28)
            .map(|bits| Table::<C>::builder(Budget::table_bytes(table).with_scratch_bytes(1 << bits)));
        let seconds: Vec<_> = plans.map(|builder| chosen(builder, points).seconds()).collect();
        // A plan may give up 2% to be smaller.
        assert!(seconds.windows(2).all(|pair| 0.98 * pair[1] <= pair[0]), "{points} bases: {seconds:?}");
    }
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
    assert_eq!(method(4096, 64 << 20), Method::Lfg);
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
