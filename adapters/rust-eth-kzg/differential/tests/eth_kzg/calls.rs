//! Every call, on good input and on input that is spoiled in seeded ways, often in several places at once.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fastrand::Rng;

use crate::common::{OURS, point, same, scalars};

const MODULUS: &str = "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001";

/// Good, malformed and false.
const OUTCOMES: [Result<(), bool>; 3] = [Ok(()), Err(false), Err(true)];

#[derive(Clone)]
struct Proved {
    blob: Box<[u8; 131072]>,
    commitment: [u8; 48],
    proof: [u8; 48],
    cells: Vec<[u8; 2048]>,
    cell_proofs: [[u8; 48]; 128],
}

/// Two random blobs, and one of zeros, whose points are the identity.
static PROVED: LazyLock<[Proved; 3]> = LazyLock::new(|| {
    [1, 2, 0].map(|seed| {
        let blob = Box::new(if seed == 0 { [0; 131072] } else { scalars(&mut Rng::with_seed(seed)) });
        let commitment = same!(|kzg| kzg.blob_to_kzg_commitment(&blob)).unwrap();
        let proof = same!(|kzg| kzg.compute_blob_kzg_proof(&blob, &commitment)).unwrap();
        let (cells, cell_proofs) = same!(|kzg| kzg.compute_cells_and_kzg_proofs(&blob)).unwrap();
        assert!(same!(|kzg| kzg.compute_cells(&blob)).unwrap() == cells);
        Proved { blob, commitment, proof, cells: cells.iter().map(|cell| **cell).collect(), cell_proofs }
    })
});

/// Leaves each item as it is, but for one time in `odds`.
struct Spoiler {
    rng: Rng,
    odds: u32,
}

impl Spoiler {
    fn new(seed: u64, odds: u32) -> Self {
        Self { rng: Rng::with_seed(seed), odds }
    }

    fn strikes(&mut self) -> bool {
        self.rng.u32(..self.odds) == 0
    }

    fn proved(&mut self) -> &'static Proved {
        &PROVED[self.rng.usize(..3)]
    }

    /// One scalar becomes another, or r, or something above r.
    fn scalars<const N: usize>(&mut self, good: &[u8; N]) -> Box<[u8; N]> {
        let mut bytes: Box<[u8; N]> = good.to_vec().try_into().unwrap();
        if self.strikes() {
            let scalar: &mut [u8; 32] = &mut bytes.as_chunks_mut().0[self.rng.usize(..N / 32)];
            match self.rng.u8(..3) {
                0 => *scalar = scalars(&mut self.rng),
                1 => hex::decode_to_slice(MODULUS, scalar).unwrap(),
                _ => scalar[0] = self.rng.u8(0x74..),
            }
        }
        bytes
    }

    /// Another point of G1, or one outside it, off the curve, with wrong flags or with too great an x.
    fn point(&mut self, good: &[u8; 48]) -> [u8; 48] {
        let bad = [(0x80, 4), (0x80, 0), (0x80, 1), (0, 4), (0xc0, 1), (0xe0, 0), (0x9f, 4)];
        match (self.strikes(), bad.get(self.rng.usize(..10))) {
            (false, _) => *good,
            (true, Some(&(first, last))) => point(first, last),
            (true, None) => self.proved().cell_proofs[5],
        }
    }

    fn index(&mut self, good: usize) -> u64 {
        let good = good as u64;
        if self.strikes() {
            self.rng.choice([good ^ 1, 128, good + (1 << 32), u64::MAX]).unwrap()
        } else {
            good
        }
    }

    fn list<T>(&mut self, count: usize, mut item: impl FnMut(&mut Self, usize) -> T) -> Vec<T> {
        (0..count.saturating_sub(self.strikes().into())).map(|at| item(self, at)).collect()
    }
}

fn borrowed<T>(items: &[Box<T>]) -> Vec<&T> {
    items.iter().map(Box::as_ref).collect()
}

#[test]
fn provers_blame_the_same_argument() {
    let mut spoil = Spoiler::new(1, 1);
    let outcomes = (0..12).flat_map(|_| {
        let proved: &Proved = spoil.proved();
        let (blob, z) = (spoil.scalars(&proved.blob), *spoil.scalars(&[1; 32]));
        let commitment = spoil.point(&proved.commitment);
        if same!(|kzg| kzg.compute_cells(&blob)).is_err() {
            same!(|kzg| kzg.blob_to_kzg_commitment(&blob)).unwrap_err();
            same!(|kzg| kzg.compute_cells_and_kzg_proofs(&blob)).unwrap_err();
        }
        [
            same!(|kzg| kzg.compute_kzg_proof(&blob, z)).is_ok(),
            same!(|kzg| kzg.compute_blob_kzg_proof(&blob, &commitment)).is_ok(),
        ]
    });
    assert_eq!(BTreeSet::from_iter(outcomes), [false, true].into());
}

#[test]
fn openings_get_the_same_verdicts() {
    // 1 is one of the blob's own roots.
    let (mut spoil, one) = (Spoiler::new(2, 4), std::array::from_fn(|at| u8::from(at == 31)));
    let mut outcomes = BTreeSet::new();
    for (proved, z) in PROVED.iter().zip([[5; 32], one, [0; 32]]) {
        let (proof, y) = same!(|kzg| kzg.compute_kzg_proof(&proved.blob, z)).unwrap();
        for _ in 0..40 {
            let (commitment, proof) = (spoil.point(&proved.commitment), spoil.point(&proof));
            let (z, y) = (*spoil.scalars(&z), *spoil.scalars(&y));
            outcomes.insert(same!(|kzg| kzg.verify_kzg_proof(&commitment, z, y, &proof)));
        }
    }
    assert_eq!(outcomes, OUTCOMES.into());
}

