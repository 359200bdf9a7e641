//! Grigaitis: chunked pair sums against blst's fixed windows, `wbits`, on 2 to 64 bases (Tables 1 to 6).

use fixbase::Kernel;
use fixbase::bls12_381::G1;
use fixbase_benches::peers::{Inputs, Peer};
use fixbase_benches::tables::{builder, job};
use fixbase_benches::wbits::blst_wbits;

use crate::{Options, cut, heading, percent, race, row, time};

/// The largest table of blst's that is built by default. The paper's go up to 6.4 GB.
const LARGEST_BY_DEFAULT: usize = 51_000_000;

pub fn run(Options { kernel, full }: Options) {
    heading(
        "Pair sums against wbits",
        &[
            "n",
            "blst's window",
            "Window, chunks",
            "Bytes",
            "Published size",
            "blst",
            "Pair sums",
            "Cut",
            "On the scalar kernel",
            "Published cut",
        ],
    );
    for (count, wbits, window, chunks, published_size, published_cut) in PUBLISHED {
        if !full && (count * 96) << (wbits - 1) > LARGEST_BY_DEFAULT {
            continue;
        }
        let (bases, inputs) = (G1::bases(count), Inputs::<G1>::new(count));
        let [table, scalar] = [kernel, Kernel::Scalar].map(|kernel| {
            builder::<G1>(kernel, u64::MAX).window(window).chunks(chunks).build(&bases).unwrap()
        });
        let [blst, ours, scalar] = race([
            &mut blst_wbits(&bases, wbits, &inputs),
            &mut job(&table, &inputs),
            &mut job(&scalar, &inputs),
        ]);
        row(&[
            count.to_string(),
            wbits.to_string(),
            format!("{window}, {chunks}"),
            table.table_bytes().to_string(),
            published_size.into(),
            time(&blst),
            time(&ours),
            cut(&ours, &blst),
            cut(&scalar, &blst),
            percent(published_cut),
        ]);
    }
}

/// Bases, blst's window, the pair sums' window, chunks and size, and their cut in time in percent.
#[allow(clippy::approx_constant, reason = "one cut is −3.14%")]
const PUBLISHED: [(usize, usize, u32, u32, &str, f64); 60] = [
    (2, 7, 7, 1, "10.66 KB", -1.46),
    (2, 8, 4, 1, "18.43 KB", 45.14),
    (2, 9, 4, 3, "42.62 KB", 49.36),
    (2, 10, 3, 5, "89.76 KB", 54.90),
    (2, 11, 3, 10, "166.56 KB", 57.98),
    (2, 12, 3, 19, "300.96 KB", 61.32),
    (2, 13, 3, 50, "723.36 KB", 62.74),
    (2, 14, 3, 50, "723.36 KB", 63.05),
    (2, 15, 3, 50, "723.36 KB", 62.99),
    (2, 16, 3, 50, "723.36 KB", 60.36),
    (4, 8, 5, 1, "48.96 KB", 30.57),
    (4, 9, 5, 2, "87.36 KB", 31.78),
    (4, 10, 4, 3, "158.21 KB", 36.17),
    (4, 11, 4, 6, "301.06 KB", 41.66),
    (4, 12, 4, 9, "448.51 KB", 46.26),
    (4, 13, 4, 25, "1.12 MB", 46.19),
    (4, 14, 4, 37, "1.62 MB", 47.19),
    (4, 15, 4, 64, "3.16 MB", 47.32),
    (4, 16, 4, 64, "3.16 MB", 42.31),
    (4, 17, 4, 64, "3.16 MB", 44.59),
    (8, 9, 5, 1, "176.26 KB", 19.80),
    (8, 10, 5, 2, "329.86 KB", 19.75),
    (8, 11, 4, 3, "608.26 KB", 25.77),
    (8, 12, 4, 6, "1.18 MB", 31.92),
    (8, 13, 5, 18, "2.70 MB", 31.61),
    (8, 14, 4, 30, "5.60 MB", 32.31),
    (8, 15, 4, 43, "7.06 MB", 31.74),
    (8, 16, 4, 43, "7.06 MB", 25.48),
    (8, 17, 4, 43, "7.06 MB", 26.75),
    (8, 18, 4, 43, "7.06 MB", 24.59),
    (16, 10, 5, 1, "665.86 KB", 10.87),
    (16, 11, 5, 2, "1.28 MB", 16.07),
    (16, 12, 5, 5, "3.12 MB", 24.49),
    (16, 13, 5, 10, "6.20 MB", 23.46),
    (16, 14, 5, 19, "10.99 MB", 24.44),
    (16, 15, 5, 43, "23.55 MB", 23.91),
    (16, 16, 5, 43, "23.55 MB", 16.02),
    (16, 17, 5, 43, "23.55 MB", 16.95),
    (16, 18, 5, 43, "23.55 MB", 13.25),
    (16, 19, 5, 43, "23.55 MB", 8.29),
    (32, 11, 5, 1, "2.59 MB", 1.88),
    (32, 12, 5, 2, "5.04 MB", 7.84),
    (32, 13, 6, 6, "12.50 MB", 11.39),
    (32, 14, 6, 12, "23.71 MB", 10.05),
    (32, 15, 6, 28, "49.66 MB", 11.41),
    (32, 16, 6, 43, "90.95 MB", 2.29),
    (32, 17, 6, 43, "90.95 MB", 1.63),
    (32, 18, 6, 43, "90.95 MB", -3.14),
    (32, 19, 6, 43, "90.95 MB", -9.30),
    (32, 20, 6, 43, "90.95 MB", -15.23),
    (64, 12, 5, 1, "10.18 MB", -10.36),
    (64, 13, 6, 3, "25.10 MB", -0.77),
    (64, 14, 6, 6, "49.87 MB", -2.69),
    (64, 15, 6, 12, "94.70 MB", -4.64),
    (64, 16, 6, 25, "186.71 MB", -13.82),
    (64, 17, 6, 43, "363.66 MB", -12.54),
    (64, 18, 6, 43, "363.66 MB", -19.84),
    (64, 19, 6, 43, "363.66 MB", -26.12),
    (64, 20, 6, 43, "363.66 MB", -33.58),
    (64, 21, 6, 43, "363.66 MB", -33.51),
];
