//! The order r of a group, for code that is not generic over its scalar field.

use fixbase_arith::{PrimeField, Wide, words};

use super::{Integer, Signed};

/// An odd prime that leaves the top bit of an [`Integer`] spare.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    /// r itself.
    pub value: Integer,
    /// (r − 1)/2.
    pub half: Integer,
    /// The generator of the nonzero scalars from which the curve's own tools take their roots of unity.
    pub generator: u64,
    /// r once more, and its length. Layouts go by these, since a header's order need not fit an [`Integer`].
    pub(crate) wide: Wide,
    pub(crate) bits: u32,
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
    /// The order of a group that only a table's header declares. It serves layouts, and no scalar reaches it.
    #[cfg(feature = "std")]
    pub(crate) fn of_header(order: &Wide) -> Self {
        const NO_FIELD: &str = "a curve that only a header declares has no scalars";
        let value = words::resize(order);
        Self {
            value,
            half: words::halve(&value),
            generator: 0,
            wide: *order,
            bits: words::bit_length(order),
            residue_of: |_| unreachable!("{NO_FIELD}"),
            calculate: |_| unreachable!("{NO_FIELD}"),
        }
    }

    pub(crate) const fn of<F: PrimeField>() -> Self {
        assert!(
            (words::bit_length(&F::MODULUS) as usize) < 8 * size_of::<Integer>(),
            "an order of 320 bits or more needs fixbase's feature `wide-orders`"
        );
        let value = words::resize(&F::MODULUS);
        Self {
            value,
            half: words::halve(&value),
            generator: F::GENERATOR,
            wide: F::MODULUS,
            bits: words::bit_length(&F::MODULUS),
            residue_of: |integer| words::resize(&F::reduce(integer).to_wide()),
            #[cfg(feature = "std")]
            calculate: calculate::<F>,
        }
    }

    /// The bytes of a scalar.
    pub const fn bytes(&self) -> usize {
        match self.bits {
            ..=256 => 32,
            bits => 8 * bits.div_ceil(64) as usize,
        }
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
        let negative = scalar.negative && !words::equal(&scalar.magnitude, &Integer::default());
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
