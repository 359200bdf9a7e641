//! The classical algorithms, one a file, to measure the engine against, and the means to look inside its calls.
//!
//! They follow the textbooks: one addition at a time, with no GLV and nothing kept between calls.
//! They are generic all the way down, so only the crates that run them compile them.

mod bos_coster;
mod double_and_add;
mod experiments;
mod fixed_window;
mod ladder;
mod naive;
mod pippenger;
mod shamir;
mod sliding_window;
mod straus;
mod tally;
mod term;

use core::fmt;
use core::ops::RangeInclusive;
use std::sync::Mutex;

pub use experiments::{Prediction, lfg_weights};
pub use pippenger::Refinements;
use tally::Tally;
use term::Term;

pub use crate::cost::Count;
use crate::curves::{CurveTask, on_curve};
pub use crate::execute::{Phase, Profile};
use crate::point::{Jacobian, Projective, Weierstrass};
use crate::scalar::{Bytes, Integer};
pub use crate::support::memory::Memory;
use crate::support::threads;
use crate::table::erased::{AnyCurve, AnyPoints};
use crate::table::typed::Curve;

/// A classical algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Baseline {
    /// One multiplication for each base, from the highest bit down.
    Naive,
    /// The same from the lowest bit up.
    DoubleAndAdd,
    /// Montgomery's ladder for each base.
    Ladder,
    /// Each base on its own, with a table of its multiples.
    FixedWindow,
    /// Each base on its own, with a table of its odd multiples.
    SlidingWindow,
    /// Shared doublings, and the subset sums of each few bases. The window is how many.
    Shamir,
    /// Shared doublings, and the multiples of every base.
    Straus,
    /// Subtracts the second largest scalar from the largest, again and again.
    BosCoster,
    /// The bucket method.
    Pippenger(Refinements),
}

impl Baseline {
    /// Every algorithm, and Pippenger's with each mix of refinements.
    pub fn all() -> impl Iterator<Item = Self> {
        use Baseline::*;
        [Naive, DoubleAndAdd, Ladder, FixedWindow, SlidingWindow, Shamir, Straus, BosCoster]
            .into_iter()
            .chain(Refinements::all().map(Pippenger))
    }

    /// The windows that it takes, unless it goes bit by bit and has none.
    pub fn windows(self) -> Option<RangeInclusive<u32>> {
        match self {
            Self::Naive | Self::DoubleAndAdd | Self::Ladder | Self::BosCoster => None,
            _ => Some(1..=crate::layout::MAX_WINDOW),
        }
    }

    /// About how many additions it spends on `points` scalars of `bits` bits, of those that depend
    /// on the window. It serves to choose one.
    pub fn window_cost(self, window: u32, points: usize, bits: u32) -> f64 {
        let (n, digits, multiples) =
            (points as f64, f64::from(bits.div_ceil(window)), f64::from(1 << window));
        match self {
            Self::Naive | Self::DoubleAndAdd | Self::Ladder | Self::BosCoster => 0.0,
            Self::FixedWindow | Self::Straus => n * (multiples + digits * (1.0 - 1.0 / multiples)),
            Self::SlidingWindow => n * (multiples / 2.0 + f64::from(bits) / f64::from(window + 1)),
            Self::Shamir => points.div_ceil(window as usize) as f64 * (multiples + f64::from(bits)),
            Self::Pippenger(refinements) => digits * (n + refinements.buckets(window) as f64 * 1.5),
        }
    }

    /// About how much working memory it takes on `threads` threads, beyond a copy of its input.
    pub fn scratch_bytes(self, curve: AnyCurve, window: u32, points: usize, threads: usize) -> u64 {
        let [affine, jacobian, xyzz] = [2, 3, 4].map(|count| count * curve.spec.coordinate_bytes as u64);
        // An entry is there in both forms, and in the inversion's two lists, while it is normalised.
        let entry = jacobian + 2 * affine;
        match self {
            Self::Naive | Self::DoubleAndAdd | Self::Ladder => 0,
            Self::FixedWindow => jacobian << window,
            Self::SlidingWindow => jacobian << (window - 1),
            Self::Shamir => (points.div_ceil(window as usize) as u64).saturating_mul(entry << window),
            Self::Straus => (points as u64).saturating_mul(entry << window),
            Self::BosCoster => points as u64 * (jacobian + size_of::<(Integer, usize)>() as u64),
            Self::Pippenger(refinements) => {
                let workers = if refinements.parallel { threads } else { 1 };
                refinements.buckets(window) as u64 * xyzz * workers as u64
            }
        }
    }

