//! The scalars that provers have: bits, small integers, sparse lists and ranges.

use std::time::Duration;

use ark_ec::scalar_mul::BatchMulPreprocessing;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{AffineRepr, PrimeGroup, ScalarMul, VariableBaseMSM};
use ark_ff::PrimeField;
use fixbase::ark06::{Bls12_381, Bn254};
use fixbase::{Curve, Kernel, Method, Table};
use fixbase_benches::race::{heading, race_for, row};
use fixbase_benches::tables::builder;

const BASES: usize = 1 << 16;
/// The lists of each row. A counter picks among them in turn.
const LISTS: usize = 8;

pub fn provers(kernel: Kernel) {
    Fixture::<Bls12_381>::new(kernel).print();
    Fixture::<Bn254>::new(kernel).print();
}

fn duel<T: PartialEq>(
    work: &str,
    mut ours: impl FnMut(usize) -> T,
    name: &str,
    mut peer: impl FnMut(usize) -> T,
) {
    let times = race_for(Duration::from_millis(500), &mut [&mut ours, &mut peer]);
    row(work, &times[0], name, &times[1]);
}

/// A seeded source of input.
struct Random(blake3::OutputReader);

impl Random {
    fn new() -> Self {
        Self(blake3::Hasher::new().update(b"fixbase witnesses").finalize_xof())
    }

    fn word(&mut self) -> u64 {
        let mut bytes = [0; 8];
        self.0.fill(&mut bytes);
        u64::from_le_bytes(bytes)
    }

    fn scalar<F: PrimeField>(&mut self) -> F {
        let mut bytes = [0; 48];
        self.0.fill(&mut bytes);
        F::from_le_bytes_mod_order(&bytes)
    }

    /// Some lists of `count` values each, as a function of a counter.
    fn lists<T>(&mut self, count: usize, mut value: impl FnMut(&mut Self) -> T) -> Lists<T> {
        Lists((0..LISTS.max(4096 / count)).map(|_| (0..count).map(|_| value(self)).collect()).collect())
    }
}

struct Lists<T>(Vec<Vec<T>>);

impl<T> Lists<T> {
    fn get(&self, counter: usize) -> &[T] {
        &self.0[counter % self.0.len()]
    }
}

struct Fixture<C: Curve> {
    kernel: Kernel,
    bases: Vec<C::Affine>,
    /// A table of 128 MiB that was planned for full scalars.
    table: Table<C>,
}

