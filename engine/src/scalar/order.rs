//! The order r of a group, for code that is not generic over its scalar field.

use fixbase_arith::{PrimeField, words};

use super::{Integer, Signed};

/// An odd prime below 2^319.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    /// r itself.
    pub value: Integer,
    /// (r − 1)/2.
    pub half: Integer,
    /// The generator of the nonzero scalars from which the curve's own tools take their roots of unity.
    pub generator: u64,
    residue_of: fn(&Integer) -> Integer,
    #[cfg(feature = "std")]
    calculate: fn(Operation<'_>) -> Option<Integer>,
}

/// Arithmetic that the scalar field does on plain integers.
#[cfg(feature = "std")]
enum Operation<'a> {
    Difference(&'a Integer, &'a Integer),
    Product(&'a Integer, &'a Integer),
    Power(&'a Integer, &'a Integer),
    Inverse(&'a Integer),
    RootOfUnity { bits: u32, generator: u64 },
}

#[cfg(feature = "std")]
fn calculate<F: PrimeField>(operation: Operation<'_>) -> Option<Integer> {
    let result = match operation {
        Operation::Difference(a, b) => F::reduce(a).sub(&F::reduce(b)),
        Operation::Product(a, b) => F::reduce(a).mul(&F::reduce(b)),
        Operation::Power(base, exponent) => F::reduce(base).power(exponent),
        Operation::Inverse(value) => F::reduce(value).inverse(),
        Operation::RootOfUnity { bits, generator } => F::root_of_unity(bits, generator)?,
    };
    Some(words::resize(&result.to_wide()))
}

impl PartialEq for Order {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Order {
    pub(crate) const fn of<F: PrimeField>() -> Self {
        assert!(words::bit_length(&F::MODULUS) < 320, "an order is below 2^319");
        let value = words::resize(&F::MODULUS);
        Self {
            value,
            half: words::halve(&value),
            generator: F::GENERATOR,
            residue_of: |integer| words::resize(&F::reduce(integer).to_wide()),
            #[cfg(feature = "std")]
            calculate: calculate::<F>,
        }
    }

    /// The bytes of a scalar.
    pub const fn bytes(&self) -> usize {
        if self.value[4] == 0 { 32 } else { 40 }
    }

    /// Whether r is above `integer`.
    #[inline]
    pub fn is_above(&self, integer: &Integer) -> bool {
        words::compare(integer, &self.value).is_lt()
    }

    /// Any integer modulo r.
    #[inline]
    pub fn reduce(&self, integer: &Integer) -> Integer {
        if self.is_above(integer) { *integer } else { (self.residue_of)(integer) }
    }

    /// The centred form of any integer.
    #[inline(always)]
    pub(crate) fn centre(&self, integer: &Integer) -> Signed {
        // Two branches, since one after `reduce` would pass the words through memory, and stall on them.
        if self.is_above(integer) {
            self.centre_reduced(integer)
        } else {
            self.centre_reduced(&self.reduce(integer))
        }
    }

    #[inline(always)]
    fn centre_reduced(&self, reduced: &Integer) -> Signed {
        let negative = words::compare(reduced, &self.half).is_gt();
        Signed { magnitude: words::select(negative, &words::sub(&self.value, reduced).0, reduced), negative }
    }

    /// The inverse of [`centre`](Self::centre).
    #[inline]
    pub(crate) fn residue(&self, scalar: &Signed) -> Integer {
        let negative = scalar.negative && !words::equal(&scalar.magnitude, &[0; 5]);
        words::select(negative, &words::sub(&self.value, &scalar.magnitude).0, &scalar.magnitude)
    }
}

#[cfg(feature = "std")]
impl Order {
    fn result(&self, operation: Operation<'_>) -> Integer {
        (self.calculate)(operation).expect("only a root of unity can be missing")
    }

    /// `a − b`.
    pub fn difference(&self, a: &Integer, b: &Integer) -> Integer {
        self.result(Operation::Difference(a, b))
    }

    /// `a · b`.
    pub fn product(&self, a: &Integer, b: &Integer) -> Integer {
        self.result(Operation::Product(a, b))
    }

    /// `base` to any power.
    pub fn power(&self, base: &Integer, exponent: &Integer) -> Integer {
        self.result(Operation::Power(base, exponent))
    }

    /// The inverse, or zero for zero.
    pub fn inverse(&self, value: &Integer) -> Integer {
        self.result(Operation::Inverse(value))
    }

    /// `generator` to the power (r − 1)/2^`bits`, if that is a root of unity of that very order.
    pub fn root_of_unity(&self, bits: u32, generator: u64) -> Option<Integer> {
        (self.calculate)(Operation::RootOfUnity { bits, generator })
    }
}
