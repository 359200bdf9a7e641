//! What layouts, recoders and the planner know about a group. None of them is generic.

use fixbase_arith::{Field, PrimeField, Wide, suits_limbs, words};

use super::Style;
use super::constants::Constants;
use super::endomorphism::Endomorphism;
use crate::scalar::{Integer, Lattice, Order};
use crate::support::error::{BadPoint, Cause, Error};

/// What a curve states besides its fields and its constants in them.
pub struct Declaration {
    /// At most 16 bytes, which is what a table's header holds.
    pub name: &'static str,
    /// Other names, in lower case with no punctuation.
    pub aliases: &'static [&'static str],
    /// For GLV: the a and b with a² + ab + b² = r, for which a·P = b·φ(P) in the group.
    pub lattice: Option<[u128; 2]>,
    pub subgroup: Subgroup,
    /// Whether the curve has a point of order 2.
    pub even_cofactor: bool,
    /// The encoding of sums, and of the digest of the bases.
    pub style: Style,
    /// The time of a field product on the scalar kernel and on a vector one, as a multiple of its
    /// time on BLS12-381 G1.
    pub product_cost: [f32; 2],
}

impl Declaration {
    /// That of a custom curve.
    pub const fn of(name: &'static str, constants: &Constants, endomorphism: Option<Endomorphism>) -> Self {
        // These are the costs of BN254, MNT4-298 and BLS12-377, which have as many words.
        let (limbs, [scalar, vector]) = match constants.coordinate_bytes() {
            32 => (6, [0.6, 0.62]),
            40 => (7, [0.85, 0.8]),
            _ => (8, [1.1, 1.0]),
        };
        /// A product on the scalar kernel over one on AVX2.
        const WITH_NO_LANES: f32 = 2.3;
        let lattice = match endomorphism {
            Some(endomorphism) => Some(endomorphism.lattice),
            None => None,
        };
        Self {
            name,
            aliases: &[],
            lattice,
            subgroup: match (constants.cofactor, lattice) {
                ([1, 0, 0, 0, 0, 0], _) => Subgroup::Whole,
                (_, Some(_)) => Subgroup::ByLattice,
                (_, None) => Subgroup::ByOrder,
            },
            even_cofactor: constants.cofactor[0].is_multiple_of(2),
            style: Style::Arkworks,
            product_cost: [
                scalar,
                if suits_limbs(&constants.prime, limbs) { vector } else { scalar * WITH_NO_LANES },
            ],
        }
    }
}

/// How a point of the curve is shown to lie in the group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subgroup {
    /// The curve has no other points.
    Whole,
    /// By a·P = b·φ(P). As φ² + φ + 1 = 0, that gives (a² + ab + b²)·P = O at half the cost of
    /// `ByOrder`. On a BLS12 curve it is the usual test, with b = 1.
    ByLattice,
    /// By r·P = O.
    ByOrder,
}

/// The lattice of a BLS12 curve with the seed ±z, on which φ multiplies by z² − 1.
pub const fn bls12_lattice(z: u64) -> Option<[u128; 2]> {
    Some([z as u128 * z as u128 - 1, 1])
}

/// The facts about a group that need no field arithmetic.
#[derive(Debug, PartialEq)]
pub struct Spec {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// What a custom curve is known by. One that fixbase names is known by that name.
    pub constants: Option<&'static Constants>,
    pub order: Order,
    pub glv: Option<Lattice>,
    pub subgroup: Subgroup,
    pub even_cofactor: bool,
    /// The prime of the coordinates' parts, and how many parts a coordinate has.
    pub modulus: Wide,
    pub degree: usize,
    pub coordinate_bytes: usize,
    pub has_edwards_form: bool,
    pub style: Style,
    pub product_cost: [f32; 2],
}

