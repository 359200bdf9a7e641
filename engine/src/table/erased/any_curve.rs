//! A curve that is chosen at run time.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use super::engine::{Engine, Over};
use crate::point::Style;
use crate::point::encoding::Codec;
use crate::point::{Spec, Subgroup, Weierstrass};
use crate::scalar::Order;

/// A group that is chosen at run time, by [name](core::str::FromStr) or from a table's file.
///
/// As the parameter of a [`Table`](crate::Table) or a [`Builder`](crate::Builder), it stands for whichever group that
/// was made with. [`AnyTable`](crate::AnyTable) has an example.
#[derive(Clone, Copy)]
pub struct AnyCurve {
    pub(crate) spec: &'static Spec,
    pub(crate) engine: &'static dyn Engine,
}

impl AnyCurve {
    /// Compiles the engine for a coordinate field, wherever this is called.
    pub(crate) const fn over<C: Weierstrass>() -> Self {
        Self { spec: C::SPEC, engine: &Over::<C>(PhantomData) }
    }

    /// The name in table files and on the command line, which is [`Group::NAME`](crate::Group::NAME).
    pub fn name(self) -> &'static str {
        self.spec.name
    }

    /// The bytes of a scalar: 32, or as many words as a longer order has, such as 40 on MNT4-298.
    pub fn scalar_bytes(self) -> usize {
        self.spec.order.bytes()
    }

    /// The group's order, as a little-endian scalar.
    pub fn order(self) -> &'static [u8] {
        &bytemuck::bytes_of(&self.spec.order.value)[..self.scalar_bytes()]
    }

    /// The integers modulo that order.
    pub fn scalar_field(self) -> &'static Order {
        &self.spec.order
    }

    /// The prime of the coordinates' field, big-endian.
    pub fn modulus(self) -> Vec<u8> {
        let bytes = &bytemuck::bytes_of(&self.spec.modulus)[..Codec::own(self.spec).part_bytes()];
        bytes.iter().rev().copied().collect()
    }

    /// The parts of a coordinate: 1, or 2 on G2.
    pub fn degree(self) -> usize {
        self.spec.degree
    }

    /// Whether the curve has points outside the group.
    pub fn has_cofactor(self) -> bool {
        self.spec.subgroup != Subgroup::Whole
    }

    /// The style of the group's own encodings.
    pub fn style(self) -> Style {
        self.spec.style
    }
}

impl PartialEq for AnyCurve {
    fn eq(&self, other: &Self) -> bool {
        self.spec.is(other.spec)
    }
}

impl Eq for AnyCurve {}

impl Hash for AnyCurve {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.spec.modulus.hash(state);
    }
}

impl fmt::Display for AnyCurve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for AnyCurve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyCurve({self})")
    }
}
