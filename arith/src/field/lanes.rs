//! The traits of a field's elements, alone and in lanes.

use core::fmt::Debug;

use crate::words;

/// The most lanes that any kernel has.
pub const MOST_LANES: usize = 8;

/// An integer wide enough for every prime.
pub type Wide = [u64; 6];

/// One bit for each lane, lane 0 lowest.
pub type Mask = u32;

/// The mask of those among `count` lanes that pass `test`.
#[inline(always)]
pub fn mask_of(count: usize, test: impl Fn(usize) -> bool) -> Mask {
    (0..count).fold(0, |mask, lane| mask | Mask::from(test(lane)) << lane)
}

/// `COUNT` field elements that go through each operation together.
///
/// Sums are lazy. A value is *tight* when it comes from anything but [`add`](Self::add) and
/// [`sub`](Self::sub), and *loose* when it is the sum or difference of two tight values. Operands
/// are tight unless a method says otherwise. `docs/kernels.md` derives each kernel's bounds.
pub trait Lanes: bytemuck::Pod {
    /// What one lane holds, in the form that tables store.
    type Element: Field;
    /// The number of lanes.
    const COUNT: usize;
    /// The mask of them all.
    const ALL: Mask = (1 << Self::COUNT) - 1;

    /// Does `work`, an `#[inline(always)]` closure, as a function of its own that is compiled once.
    fn apart<T>(work: impl FnOnce() -> T) -> T;

    /// Loads each lane's element.
    fn gather<'a>(element: impl Fn(usize) -> &'a Self::Element) -> Self;
    /// Gives `put` each lane with its element.
    fn scatter(&self, put: impl FnMut(usize, Self::Element));

    /// The sum. Operands may be loose if the result goes straight to [`settle`](Self::settle).
    fn add(&self, other: &Self) -> Self;
    /// The difference, on the same terms.
    fn sub(&self, other: &Self) -> Self;
    /// Makes the sum of up to two loose values tight.
    fn settle(&self) -> Self;
    /// The product.
    fn mul(&self, loose: &Self) -> Self;
    /// The square.
    fn square(&self) -> Self;

    /// The lanes that hold zero; `self` may be loose.
    fn zeros(&self) -> Mask;
    /// `self`, but with the lanes in `mask` taken from `other`. Either may be loose.
    fn blend(&self, mask: Mask, other: &Self) -> Self;
    /// `self`, but with the lanes in `mask` negated.
    fn negate_where(&self, mask: Mask) -> Self;

    /// [`zeros`](Self::zeros) of a value straight from [`gather`](Self::gather), quick whatever it finds.
    fn gathered_zeros(&self) -> Mask;

    /// `±self − other`, loose. If any lane is `negated`, `self` is straight from [`gather`](Self::gather).
    #[inline(always)]
    fn signed_sub(&self, negated: Mask, other: &Self) -> Self {
        self.negate_where(negated).sub(other)
    }

    /// Two more forms of a twiddle, with which a kernel may make its butterflies quicker.
    #[inline(always)]
    fn shifted(&self) -> [Self; 2] {
        [*self; 2]
    }

    /// Sets `self` and `other` to `self ± twiddle · other`. Both are tight, or come from this same method,
    /// and come out loose. The twiddle is tight, and may come with its [`shifted`](Self::shifted) forms.
    #[inline(always)]
    fn butterfly(&mut self, other: &mut Self, twiddle: &Self, _shifted: Option<&[Self; 2]>) {
        let (kept, turned) = (self.settle(), twiddle.mul(other));
        (*self, *other) = (kept.add(&turned), kept.sub(&turned));
    }

    /// Sets them to `self + other` and `twiddle · (self − other)`, on the same terms.
    #[inline(always)]
    fn inverse_butterfly(&mut self, other: &mut Self, twiddle: &Self, _shifted: Option<&[Self; 2]>) {
        (*self, *other) = (self.add(other).settle(), twiddle.mul(&self.sub(other)));
    }

    /// A step of Montgomery's trick: multiplies `numerator` by `self`, and then `self` by
    /// `denominator`. Both may be loose.
    #[inline(always)]
    fn chain(&mut self, denominator: &Self, numerator: &mut Self) {
        *numerator = self.mul(numerator);
        *self = self.mul(denominator);
    }

    /// `self · loose − minus`, where `minus` may be loose too.
    #[inline(always)]
    fn mul_sub(&self, loose: &Self, minus: &Self) -> Self {
        self.mul(loose).sub(&minus.settle()).settle()
    }

    /// `self² − minus`, where `minus` may be loose.
    #[inline(always)]
    fn square_sub(&self, minus: &Self) -> Self {
        self.square().sub(&minus.settle()).settle()
    }

    /// Sets `self`, which may be loose, to `tight · loose − self`.
    #[inline(always)]
    fn take_from_product(&mut self, tight: &Self, loose: &Self) {
        *self = tight.mul_sub(loose, self);
    }

    /// Sets `self`, which may be loose, to `tight² − self`.
    #[inline(always)]
    fn take_from_square(&mut self, tight: &Self) {
        *self = tight.square_sub(self);
    }

    /// One element in every lane.
    #[inline(always)]
    fn splat(element: &Self::Element) -> Self {
        Self::gather(|_| element)
    }

    /// `2 · self`, loose.
    #[inline(always)]
    fn twice(&self) -> Self {
        self.add(self)
    }
}

