//! Point arithmetic that counts itself. As in the papers, adding the identity is free, and a
//! doubling counts as an addition.

use std::sync::Mutex;

use fixbase_arith::{Field, Lanes, invert_all};

use crate::execute::{Meter, Phase, Profile};
use crate::point::{Affine, Jacobian, Projective, Weierstrass};

/// One thread's count of additions since its last lap.
pub struct Tally<'a> {
    pub profile: Option<&'a Mutex<Profile>>,
    pub additions: u64,
    meter: Meter<'a>,
}

impl<'a> Tally<'a> {
    pub fn start(profile: Option<&'a Mutex<Profile>>) -> Self {
        Self { profile, additions: 0, meter: Meter::start(profile) }
    }

    /// Books the time and the additions since the last lap to `phase`.
    pub fn lap(&mut self, phase: Phase) {
        self.meter.lap(phase, core::mem::take(&mut self.additions));
    }

    #[inline(never)]
    pub fn add<P: Projective>(&mut self, a: &P, b: &P) -> P {
        self.additions += u64::from(!a.is_identity() && !b.is_identity());
        a.plus(b)
    }

    #[inline(never)]
    pub fn add_affine<C: Weierstrass>(&mut self, a: &Jacobian<C>, b: &Affine<C>) -> Jacobian<C> {
        if b.is_identity() {
            return *a;
        }
        if a.is_identity() {
            return Jacobian::from(*b);
        }
        self.additions += 1;
        a.plus_affine(b, 0)
    }

    /// `2^doublings · point`.
    #[inline(never)]
    pub fn shift<P: Projective>(&mut self, point: &P, doublings: u32) -> P {
        self.additions += if point.is_identity() { 0 } else { u64::from(doublings) };
        point.shifted(doublings)
    }
}

/// The affine form of a table, with one inversion, so that additions from it are mixed ones.
pub fn normalize<C: Weierstrass>(points: &[Jacobian<C>]) -> Vec<Affine<C>> {
    let mut scales: Vec<C::Base> =
        points.iter().map(|point| point.z.blend(point.z.zeros(), &C::Base::ONE)).collect();
    invert_all(&mut scales, &mut vec![C::Base::ZERO; points.len()]);
    let affine = |(point, scale): (&Jacobian<C>, &C::Base)| {
        if point.is_identity() {
            return Affine::IDENTITY;
        }
        let square = scale.square();
        Affine::new(point.x.mul(&square), point.y.mul(&square).mul(scale))
    };
    points.iter().zip(&scales).map(affine).collect()
}
