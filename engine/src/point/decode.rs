//! Points from bytes, many at a time, so that their square roots run on the lanes.

use fixbase_arith::{Field, Kernel, Lanes, square_roots};

use super::encoding::{Codec, Parsed};
use super::{Affine, Weierstrass};
use crate::support::error::{BadPoint, Flaw};

/// The points in `bytes`, which are on the curve but may be outside the group.
pub fn decode<C: Weierstrass>(
    kernel: Kernel,
    codec: &Codec,
    bytes: &[u8],
) -> Result<Vec<Affine<C>>, BadPoint> {
    let mut points = Vec::with_capacity(bytes.len() / codec.width());
    // The compressed points so far: the place and the sign of each, and the square of its y.
    let (mut signs, mut squares) = (Vec::new(), Vec::new());
    let parsed = bytes.chunks_exact(codec.width()).enumerate().try_for_each(|(index, bytes)| {
        points.push(match codec.parse(bytes).map_err(|flaw| (index, flaw))? {
            Parsed::Identity => Affine::IDENTITY,
            Parsed::Xy(x, y) => {
                let point = Affine::new(codec.coordinate(&x), codec.coordinate(&y));
                point.is_on_curve().then_some(point).ok_or((index, Flaw::OffCurve))?
            }
            Parsed::X(x, sign) => {
                let x = codec.coordinate(&x);
                signs.push((index, sign));
                squares.push(Affine::<C>::y_squared(&x));
                Affine::new(x, C::Base::ZERO)
            }
        });
        Ok(())
    });
    // These all come before a point that did not parse.
    if !squares.is_empty() {
        for ((index, sign), root) in signs.into_iter().zip(square_roots(kernel, &squares)) {
            let y = root.ok_or((index, Flaw::OffCurve))?;
            points[index].y = y.negate_where((codec.sign(&codec.parts(&y)) != sign).into());
        }
    }
    parsed.map(|()| points)
}