/// The lanes of a prime field, whose products can share a reduction.
pub trait PrimeLanes: Lanes {
    /// A product that waits for its reduction.
    type Unreduced;

    /// `self · loose`, for [`set_reduced`](Self::set_reduced). A vector kernel leaves it unreduced.
    fn unreduced(&self, loose: &Self) -> Self::Unreduced;
    /// The same for the sum of two tight values times the sum of two loose ones.
    fn unreduced_of_sums(tight: [&Self; 2], loose: [&Self; 2]) -> Self::Unreduced;
    /// Sets `self` to `plus` less the one or two in `minus`, and less its old value if `take_self`.
    /// That may be loose.
    fn set_reduced(
        &mut self,
        plus: &Self::Unreduced,
        minus: (&Self::Unreduced, Option<&Self::Unreduced>),
        take_self: bool,
    );
}

/// A canonical field element. It is also a vector of one lane, whose sums are never lazy.
pub trait Field: Lanes<Element = Self> + Eq + Debug + Send + Sync {
    /// 0.
    const ZERO: Self;
    /// 1.
    const ONE: Self;

    /// The field of the parts, of which an element is `DEGREE` in a row, the real one first.
    type Prime: PrimeField;
    /// The parts of an element.
    const DEGREE: usize = size_of::<Self>() / size_of::<Self::Prime>();

    /// The inverse, or zero for zero.
    fn inverse(&self) -> Self;

    /// Whether the words are below the modulus, as those from outside need not be.
    fn is_canonical(&self) -> bool;

    /// Whether it is 0.
    #[inline(always)]
    fn is_zero(&self) -> bool {
        self.zeros() != 0
    }

    /// The negation.
    #[inline(always)]
    fn neg(&self) -> Self {
        Self::ZERO.sub(self)
    }

    /// The power by an integer, given as its little-endian words.
    fn power<const W: usize>(&self, exponent: &[u64; W]) -> Self {
        (0..words::bit_length(exponent)).rfold(Self::ONE, |power, bit| {
            if words::bits_at(exponent, bit) & 1 == 1 { power.square().mul(self) } else { power.square() }
        })
    }
}

/// A field of integers modulo a prime.
pub trait PrimeField: Field<Prime = Self> {
    /// The prime.
    const MODULUS: Wide;
    /// See [`Prime::GENERATOR`](crate::Prime::GENERATOR).
    const GENERATOR: u64;

    /// The element for any integer, given as its little-endian words.
    fn reduce(integer: &[u64]) -> Self;
    /// The element for an integer below the modulus.
    fn from_wide(integer: &Wide) -> Self;
    /// The integer below the modulus.
    fn to_wide(self) -> Wide;
    /// The element x, given x·2^(64·words) below the modulus: the Montgomery form of other libraries.
    fn from_word_radix(words: &[u64]) -> Self;
    /// The inverse of [`from_word_radix`](Self::from_word_radix).
    fn to_word_radix(self) -> Wide;

    /// `generator` to the power (p − 1)/2^`bits`, if that is a root of unity of order 2^`bits`.
    fn root_of_unity(bits: u32, generator: u64) -> Option<Self> {
        let (generator, minus_one) = (Self::reduce(&[generator]), Self::ONE.neg());
        let halved = |exponent: Wide, _| exponent[0].is_multiple_of(2).then(|| words::halve(&exponent));
        let exponent = (0..bits).try_fold(minus_one.to_wide(), halved)?;
        (generator.power(&words::halve(&Self::MODULUS)) == minus_one).then(|| generator.power(&exponent))
    }
}

/// Inverts nonzero `values` with one inversion (Montgomery's trick). `prefixes` is as long.
pub fn invert_all<F: Field>(values: &mut [F], prefixes: &mut [F]) {
    let Some((first, values)) = values.split_first_mut() else { return };
    let mut product = *first;
    for (value, prefix) in values.iter().zip(prefixes.iter_mut()) {
        (*prefix, product) = (product, product.mul(value));
    }
    let mut inverse = product.inverse();
    for (value, prefix) in values.iter_mut().zip(prefixes.iter()).rev() {
        (*value, inverse) = (inverse.mul(prefix), inverse.mul(value));
    }
    *first = inverse;
}
