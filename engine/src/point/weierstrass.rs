//! What the engine knows of a curve. Those that fixbase names implement it by hand, and a user's get it derived.

use core::fmt::Debug;

use fixbase_arith::{Field, OnLanes, PrimeField};

use super::{Declaration, Spec};
use crate::scalar::Order;

/// A type that stands for a group of prime order on the curve y² = x³ + ax + b.
pub trait Weierstrass: Copy + Debug + Eq + Send + Sync + 'static {
    /// The field of the coordinates.
    type Base: OnLanes<Prime: OnLanes>;
    /// The integers modulo the group's order.
    type Scalar: PrimeField;

    const DECLARATION: Declaration;
    /// `None` stands for zero, and spares its products.
    const A: Option<Self::Base> = None;
    const B: Self::Base;
    /// x and y.
    const GENERATOR: [Self::Base; 2];
    /// The cube root of unity of the endomorphism φ(x, y) = (βx, y), if the curve has a lattice.
    const BETA: Self::Base = Self::Base::ONE;
    const EDWARDS: Option<EdwardsForm<Self::Base>> = None;

    /// All that is derived. It fails to compile if the arithmetic cannot serve the declaration.
    const SPEC: &'static Spec = &Spec::new::<Self::Base>(
        Self::DECLARATION,
        Order::of::<Self::Scalar>(),
        Self::A.is_some(),
        Self::EDWARDS.is_some(),
    );
}

/// The constants of a curve's Edwards form.
#[derive(Clone, Copy)]
pub struct EdwardsForm<F> {
    pub s: F,
    pub t: F,
    pub twice_d: F,
}