impl<C, P: SWCurveConfig> Fixture<C>
where
    C: Curve<Affine = Affine<P>, Point = Projective<P>, Scalar = P::ScalarField>,
{
    fn new(kernel: Kernel) -> Self {
        let bases = Projective::<P>::generator().batch_mul(Random::new().lists(BASES, Random::scalar).get(0));
        Self { kernel, table: builder::<C>(kernel, 128 << 20).build(&bases).unwrap(), bases }
    }

    fn print(&self) {
        heading(&format!("Provers' scalars on {}, with {BASES} bases", C::NAME));
        let random = &mut Random::new();
        self.small(random);
        self.sparse(random);
        self.against_ourselves(random);

        let scalars = random.lists(BASES, Random::scalar);
        let ours = |i| self.table.multiples(0, scalars.get(i)).unwrap();
        let peer =
            |i| BatchMulPreprocessing::new(self.bases[0].into_group(), BASES).batch_mul(scalars.get(i));
        duel("65536 multiples of one base", ours, "`BatchMulPreprocessing`", peer);
    }

    fn small(&self, random: &mut Random) {
        let Self { bases, table, .. } = self;
        let bits = random.lists(BASES, |random| random.word() % 2 == 1);
        let peer = |i| Projective::msm_u1(bases, bits.get(i));
        duel("Bits", |i| table.msm_small(bits.get(i)).unwrap(), "`msm_u1`", peer);
        let bare_bytes = builder::<C>(self.kernel, 0).plan(BASES).unwrap().chosen().layout().table_bytes();
        let subsets = builder::<C>(self.kernel, 32 * bare_bytes).scalar_bits(1).build(bases).unwrap();
        let work = format!("Bits, in 32 times the bases ({})", subsets.layout());
        duel(&work, |i| subsets.msm_small(bits.get(i)).unwrap(), "`msm_u1`", peer);

        let (bytes, words) =
            (random.lists(BASES, |random| random.word() as u8), random.lists(BASES, Random::word));
        duel(
            "`u8`",
            |i| table.msm_small(bytes.get(i)).unwrap(),
            "`msm_u8`",
            |i| Projective::msm_u8(bases, bytes.get(i)),
        );
        duel(
            "`u64`",
            |i| table.msm_small(words.get(i)).unwrap(),
            "`msm_u64`",
            |i| Projective::msm_u64(bases, words.get(i)),
        );

        let few = random.lists(BASES, |random| random.word() % 256 == 0);
        let peer = |i| Projective::msm_u1(bases, few.get(i));
        duel("One base in 256 chosen", |i| table.msm_small(few.get(i)).unwrap(), "`msm_u1`", peer);

        let chosen =
            Lists(few.0.iter().map(|bits| (0..BASES).filter(|&base| bits[base]).collect()).collect());
        duel("The same, by `sum_of`", |i| table.sum_of(chosen.get(i)).unwrap(), "`msm_u1`", peer);

        let mixed = random.lists(BASES, |random| match random.word() % 100 {
            0 => random.scalar(),
            other => P::ScalarField::from(other % 2),
        });
        let peer = |i| Projective::msm(bases, mixed.get(i)).unwrap();
        duel("Bits in `Fr`, with 1% full scalars", |i| table.msm(mixed.get(i)).unwrap(), "`msm`", peer);
    }

    fn sparse(&self, random: &mut Random) {
        let Self { bases, table, .. } = self;
        for count in [1, 16, 256] {
            let indices = random.lists(count, |random| random.word() as usize % BASES);
            let gathered = Lists(
                indices.0.iter().map(|list| list.iter().map(|&index| bases[index]).collect()).collect(),
            );
            let scalars = random.lists(count, Random::scalar);
            let ours = |i| table.msm_sparse(indices.get(i), scalars.get(i)).unwrap();
            let peer = |i| Projective::msm(gathered.get(i), scalars.get(i)).unwrap();
            duel(&format!("{count} full scalars at random bases"), ours, "`msm` on those bases", peer);
        }
        let scalars = random.lists(64, Random::scalar);
        let peer = |i| Projective::msm(&bases[BASES - 64..], scalars.get(i)).unwrap();
        duel(
            "The last 64 bases",
            |i| table.msm_at(BASES - 64, scalars.get(i)).unwrap(),
            "`msm` on those bases",
            peer,
        );
    }

    fn against_ourselves(&self, random: &mut Random) {
        let lfg = builder::<C>(self.kernel, 64 << 20).method(Method::Lfg).build(&self.bases).unwrap();
        for count in [1, 8, 64, 300] {
            let bare = builder::<C>(self.kernel, 0).build(&self.bases[..count]).unwrap();
            let scalars = random.lists(count, Random::scalar);
            let work = format!("The first {count} bases of a table ({})", lfg.layout());
            duel(
                &work,
                |i| lfg.msm(scalars.get(i)).unwrap(),
                "those bases alone",
                |i| bare.msm(scalars.get(i)).unwrap(),
            );
        }

        let (kept, scalars) =
            (random.lists(BASES, |random| random.word() % 5 < 2), random.lists(BASES, Random::scalar));
        let kept = kept.get(0);
        let holed: Vec<_> = self
            .bases
            .iter()
            .zip(kept)
            .map(|(&base, &keep)| if keep { base } else { Affine::identity() })
            .collect();
        let [holed, whole] = [holed, only(&self.bases, kept)]
            .map(|bases| builder::<C>(self.kernel, 64 << 20).build(&bases).unwrap());
        let fewer = Lists(scalars.0.iter().map(|list| only(list, kept)).collect());
        let ours = |i| holed.msm(scalars.get(i)).unwrap();
        duel("60% identity bases", ours, "a table without them", |i| whole.msm(fewer.get(i)).unwrap());
    }
}

fn only<T: Copy>(items: &[T], kept: &[bool]) -> Vec<T> {
    items.iter().zip(kept).filter(|(_, keep)| **keep).map(|(&item, _)| item).collect()
}
