//! The inputs of a heat, and the peer that runs on them.
//!
//! Where a curve has a peer library, tables take their scalars and give their sums in that library's
//! types, so both sides do the same work.

use fixbase::ark06::{Bls12_377, Bn254, Mnt4_298};
use fixbase::baseline::{Baseline, Refinements};
use fixbase::bls12_381::{G1, G2};
use fixbase::{AnyCurve, AnyPoints, AnyScalars, AnyTable};

use super::inputs::Lists;
use super::peers::{Inputs, Peer};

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

struct Typed<C: Peer> {
    bases: Vec<C::Affine>,
    inputs: Inputs<C>,
}

impl<C: Peer> Typed<C> {
    fn draw(bases: &AnyPoints, bits: u32) -> Box<dyn Arena + '_> {
        let inputs = Inputs::with_bits(bases.len(), bits as usize);
        Box::new(Self { bases: bases.to_bases::<C>().expect("the peer is of this curve"), inputs })
    }
}

impl<C: Peer> Arena for Typed<C> {
    fn scalars(&self, counter: usize) -> &[u8] {
        self.inputs.bytes(counter)
    }

    fn peer(&self) -> Job<'_> {
        let mut msm = C::peer_msm(&self.bases, &self.inputs);
        Box::new(move |counter| Sum::of::<C>(msm(counter)))
    }

    fn table(&self, table: &AnyTable) -> Job<'_> {
        let table = table.to_typed::<C>().expect("the peer is of this curve");
        Box::new(move |counter| Sum::of::<C>(table.msm(self.inputs.scalars(counter)).expect(ONE_EACH)))
    }
}

struct Untyped<'a> {
    bases: &'a AnyPoints,
    lists: Lists,
}

impl Untyped<'_> {
    fn draw(bases: &AnyPoints, bits: u32) -> Box<dyn Arena + '_> {
        Box::new(Untyped { bases, lists: Lists::new(bases.curve(), bases.len(), bits) })
    }
}

impl Arena for Untyped<'_> {
    fn scalars(&self, counter: usize) -> &[u8] {
        self.lists.get(counter)
    }

    fn peer(&self) -> Job<'_> {
        let cost = |&window: &u32| STAND_IN.window_cost(window, self.bases.len(), self.lists.bits);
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
}
