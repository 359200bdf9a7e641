//! The inputs of a heat, and the peer that runs on them.
//!
//! Where a curve has a peer library, tables take their scalars and give their sums in that library's
//! types, so both sides do the same work.

use fixbase::ark06::{Bls12_377, Bn254, Mnt4_298};
use fixbase::baseline::{Baseline, Profile, Refinements};
use fixbase::bls12_381::{G1, G2};
use fixbase::{AnyCurve, AnyPoints, AnyScalars, AnyTable, Budget, Table};

use super::peers::{Inputs, Peer, lists_of};

/// What stands in for the peer on a curve that has none.
const STAND_IN: Baseline = Baseline::Pippenger(Refinements { signed: true, gaps: false, parallel: false });
const ONE_EACH: &str = "each base has one scalar";

/// A sum in whichever form it came. It is converted when it is compared, which is not timed.
pub struct Sum(Box<dyn Fn() -> AnyPoints>);

impl Sum {
    pub fn new(point: AnyPoints) -> Self {
        Self(Box::new(move || point.clone()))
    }

    fn of<C: Peer>(point: C::Point) -> Self {
        Self(Box::new(move || AnyPoints::from_points::<C>(&[point])))
    }
}

impl PartialEq for Sum {
    fn eq(&self, other: &Self) -> bool {
        self.0() == other.0()
    }
}

/// An MSM on the scalars that a counter picks.
pub type Job<'a> = Box<dyn FnMut(usize) -> Sum + 'a>;

/// Some bases, and lists of scalars for them.
pub trait Arena {
    /// A list as little-endian integers.
    fn scalars(&self, counter: usize) -> &[u8];
    fn peer(&self) -> Job<'_>;
    fn table(&self, table: &AnyTable) -> Job<'_>;
    fn profile(&self, table: &AnyTable, counter: usize) -> (Sum, Profile);
}

/// Whom a curve's speeds are measured against.
#[derive(Clone, Copy)]
pub struct Rival {
    pub name: &'static str,
    /// Whether it is another library.
    pub is_peer: bool,
    /// Draws scalars of so many bits for the bases.
    pub arena: fn(&AnyPoints, u32) -> Box<dyn Arena + '_>,
}

impl Rival {
    pub fn of(curve: AnyCurve) -> Self {
        fn peer<C: Peer>() -> (AnyCurve, Rival) {
            (AnyCurve::of::<C>(), Rival { name: C::PEER, is_peer: true, arena: Typed::<C>::draw })
        }
        let peers = [peer::<G1>(), peer::<G2>(), peer::<Bls12_377>(), peer::<Bn254>(), peer::<Mnt4_298>()];
        let stand_in = Self { name: "our own pippenger+signed", is_peer: false, arena: Untyped::draw };
        peers.into_iter().find(|(own, _)| *own == curve).map_or(stand_in, |(_, rival)| rival)
    }
}

/// The bits in a group's order.
pub fn scalar_bits(curve: AnyCurve) -> u32 {
    let top = curve.order().iter().rposition(|&byte| byte != 0).expect("an order is not zero");
    8 * top as u32 + curve.order()[top].ilog2() + 1
}

/// `count` random multiples of the generator.
pub fn random_bases(curve: AnyCurve, count: usize) -> Result<AnyPoints, fixbase::Error> {
    let scalars = random_scalars(curve, "fixbase bases", count, scalar_bits(curve));
    let generator = curve.builder(Budget::table_bytes(0)).build_any(&curve.generator())?;
    generator.multiples_any(0, AnyScalars::little_endian(&scalars))
}

/// Little-endian integers of `bits` bits, each below the order.
fn random_scalars(curve: AnyCurve, seed: &str, count: usize, bits: u32) -> Vec<u8> {
    let mut random = blake3::Hasher::new().update(seed.as_bytes()).finalize_xof();
    let (mut scalars, used) = (vec![0; count * curve.scalar_bytes()], bits.div_ceil(8) as usize);
    for scalar in scalars.chunks_mut(curve.scalar_bytes()) {
        loop {
            random.fill(&mut scalar[..used]);
            scalar[used - 1] >>= bits.next_multiple_of(8) - bits;
            if scalar.iter().rev().lt(curve.order().iter().rev()) {
                break;
            }
        }
    }
    scalars
}

struct Typed<C: Peer> {
    bases: Vec<C::Affine>,
    inputs: Inputs<C>,
}

impl<C: Peer> Typed<C> {
    fn draw(bases: &AnyPoints, bits: u32) -> Box<dyn Arena + '_> {
        let inputs = Inputs::with_bits(bases.len(), bits as usize);
        Box::new(Self { bases: bases.to_bases::<C>().expect("the peer is of this curve"), inputs })
    }

    fn typed(table: &AnyTable) -> Table<C> {
        table.to_typed().expect("the peer is of this curve")
    }
}

impl<C: Peer> Arena for Typed<C> {
    fn scalars(&self, counter: usize) -> &[u8] {
        bytemuck::cast_slice(self.inputs.bytes(counter))
    }

    fn peer(&self) -> Job<'_> {
        let mut msm = C::peer_msm(&self.bases, &self.inputs);
        Box::new(move |counter| Sum::of::<C>(msm(counter)))
    }

    fn table(&self, table: &AnyTable) -> Job<'_> {
        let table = Self::typed(table);
        Box::new(move |counter| Sum::of::<C>(table.msm(self.inputs.scalars(counter)).expect(ONE_EACH)))
    }

    fn profile(&self, table: &AnyTable, counter: usize) -> (Sum, Profile) {
        let (sum, profile) = Self::typed(table).profile(self.inputs.scalars(counter)).expect(ONE_EACH);
        (Sum::of::<C>(sum), profile)
    }
}

struct Untyped<'a> {
    bases: &'a AnyPoints,
    bits: u32,
    /// The lists, end to end.
    scalars: Vec<u8>,
}

impl Untyped<'_> {
    fn draw(bases: &AnyPoints, bits: u32) -> Box<dyn Arena + '_> {
        let count = lists_of(bases.len()) * bases.len();
        Box::new(Untyped {
            bases,
            bits,
            scalars: random_scalars(bases.curve(), "fixbase scalars", count, bits),
        })
    }
}

impl Arena for Untyped<'_> {
    fn scalars(&self, counter: usize) -> &[u8] {
        let length = self.bases.len() * self.bases.curve().scalar_bytes();
        &self.scalars[counter % lists_of(self.bases.len()) * length..][..length]
    }

    fn peer(&self) -> Job<'_> {
        let cost = |&window: &u32| STAND_IN.window_cost(window, self.bases.len(), self.bits);
        let windows = STAND_IN.windows().into_iter().flatten();
        let window = windows.min_by(|a, b| cost(a).total_cmp(&cost(b))).expect("it has windows");
        Box::new(move |counter| Sum::new(STAND_IN.msm_any(window, self.bases, self.scalars(counter), None)))
    }

    fn table(&self, table: &AnyTable) -> Job<'_> {
        let table = table.to_any();
        Box::new(move |counter| {
            Sum::new(table.msm_any(AnyScalars::little_endian(self.scalars(counter))).expect(ONE_EACH))
        })
    }

    fn profile(&self, table: &AnyTable, counter: usize) -> (Sum, Profile) {
        let scalars = AnyScalars::little_endian(self.scalars(counter));
        let (sum, profile) = table.profile_any(scalars).expect(ONE_EACH);
        (Sum::new(sum), profile)
    }
}