impl Spec {
    /// The facts of a group with coordinates in `F`. It panics unless the declaration holds together.
    pub const fn new<F: Field>(
        declaration: Declaration,
        order: Order,
        has_a: bool,
        has_edwards_form: bool,
    ) -> Self {
        Self::over(
            (F::Prime::MODULUS, F::DEGREE, size_of::<F>()),
            declaration,
            order,
            has_a,
            has_edwards_form,
        )
    }

    /// The facts of a custom curve.
    pub const fn custom(declaration: Declaration, constants: &'static Constants, order: Order) -> Self {
        let (field, has_a) =
            ((constants.prime, 1, constants.coordinate_bytes()), words::bit_length(&constants.a) > 0);
        Self { constants: Some(constants), ..Self::over(field, declaration, order, has_a, false) }
    }

    const fn over(
        (modulus, degree, coordinate_bytes): (Wide, usize, usize),
        declaration: Declaration,
        order: Order,
        has_a: bool,
        has_edwards_form: bool,
    ) -> Self {
        let Declaration { name, aliases, subgroup, even_cofactor, style, product_cost, .. } = declaration;
        let glv = match declaration.lattice {
            Some(lattice) => Some(Lattice::new(lattice, &order.value)),
            None => None,
        };
        assert!(Self::is_name(name.as_bytes()), "a header holds 16 bytes of a name");
        assert!(degree == 1 || modulus[0] % 4 == 3, "the extension by √−1 needs p ≡ 3 mod 4");
        assert!(even_cofactor || !has_edwards_form, "a curve with an Edwards form has a point of order 2");
        assert!(glv.is_none() || !has_a, "the endomorphism needs a = 0");
        assert!(style.fits(words::bit_length(&modulus)), "the encoding's flags need spare bits");
        match subgroup {
            // By Hasse's bound, a curve over a prime p has p + 1 points, give or take 2√p.
            Subgroup::Whole => {
                let order = order.wide;
                let (excess, wrapped) = words::sub(&order, &modulus);
                let distance = if wrapped { words::sub(&modulus, &order).0 } else { excess };
                let is_near = words::bit_length(&distance) <= words::bit_length(&modulus) / 2 + 2;
                assert!(degree == 1 && is_near, "this curve has a cofactor, and so needs a subgroup test");
            }
            Subgroup::ByLattice => assert!(glv.is_some(), "this subgroup test needs a lattice"),
            Subgroup::ByOrder => {}
        }
        Self {
            name,
            aliases,
            constants: None,
            order,
            glv,
            subgroup,
            even_cofactor,
            modulus,
            degree,
            coordinate_bytes,
            has_edwards_form,
            style,
            product_cost,
        }
    }

    /// Whether a header can hold `name`, and a message show it.
    pub const fn is_name(name: &[u8]) -> bool {
        let mut printable = 0;
        while printable < name.len() && name[printable].is_ascii_graphic() {
            printable += 1;
        }
        printable == name.len() && matches!(printable, 1..=16)
    }

    /// Whether the two are one group, whose tables serve both.
    pub fn is(&self, other: &Self) -> bool {
        self.constants == other.constants && (self.constants.is_some() || self.name == other.name)
    }

    /// The words of an affine point.
    pub fn point_words(&self) -> usize {
        self.coordinate_bytes / 4
    }

    /// The greatest magnitude of a centred scalar, or of its GLV halves.
    pub fn largest_magnitude(&self, glv: bool) -> Integer {
        match &self.glv {
            Some(lattice) if glv => words::from_u128(lattice.bound),
            _ => self.order.half,
        }
    }

    /// The bits that digits must cover: those of a magnitude, and one for the last carry.
    pub fn digit_bits(&self, glv: bool) -> u32 {
        match &self.glv {
            Some(lattice) if glv => lattice.bound.ilog2() + 2,
            _ => self.order.bits,
        }
    }

    pub fn refuse(&self, (index, flaw): BadPoint) -> Error {
        Cause::Base { index, flaw, curve: self.name }.into()
    }
}
