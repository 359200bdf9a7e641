//! What the sibling crates and the benchmarks need. It is no part of the public API, and changes
//! without notice.

pub mod bls12_381;

#[cfg(feature = "baseline")]
pub use crate::baseline::{Baseline, Count, Phase, Profile, Refinements};
use crate::encodings::AnyCodec;
pub use crate::encodings::{BadPoint, Flaw, Style};
pub use crate::file::HEADER_BYTES;
pub use crate::scalar::{Integer, Order};
use crate::{
    AnyCurve, AnyPoints, AnyScalars, Builder, Curve, Error, Kernel, Layout, Shard, Table, TableInfo,
};

/// A group's order, with its arithmetic.
pub fn order(curve: AnyCurve) -> &'static Order {
    &curve.spec.order
}

pub use old::*;

/// The earlier spellings of the public interface, until their last users have moved.
#[allow(missing_docs)]
mod old {
    use super::*;

    pub fn own_style(curve: AnyCurve) -> Style {
        curve.style()
    }
    pub fn field(curve: AnyCurve) -> (Vec<u8>, usize) {
        (curve.modulus(), curve.degree())
    }
    pub fn has_cofactor(curve: AnyCurve) -> bool {
        curve.has_cofactor()
    }
    pub fn point_bytes(curve: AnyCurve, style: Style, compressed: bool) -> usize {
        AnyCodec::new(curve, style, compressed).width()
    }
    pub fn decode(
        curve: AnyCurve,
        style: Style,
        compressed: bool,
        bytes: &[u8],
    ) -> Result<AnyPoints, BadPoint> {
        AnyCodec::new(curve, style, compressed).decode(Kernel::detect(), bytes)
    }
    pub fn decompress(kernel: Kernel, curve: AnyCurve, bytes: &[u8]) -> Result<AnyPoints, BadPoint> {
        AnyCodec::own(curve).decode(kernel, bytes)
    }
    pub fn encode(points: &AnyPoints, style: Style, compressed: bool) -> Vec<u8> {
        AnyCodec::new(points.curve(), style, compressed).encode(points)
    }
    pub fn check(kernel: Kernel, points: &AnyPoints) -> Result<(), BadPoint> {
        points.check_on(kernel)
    }
    pub fn fft(kernel: Kernel, points: &mut AnyPoints, root: &Integer, inverse: bool, parallel: bool) {
        points.fft(kernel, root, inverse, parallel)
    }
    pub fn multiply_blocks<C: Curve>(
        kernel: Kernel,
        points: &mut [C::Point],
        matrices: &[C::Scalar],
        size: usize,
    ) {
        C::multiply_blocks(kernel, points, matrices, size)
    }
    pub fn to_point<C: Curve>(base: &C::Affine) -> C::Point {
        C::to_point(base)
    }
    pub fn entry_bytes<C>(table: &Table<C>) -> &[u8] {
        table.stored.storage.body()
    }
    pub fn entry_geometry(layout: &Layout) -> (usize, usize) {
        (layout.entry_bytes(), layout.entries_per_base())
    }
    pub fn table_info(layout: Layout, bases: [u8; 32], entries: [u8; 32], shard: Option<Shard>) -> TableInfo {
        TableInfo::new(layout, bases, entries, shard)
    }
    pub fn header_bytes(info: &TableInfo) -> Vec<u8> {
        info.to_header()
    }
    pub fn with_layout<C>(builder: Builder<C>, layout: Layout) -> Builder<C> {
        builder.planned(layout)
    }
    #[cfg(feature = "baseline")]
    pub fn profile<C: Curve>(table: &Table<C>, scalars: &[C::Scalar]) -> Result<(C::Point, Profile), Error> {
        table.profile(scalars)
    }
    #[cfg(feature = "baseline")]
    pub fn profile_any<C>(table: &Table<C>, scalars: AnyScalars<'_>) -> Result<(AnyPoints, Profile), Error> {
        table.profile_any(scalars)
    }

    impl<C> Table<C> {
        pub fn msm_any_batch(&self, batch: &[AnyScalars<'_>]) -> Result<AnyPoints, Error> {
            self.msm_batch_any(batch)
        }
    }

    impl<C: Curve> Table<C> {
        pub fn msm_batch_bytes(&self, batch: &[&[C::ScalarBytes]]) -> Result<Vec<C::Point>, Error> {
            let scalars =
                batch.iter().map(|scalars| AnyScalars::little_endian(bytemuck::cast_slice(scalars)));
            self.msm_batch_any(&Vec::from_iter(scalars))?.to_points::<C>()
        }
    }
}