    /// The sum of `scalars[i] · bases[i]`. `window` is one of [`windows`](Self::windows), if it has any.
    pub fn msm<C: Curve>(self, window: u32, bases: &[C::Affine], scalars: &[C::Scalar]) -> C::Point {
        self.run::<C>(window, bases, scalars, None)
    }

    /// [`msm`](Self::msm), with the time and the additions of each phase.
    pub fn profile<C: Curve>(
        self,
        window: u32,
        bases: &[C::Affine],
        scalars: &[C::Scalar],
    ) -> (C::Point, Profile) {
        let profile = Mutex::default();
        let sum = self.run::<C>(window, bases, scalars, Some(&profile));
        (sum, threads::lock(&profile).clone())
    }

    /// [`msm`](Self::msm) on little-endian integers. It adds to `profile`, if there is one.
    ///
    /// # Panics
    ///
    /// On a custom curve.
    #[inline]
    pub fn msm_any(
        self,
        window: u32,
        bases: &AnyPoints,
        scalars: &[u8],
        profile: Option<&Mutex<Profile>>,
    ) -> AnyPoints {
        on_curve(bases.curve(), AnyMsm { baseline: self, window, bases, scalars, profile })
    }

    fn run<C: Curve>(
        self,
        window: u32,
        bases: &[C::Affine],
        scalars: &[C::Scalar],
        profile: Option<&Mutex<Profile>>,
    ) -> C::Point {
        assert_eq!(bases.len(), scalars.len(), "each base has a scalar");
        let (tally, order) = (&mut Tally::start(profile), &C::Weierstrass::SPEC.order);
        let terms: Vec<_> = (bases.iter().zip(scalars))
            .map(|(base, scalar)| Term {
                base: C::import_base(base),
                scalar: order.residue(&C::import_scalar(scalar, order)),
            })
            .collect();
        C::export_point(&self.sum(window, tally, &terms))
    }

    fn sum<C: Weierstrass>(self, window: u32, tally: &mut Tally<'_>, terms: &[Term<C>]) -> Jacobian<C> {
        assert!(self.windows().is_none_or(|windows| windows.contains(&window)), "the window is in range");
        tally.lap(Phase::Recode);
        let sum = match self {
            Self::Naive => naive::sum(tally, terms, naive::multiply),
            Self::DoubleAndAdd => naive::sum(tally, terms, double_and_add::multiply),
            Self::Ladder => naive::sum(tally, terms, ladder::multiply),
            Self::FixedWindow => {
                naive::sum(tally, terms, |tally, term| fixed_window::multiply(tally, term, window))
            }
            Self::SlidingWindow => {
                naive::sum(tally, terms, |tally, term| sliding_window::multiply(tally, term, window))
            }
            Self::Shamir => shamir::sum(tally, terms, window as usize),
            Self::Straus => straus::sum(tally, terms, window),
            Self::BosCoster => bos_coster::sum(tally, terms),
            Self::Pippenger(refinements) => pippenger::sum(tally, terms, window, refinements),
        };
        tally.lap(Phase::Accumulate);
        if sum.is_identity() { Projective::IDENTITY } else { sum }
    }
}

/// The arguments of [`Baseline::msm_any`].
struct AnyMsm<'a> {
    baseline: Baseline,
    window: u32,
    bases: &'a AnyPoints,
    scalars: &'a [u8],
    profile: Option<&'a Mutex<Profile>>,
}

impl CurveTask for AnyMsm<'_> {
    type Output = AnyPoints;

    fn run<C: Weierstrass>(self) -> AnyPoints {
        let (tally, order) = (&mut Tally::start(self.profile), &C::SPEC.order);
        assert_eq!(self.bases.len() * order.bytes(), self.scalars.len(), "each base has a scalar");
        let scalars = Bytes { bytes: self.scalars, width: order.bytes(), big_endian: false };
        let terms: Vec<_> = (bytemuck::cast_slice(&self.bases.words).iter().enumerate())
            .map(|(index, &base)| Term::<C> { base, scalar: order.reduce(&scalars.integer(index)) })
            .collect();
        let sum = self.baseline.sum(self.window, tally, &terms);
        AnyPoints::from_jacobians(self.bases.curve(), bytemuck::cast_slice(&[sum]))
    }
}

/// The name on the command line, such as `bos-coster` or `pippenger+signed+gaps`.
impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Naive => "naive",
            Self::DoubleAndAdd => "double-and-add",
            Self::Ladder => "ladder",
            Self::FixedWindow => "fixed-window",
            Self::SlidingWindow => "sliding-window",
            Self::Shamir => "shamir",
            Self::Straus => "straus",
            Self::BosCoster => "bos-coster",
            Self::Pippenger(refinements) => return write!(f, "pippenger{refinements}"),
        })
    }
}
