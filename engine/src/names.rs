//! The names by which users and the command line know the variants of an enum.

/// Gives an enum `ALL`, `Display` and `FromStr`.
macro_rules! named {
    ($type:ident, $what:literal, $($variant:ident = $name:literal),+) => {
        impl $type {
            #[doc = concat!("Every ", $what, ".")]
            pub const ALL: &[Self] = &[$(Self::$variant),+];
        }

        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(match self { $(Self::$variant => $name),+ })
            }
        }

        impl core::str::FromStr for $type {
            type Err = crate::Error;

            fn from_str(name: &str) -> Result<Self, crate::Error> {
                $(if name.eq_ignore_ascii_case($name) {
                    return Ok(Self::$variant);
                })+
                Err(crate::error::Cause::UnknownName { what: $what, known: concat!($(" ", $name),+) }.into())
            }
        }
    };
}
pub(crate) use named;
