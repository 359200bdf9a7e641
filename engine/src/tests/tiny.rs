//! The real executors on a group of 19 points, where exceptional additions are the rule.
//!
//! It is a subgroup of y² = x³ + 2 over BN254's prime. The oracle is arithmetic modulo 19, and the
//! chord rule on big integers.

use std::collections::HashSet;
use std::sync::OnceLock;

use fixbase_arith::primes::bn254::Fq;
use fixbase_arith::{Fp, Kernel, Prime, words};
use num_bigint::BigUint;

use crate::cost::Workload;
use crate::curves::bn254;
use crate::execute::{Call, Schedule, Settings};
use crate::point::{Declaration, Jacobian, Subgroup, Weierstrass};
use crate::scalar::{Census, Feed, Job, Place};
use crate::table::erased::{AnyCurve, AnyPoints, Encoding};
use crate::table::shell::{AnyTable, Budget};
use crate::{ErrorKind, Method};

const ORDER: usize = 19;
const GENERATOR: [&str; 2] = [
    "11fc7c30b4cad43edfb91cf9766defbe57aa4d28e1bb416aab45dd2fd15a7835",
    "1fa52bae534fbba40d2841e2759b548c565bbac02a639d8cf47ab5884eed76bc",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum R {}

impl Prime<4, 6> for R {
    const MODULUS: [u64; 4] = words::from_u128(ORDER as u128);
    const GENERATOR: u64 = 2;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiny {}

impl Weierstrass for Tiny {
    type Base = Fq;
    type Scalar = Fp<R, 4, 6>;

    const DECLARATION: Declaration = Declaration {
        name: "tiny",
        lattice: Some([3, 2]),
        subgroup: Subgroup::ByLattice,
        ..bn254::G1::DECLARATION
    };
    const B: Fq = Fq::from_hex("2");
    const GENERATOR: [Fq; 2] = [Fq::from_hex(GENERATOR[0]), Fq::from_hex(GENERATOR[1])];
    const BETA: Fq = bn254::G1::BETA;
}

const CURVE: AnyCurve = AnyCurve::over::<Tiny>();

fn prime() -> BigUint {
    BigUint::from_bytes_le(bytemuck::bytes_of(&Tiny::SPEC.modulus))
}

fn number(hex: &str) -> BigUint {
    BigUint::parse_bytes(hex.as_bytes(), 16).unwrap()
}

fn decode(points: &[[BigUint; 2]]) -> AnyPoints {
    let bytes = points
        .as_flattened()
        .iter()
        .flat_map(|part| [vec![0; 32], part.to_bytes_be()].concat().split_off(part.to_bytes_be().len()));
    AnyPoints::decode(CURVE, Encoding::Coordinates, &bytes.collect::<Vec<_>>()).unwrap()
}

/// The whole group: the point k·G at index k.
fn group() -> AnyPoints {
    let (p, [gx, gy]) = (prime(), GENERATOR.map(number));
    let mut points = vec![[BigUint::ZERO, BigUint::ZERO], [gx.clone(), gy.clone()]];
    while points.len() < ORDER {
        let [x, y] = &points[points.len() - 1];
        let (rise, run) = if *x == gx { (x * x * 3_u32, y * 2_u32) } else { (y + &p - &gy, x + &p - &gx) };
        let slope = rise * run.modinv(&p).unwrap() % &p;
        let sum_x = (&slope * &slope + &p * 2_u32 - x - &gx) % &p;
        points.push([sum_x.clone(), (slope * (x + &p - sum_x) + &p - y) % &p]);
    }
    decode(&points)
}

/// A table of every method and window that the scalars' five bits allow, on each kernel in turn.
fn tables(bases: &AnyPoints) -> Vec<AnyTable> {
    let mut kernels = Kernel::ALL.iter().copied().filter(|kernel| kernel.is_available()).cycle();
    let mut tables = Vec::new();
    for &method in Method::ALL.iter().filter(|&&method| method != Method::Pairs || bases.len() <= ORDER) {
        for (window, rows, glv) in [
            (1, 2, true),
            (2, 1, false),
            (2, 2, true),
            (2, 3, false),
            (3, 1, true),
            (5, 1, false),
            (3, 2, false),
            (3, 3, false),
        ] {
            let builder = CURVE
                .builder(Budget::table_bytes(u64::MAX))
                .method(method)
                .window(window)
                .rows(rows)
                .glv(glv);
            if builder.plan(bases.len()).is_ok() {
                tables.push(builder.kernel(kernels.next().unwrap()).build_any(bases).unwrap());
            }
        }
    }
    tables
}

/// Runs `msms`, each a list of indices and their scalars, on every executor that can take them.
/// It returns the kinds of those.
fn check(table: &AnyTable, logs: &[usize], msms: &[(Vec<usize>, Vec<u8>)], scratch: u64) -> HashSet<String> {
    let group = group();
    let log = |(indices, scalars): &(Vec<usize>, Vec<u8>)| {
        indices.iter().zip(scalars).map(|(&index, &scalar)| logs[index] * usize::from(scalar)).sum::<usize>()
            % ORDER
    };
    let expected = group.select(msms.iter().map(log)).unwrap();

    let ((entries, presence), layout) = (table.stored.parts(), table.layout());
    let visit = |job: usize, visitor: &mut dyn FnMut(&Job<'_>)| {
        visitor(&Job { list: &&msms[job].1[..], place: Place::Listed(&msms[job].0), presence });
    };
    let feed = Feed { jobs: msms.len(), visit: &visit };
    let workload = Workload::of(Tiny::SPEC, &Census::of(&feed, &Tiny::SPEC.order));
    let call = Call {
        layout,
        kernel: table.kernel(),
        bucket_set: &OnceLock::new(),
        feed,
        entries: &entries,
        profile: None,
    };
    let schedules = Schedule::each(layout, &Settings { scratch, ..table.settings }, &workload);
    for schedule in &schedules {
        let mut sums: Vec<Jacobian<Tiny>> = Vec::new();
        schedule.run(&call, &mut |sum| sums.push(sum));
        assert!(
            AnyPoints::from_jacobians(CURVE, bytemuck::cast_slice(&sums)) == expected,
            "{table:?}: {schedule:?}"
        );
    }
    schedules.iter().map(|schedule| format!("{:?}", schedule.executor).chars().take(6).collect()).collect()
}

#[test]
fn every_sum_of_two_terms_is_right_on_every_executor() {
    // The group is cyclic, so the first point may as well be the generator.
    let cases = (0..ORDER.pow(3)).map(|case| {
        (vec![1, case % ORDER], vec![(case / ORDER % ORDER) as u8, (case / ORDER / ORDER) as u8])
    });
    let (msms, logs): (Vec<_>, Vec<_>) = (cases.collect(), (0..ORDER).collect());
    let executors: HashSet<_> =
        tables(&group()).iter().flat_map(|table| check(table, &logs, &msms, 1 << 24)).collect();
    assert_eq!(executors.len(), 4, "{executors:?}");
}

#[test]
fn long_sums_are_right_though_most_additions_meet_an_equal_or_opposite_point() {
    let mut random = blake3::Hasher::new().finalize_xof();
    let mut draw = |count: usize, bound: u8| {
        let mut bytes = vec![0; count];
        random.fill(&mut bytes);
        bytes.iter().map(|byte| byte % bound).collect::<Vec<_>>()
    };
    let logs: Vec<usize> = draw(6000, ORDER as u8).into_iter().map(usize::from).collect();
    for table in tables(&group().select(logs.iter().copied()).unwrap()) {
        assert!(table.layout().identities() > 0);
        for (count, bound, scratch) in
            [(6000, 255, 1 << 24), (6000, 255, 60_000), (6000, 2, 60_000), (100, 19, 1 << 20)]
        {
            check(&table, &logs, &[((0..count).collect(), draw(count, bound))], scratch);
        }
    }
}

#[test]
fn a_point_of_the_curve_outside_the_group_is_refused() {
    assert!(group().check().is_ok());
    let p = prime();
    let stray = decode(&[[3_u32.into(), BigUint::from(29_u32).modpow(&((&p + 1_u32) / 4_u32), &p)]]);
    assert_eq!(stray.check().unwrap_err().kind(), ErrorKind::Base);
}
