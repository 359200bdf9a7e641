//! Points are read in place from table bytes, and laid over scratch.

/// Declares a form of point on a curve `C`, as plain bytes. Its coordinates are one element each, or lanes.
macro_rules! plain {
    ($(#[$meta:meta])* pub struct $name:ident { $($visibility:vis $field:ident),+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct $name<C: Weierstrass, L = <C as Weierstrass>::Base> {
            $($visibility $field: L,)+
            curve: core::marker::PhantomData<C>,
        }

        impl<C: Weierstrass, L> $name<C, L> {
            #[inline(always)]
            pub const fn new($($field: L),+) -> Self {
                Self { $($field,)+ curve: core::marker::PhantomData }
            }
        }

        #[allow(unsafe_code)]
        // SAFETY: it is `repr(C)`, and all its fields that have a size are of one plain type.
        unsafe impl<C: Weierstrass, L: bytemuck::Pod> bytemuck::Zeroable for $name<C, L> {}
        #[allow(unsafe_code)]
        // SAFETY: as above, so it has no padding and no invalid value.
        unsafe impl<C: Weierstrass, L: bytemuck::Pod> bytemuck::Pod for $name<C, L> {}
    };
}
pub(super) use plain;

/// A compressed point of a [custom](crate::extend::Custom) group `G`, in arkworks' encoding.
///
/// `as_ref` gives its bytes. It holds zeros after them, so its size says nothing of their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Compressed<G>([u8; 48], core::marker::PhantomData<G>);

#[allow(unsafe_code)]
// SAFETY: it is `repr(transparent)` over bytes.
unsafe impl<G> bytemuck::Zeroable for Compressed<G> {}
#[allow(unsafe_code)]
// SAFETY: as above.
unsafe impl<G: Copy + 'static> bytemuck::Pod for Compressed<G> {}
