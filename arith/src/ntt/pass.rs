//! Some stages of butterflies, with the values in limbs from first to last.
//!
//! Write a block as one row for each of its parts. Each column is then a small transform of its own,
//! and a lane takes a whole column, so lanes never trade values.

use crate::field::{Field, Lanes, MOST_LANES};
use crate::kernel::Task;

/// A twiddle is [shifted](Lanes::shifted) if it has at least this many butterflies.
const WORTH_SHIFTING: usize = 4;

pub struct Pass<'a, F> {
    pub values: &'a mut [F],
    pub blocks: &'a [usize],
    pub parts: usize,
    pub factors: &'a [F],
    pub twiddles: &'a [F],
    pub merges: bool,
}

impl<F: Field> Task<F> for Pass<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Element = F>>(self) {
        let Self { values, blocks, parts, factors, merges, .. } = self;
        let (columns, length) = (values.len() / parts, values.len() / blocks.len());
        let (width, run) = (length / parts, values.len() / factors.len().max(1));
        assert!(factors.len() <= 1 || run.is_power_of_two(), "each factor has a power of two of values");
        let only_factor = L::splat(factors.first().unwrap_or(&F::ONE));
        let (mut column, mut twiddles) = (vec![L::zeroed(); parts], vec![L::zeroed(); parts]);
        // The nodes nearest the root have the most butterflies.
        let shared = parts.min(parts * width.div_ceil(L::COUNT) / WORTH_SHIFTING);
        let mut shifted = vec![[L::zeroed(); 2]; shared];

        for first in (0..columns).step_by(L::COUNT) {
            // Each lane's block, and the place of its column. Lanes past the end repeat the last.
            let lanes: [_; MOST_LANES] = core::array::from_fn(|lane| {
                let column = (first + lane).min(columns - 1);
                (blocks[column / width], column / width * length + column % width)
            });
            let place = |lane: usize, row: usize| lanes[lane].1 + row * width;
            if first.is_multiple_of(width) {
                for (node, twiddle) in twiddles.iter_mut().enumerate().skip(1) {
                    let stage = node.ilog2();
                    *twiddle =
                        L::gather(|lane| &self.twiddles[(lanes[lane].0 << stage) + node - (1 << stage)]);
                }
                for node in 1..shared {
                    shifted[node] = twiddles[node].shifted();
                }
            }
            // Where rows lie far apart, reading a word of each first lets their cache misses overlap.
            let word = |lane: usize, row: usize| bytemuck::bytes_of(&values[place(lane, row)])[0];
            let far_rows = (0..parts).filter(|_| width > MOST_LANES);
            core::hint::black_box(far_rows.fold(0, |any, row| any | word(0, row) | word(L::COUNT - 1, row)));
            for (row, value) in column.iter_mut().enumerate() {
                *value = L::gather(|lane| &values[place(lane, row)]);
            }
            let is_block_zero = lanes[..L::COUNT].iter().all(|lane| lane.0 == 0);
            butterflies(&mut column, &twiddles, &shifted, merges, is_block_zero);
            for (row, value) in column.iter_mut().enumerate() {
                *value = match factors.len() {
                    0 => value.settle(),
                    1 => only_factor.mul(value),
                    _ => L::gather(|lane| &factors[place(lane, row) >> run.ilog2()]).mul(value),
                };
            }
            // In a loop of its own, one row's long chain of carries overlaps the next one's.
            for (row, value) in column.iter().enumerate() {
                value.scatter(|lane, value| values[place(lane, row)] = value);
            }
        }
        // The values may be a secret's.
        column.fill(L::zeroed());
        core::hint::black_box(&column);
    }
}

/// All stages, on tight values, which may come out loose. Node 1 is the whole block, and node j splits into
/// nodes 2j and 2j + 1 by twiddle j. In block 0, each stage's first twiddle is 1.
#[inline(always)]
fn butterflies<L: Lanes>(
    values: &mut [L],
    twiddles: &[L],
    shifted: &[[L; 2]],
    merges: bool,
    is_block_zero: bool,
) {
    let length = values.len();
    for step in 1..length {
        let node = if merges { length - step } else { step };
        let (size, twiddle, shifted) = (length >> node.ilog2(), &twiddles[node], shifted.get(node));
        let (low, high) = values[node * size - length..][..size].split_at_mut(size / 2);
        let is_one = is_block_zero && node.is_power_of_two();
        for (a, b) in low.iter_mut().zip(high) {
            match (is_one, merges) {
                (true, _) => (*a, *b) = (a.add(b).settle(), a.sub(b).settle()),
                (false, false) => a.butterfly(b, twiddle, shifted),
                (false, true) => a.inverse_butterfly(b, twiddle, shifted),
            }
        }
    }
}
