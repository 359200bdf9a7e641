//! The traits of a field, and its elements one at a time.

mod inverse;
mod lanes;
pub mod product;

mod prime;
mod quadratic;

mod pod;

pub use lanes::{Field, Lanes, MOST_LANES, Mask, PrimeField, PrimeLanes, Wide, invert_all, mask_of};
#[cfg(any(test, all(feature = "std", target_arch = "x86_64")))]
pub use prime::LIMB_BITS;
#[cfg(test)]
pub use prime::check_words;
pub use prime::suits_limbs;
pub use prime::{Fp, Prime};
pub use quadratic::Quadratic;