#[test]
fn blob_proofs_get_the_same_verdicts() {
    let mut spoil = Spoiler::new(3, 7);
    let outcomes = (0..80).map(|round| {
        let all = Vec::from_iter((0..round % 4).map(|_| spoil.proved()));
        let blobs = spoil.list(all.len(), |spoil, at| spoil.scalars(&all[at].blob));
        let commitments = spoil.list(all.len(), |spoil, at| spoil.point(&all[at].commitment));
        let proofs = spoil.list(all.len(), |spoil, at| spoil.point(&all[at].proof));
        if let ([blob, ..], [commitment, ..], [proof, ..]) = (&blobs[..], &commitments[..], &proofs[..]) {
            same!(|kzg| kzg.verify_blob_kzg_proof(blob, commitment, proof)).ok();
        }
        same!(|kzg| kzg.verify_blob_kzg_proof_batch(
            borrowed(&blobs),
            commitments.iter().collect(),
            proofs.iter().collect()
        ))
    });
    assert_eq!(BTreeSet::from_iter(outcomes), OUTCOMES.into());
}

#[test]
fn cell_proofs_get_the_same_verdicts() {
    let mut spoil = Spoiler::new(4, 1);
    let outcomes = (0..120).map(|round| {
        let count: usize = if round % 20 == 19 { 150 } else { round % 6 };
        spoil.odds = 3 * count as u32 + 4;
        let all = Vec::from_iter((0..count).map(|_| (spoil.proved(), spoil.rng.usize(..128))));
        let commitments = spoil.list(count, |spoil, at| spoil.point(&all[at].0.commitment));
        let indices = spoil.list(count, |spoil, at| spoil.index(all[at].1));
        let cells = spoil.list(count, |spoil, at| spoil.scalars(&all[at].0.cells[all[at].1]));
        let proofs = spoil.list(count, |spoil, at| spoil.point(&all[at].0.cell_proofs[all[at].1]));
        same!(|kzg| kzg.verify_cell_kzg_proof_batch(
            commitments.iter().collect(),
            &indices,
            borrowed(&cells),
            proofs.iter().collect()
        ))
    });
    assert_eq!(BTreeSet::from_iter(outcomes), OUTCOMES.into());
}

#[test]
fn recovery_gives_the_same_cells_and_errors() {
    type Change = fn(&mut Vec<u64>, &mut Vec<[u8; 2048]>);
    let (mut rng, proved) = (Rng::with_seed(5), &PROVED[0]);
    let mut recover = |count: usize, change: Change| {
        let mut indices: Vec<u64> = rng.choose_multiple(0..128, count);
        indices.sort();
        let mut cells = Vec::from_iter(indices.iter().map(|&index| proved.cells[index as usize]));
        change(&mut indices, &mut cells);
        let recovered =
            same!(|kzg| kzg.recover_cells_and_kzg_proofs(indices.clone(), cells.iter().collect()));
        recovered.map(|(_, proofs)| proofs == proved.cell_proofs)
    };
    for count in [0, 63, 64, 65, 128] {
        assert_eq!(recover(count, |_, _| ()), if count < 64 { Err(false) } else { Ok(true) });
    }
    // Any 64 cells belong to some blob, and more need not.
    for (count, expected) in [(64, Ok(false)), (65, Err(false)), (128, Err(false))] {
        assert_eq!(recover(count, |_, cells| cells[9][31] ^= 1), expected);
    }
    let changes: [Change; 7] = [
        |indices, _| indices.swap(3, 4),
        |indices, _| indices[4] = indices[3],
        |indices, _| indices[2..4].copy_from_slice(&[200, 128]),
        |indices, _| indices.push(128),
        |_, cells| (cells[7][64], cells[8][0]) = (0xff, 0x80),
        |indices, cells| (indices[0], cells[0][0]) = (127, 0xff),
        |indices, cells| (*indices, *cells) = (indices.repeat(2), cells.repeat(2)),
    ];
    for change in changes {
        assert_eq!([20, 70].map(|count| recover(count, change)), [Err(false); 2]);
    }
}

#[test]
fn cells_of_two_blobs_are_refused_alike() {
    // The polynomial through these is (1 + X⁴⁰⁹⁶)/2, which has just one coefficient too many.
    let ones: [u8; 2048] = std::array::from_fn(|at| u8::from(at % 32 == 31));
    let cells: Vec<&[u8; 2048]> = [[&ones; 64], [&[0; 2048]; 64]].concat();
    same!(|kzg| kzg.recover_cells_and_kzg_proofs((0..128).collect(), cells.clone())).unwrap_err();
}

#[test]
fn calls_run_on_a_small_stack() {
    let (proved, thread) = (&PROVED[0], std::thread::Builder::new().stack_size(256 << 10));
    let call = || OURS.compute_cells_and_kzg_proofs(&proved.blob).unwrap().1;
    assert_eq!(thread.spawn(call).unwrap().join().unwrap(), proved.cell_proofs);
}
