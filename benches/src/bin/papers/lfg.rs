//! Luo and Gong: the bucket sets (Table II), the additions (III) and the times (IV) of LFG on 3n
//! points, against Pippenger's method with signed digits. Neither uses GLV.

use fixbase::bls12_381::{G1, G2};
use fixbase::{Kernel, Method, Table};
use fixbase_benches::peers::{Inputs, Peer};
use fixbase_benches::tables::{builder, job};

use crate::{Options, cut, heading, percent, race, row, time};

/// Bits 128 and up of the order of BLS12-381's groups.
const ORDER_HIGH: u128 = 0x73ed_a753_299d_7d48_3339_d808_09a1_d805;

/// Table II: the window, and the size of its bucket set.
const BUCKET_SETS: [(u32, usize); 9] = [
    (10, 218),
    (11, 427),
    (12, 857),
    (13, 1725),
    (14, 3417),
    (16, 18343),
    (18, 54618),
    (19, 109_244),
    (20, 220_931),
];

/// Tables III and IV: log₂ n, the windows of Pippenger and LFG, and in percent the cut in
/// additions, in time on G1, and in time on G2.
const SIZES: [(u32, [u32; 2], [f64; 3]); 13] = [
    (10, [8, 10], [12.26, 8.98, 8.13]),
    (11, [10, 10], [11.41, 11.02, 11.54]),
    (12, [10, 11], [9.35, 9.05, 10.05]),
    (13, [11, 13], [10.31, 6.13, 5.35]),
    (14, [12, 13], [10.67, 9.44, 9.62]),
    (15, [13, 14], [6.74, 6.67, 7.06]),
    (16, [13, 14], [5.92, 4.79, 5.26]),
    (17, [16, 16], [8.80, 3.89, 4.27]),
    (18, [16, 16], [4.89, 5.12, 5.45]),
    (19, [16, 16], [2.59, 1.63, 2.72]),
    (20, [16, 19], [6.31, 2.71, 2.26]),
    (21, [19, 20], [8.76, 5.31, 5.51]),
    (22, [20, 20], [6.43, 6.23, 7.26]),
];
const LARGEST_BY_DEFAULT: u32 = 16;

pub fn run(Options { kernel, full }: Options) {
    heading("Bucket sets", &["Window", "Digits", "Leading digit", "Widest gap", "Buckets", "Published"]);
    for (window, published) in BUCKET_SETS {
        let BucketSet { digits, top, widest_gap, size } = BucketSet::new(window);
        row(&[window.into(), digits.into(), top.into(), widest_gap.into(), size, published as u64]
            .map(|figure: u64| figure.to_string()));
    }
    let sizes = || SIZES.into_iter().filter(|&(log_count, ..)| full || log_count <= LARGEST_BY_DEFAULT);

    heading(
        "Additions",
        &[
            "n",
            "Windows",
            "Pippenger, formula",
            "Counted",
            "LFG, formula",
            "Counted",
            "Cut, formula",
            "Counted",
            "Published",
        ],
    );
    sizes().for_each(|(log_count, windows, cuts)| additions(kernel, log_count, windows, cuts[0]));

    let columns = ["n", "blst", "Our Pippenger", "Our LFG", "Cut", "Published", "Cut against blst"];
    heading("Times on G1", &columns);
    sizes().for_each(|(log_count, windows, cuts)| times::<G1>(kernel, log_count, windows, cuts[1]));
    heading("Times on G2", &columns);
    sizes().for_each(|(log_count, windows, cuts)| times::<G2>(kernel, log_count, windows, cuts[2]));
}

/// The paper's h, r_(h−1), d and |B|.
struct BucketSet {
    digits: u32,
    top: u32,
    widest_gap: u32,
    size: u64,
}

impl BucketSet {
    fn new(window: u32) -> Self {
        let digits = 255_u32.div_ceil(window);
        let top = (ORDER_HIGH >> (window * (digits - 1) - 128)) as u32;
        let weights = fixbase::baseline::lfg_weights(window, top);
        let widest_gap = weights.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap();
        Self { digits, top, widest_gap, size: weights.len() as u64 }
    }
}

/// The tables of Pippenger's method and of LFG on 3n points.
fn tables<C: Peer>(kernel: Kernel, bases: &[C::Affine], windows: [u32; 2]) -> [Table<C>; 2] {
    [(Method::Bare, windows[0]), (Method::Lfg, windows[1])].map(|(method, window)| {
        let builder = builder::<C>(kernel, u64::MAX).method(method).window(window).rows(1).glv(false);
        builder.build(bases).unwrap().with_scratch_bytes(u64::MAX).unwrap()
    })
}

fn additions(kernel: Kernel, log_count: u32, windows: [u32; 2], published: f64) {
    let (count, set) = (1 << log_count, BucketSet::new(windows[1]));
    let formulas = [
        u64::from(255_u32.div_ceil(windows[0])) * (count + (1 << (windows[0] - 1))),
        u64::from(set.digits) * (count + set.size + u64::from(set.widest_gap) - 4),
    ];
    let inputs = Inputs::<G1>::new(count as usize);
    let profiles = tables::<G1>(kernel, &G1::bases(count as usize), windows)
        .map(|table| table.profile(inputs.scalars(0)).unwrap());
    assert_eq!(profiles[0].0, profiles[1].0, "the results differ");
    let counted = profiles.map(|(_, profile)| profile.additions.iter().sum::<u64>());
    let cut = |[pippenger, lfg]: [u64; 2]| percent(100.0 * (1.0 - lfg as f64 / pippenger as f64));
    row(&[
        format!("2^{log_count}"),
        format!("{}, {}", windows[0], windows[1]),
        formulas[0].to_string(),
        counted[0].to_string(),
        formulas[1].to_string(),
        counted[1].to_string(),
        cut(formulas),
        cut(counted),
        percent(published),
    ]);
}

fn times<C: Peer>(kernel: Kernel, log_count: u32, windows: [u32; 2], published: f64) {
    let (bases, inputs) = (C::bases(1 << log_count), Inputs::<C>::new(1 << log_count));
    let [pippenger, lfg] = tables::<C>(kernel, &bases, windows);
    let [blst, pippenger, lfg] =
        race([&mut C::peer_msm(&bases, &inputs), &mut job(&pippenger, &inputs), &mut job(&lfg, &inputs)]);
    row(&[
        format!("2^{log_count}"),
        time(&blst),
        time(&pippenger),
        time(&lfg),
        cut(&lfg, &pippenger),
        percent(published),
        cut(&lfg, &blst),
    ]);
}
