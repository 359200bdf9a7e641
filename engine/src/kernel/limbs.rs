//! What the vector fields share: 48-bit limbs, and the safe face that they show as [`Lanes`].
//!
//! [`Lanes`]: crate::field::Lanes

use crate::field::LIMB_BITS;
use crate::words;

pub const MASK: i64 = (1 << LIMB_BITS) - 1;

/// The unsigned limbs of an integer.
pub const fn cut<const W: usize, const L: usize>(words: &[u64; W]) -> [i64; L] {
    let mut limbs = [0; L];
    let mut i = 0;
    while i < L {
        limbs[i] = words::bits_at(words, LIMB_BITS * i as u32) as i64 & MASK;
        i += 1;
    }
    limbs
}

/// An integer in units of its top limb.
pub const fn top<const W: usize, const L: usize>(words: &[u64; W]) -> f64 {
    let limbs = cut::<W, L>(words);
    limbs[L - 1] as f64 + limbs[L - 2] as f64 / (1u64 << LIMB_BITS) as f64
}

/// The byte shuffle that widens `limbs` limbs to words, repeated to fill `N` bytes.
///
/// The limbs start at byte `first` of an element of `length` bytes, and the load began at
/// `first` or at `last_load`, whichever is less. Bytes that must be zero get the index 0xff.
pub const fn spread<const N: usize>(limbs: usize, first: usize, last_load: usize, length: usize) -> [u8; N] {
    let load = if first < last_load { first } else { last_load };
    let mut shuffle = [0xff; N];
    let mut byte = 0;
    while byte < N {
        let source = first + byte / 8 % limbs * 6 + byte % 8;
        if byte % 8 < 6 && source < length {
            shuffle[byte] = (source - load) as u8;
        }
        byte += 1;
    }
    shuffle
}

/// Implements `Lanes` for a vector field by calling its `target_feature` methods.
///
/// A trait's safe methods cannot carry the attribute. The calls are sound because code outside
/// this module gets such a type only from `Kernel::run`, once that has detected the features.
macro_rules! lanes_for {
    ($vector:ident, $count:literal $(, { $($more:item)* })?) => {
        impl<P: Prime<W, L>, const W: usize, const L: usize> Lanes for $vector<P, W, L> {
            type Element = Fp<P, W, L>;
            const COUNT: usize = $count;

            #[inline(always)]
            fn gather<'a>(element: impl Fn(usize) -> &'a Self::Element) -> Self {
                // SAFETY: `Kernel::run` has detected the features.
                unsafe { Self::load(core::array::from_fn(element)) }
            }

            #[inline(always)]
            fn scatter(&self, mut put: impl FnMut(usize, Self::Element)) {
                // SAFETY: `Kernel::run` has detected the features.
                for (lane, element) in unsafe { self.store() }.iter().enumerate() {
                    put(lane, *element);
                }
            }

            #[inline(always)]
            fn zeros(&self) -> Mask {
                #[cold]
                fn exactly<V: Lanes>(value: &V) -> Mask {
                    let mut zeros = [false; $count];
                    value.settle().scatter(|lane, element| zeros[lane] = element.is_zero());
                    mask_of($count, |lane| zeros[lane])
                }
                // SAFETY: `Kernel::run` has detected the features.
                if unsafe { self.possible_zeros() } == 0 { 0 } else { exactly(self) }
            }

            lanes_for!(@forward add(other: &Self) => add(other));
            lanes_for!(@forward sub(other: &Self) => sub(other));
            lanes_for!(@forward settle() => settle());
            lanes_for!(@forward blend(mask: Mask, other: &Self) => blend(mask, other));
            lanes_for!(@forward negate_where(mask: Mask) => negate_where(mask));
            lanes_for!(@forward mul(loose: &Self) => multiply::<false, false>(loose, loose));
            lanes_for!(@forward mul_sub(loose: &Self, minus: &Self) => multiply::<false, true>(loose, minus));

            #[inline(always)]
            fn square(&self) -> Self {
                // SAFETY: `Kernel::run` has detected the features.
                unsafe { self.multiply::<true, false>(self, self) }
            }

            #[inline(always)]
            fn square_sub(&self, minus: &Self) -> Self {
                // SAFETY: `Kernel::run` has detected the features.
                unsafe { self.multiply::<true, true>(self, minus) }
            }

            $($($more)*)?
        }
    };
    (@forward $name:ident($($parameter:ident: $type:ty),*) => $method:ident $(::<$($flag:literal),*>)? ($($argument:ident),*)) => {
        #[inline(always)]
        fn $name(&self, $($parameter: $type),*) -> Self {
            // SAFETY: `Kernel::run` has detected the features.
            unsafe { Self::$method $(::<$($flag),*>)? (self, $($argument),*) }
        }
    };
}
pub(super) use lanes_for;
