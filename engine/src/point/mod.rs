//! A curve's equation, the forms of its points with their formulas, and their bytes.
//!
//! Every group has odd order, so no point but the identity has y = 0.

mod affine;
mod constants;
#[cfg(feature = "std")]
pub mod decode;
mod edwards;
pub mod encoding;
mod endomorphism;
mod formulas;
mod jacobian;
mod pod;
mod running_sum;
mod spec;
mod style;
mod weierstrass;
mod xyzz;

pub use affine::Affine;
#[cfg(feature = "ark06-any")]
pub use constants::TOO_WIDE;
pub use constants::{Constants, hex};
pub use edwards::{Edwards, EdwardsEntry};
pub use endomorphism::Endomorphism;
pub use formulas::{Projective, tangent_rise};
pub use jacobian::Jacobian;
pub use pod::Compressed;
pub use running_sum::RunningSum;
pub use spec::{Declaration, Spec, Subgroup, bls12_lattice};
pub use style::Style;
pub use weierstrass::{EdwardsForm, Weierstrass};
pub use xyzz::Xyzz;
