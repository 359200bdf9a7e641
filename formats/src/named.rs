//! Enums whose variants users give by name.

/// Declares one. An error calls its variants `$plural`, and a variant's doc comment is its description.
macro_rules! named {
    ($(#[$doc:meta])* $type:ident, $plural:literal { $(#[doc = $about:literal] $variant:ident = $name:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $(#[doc = $about] $variant,)+
        }

        impl $type {
            /// Every one. Later releases may add to it.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name that the command line takes.
            pub fn name(self) -> &'static str {
                [$($name),+][self as usize]
            }

            /// What it means, in a few words.
            pub fn description(self) -> &'static str {
                [$($about),+][self as usize].trim_matches([' ', '.'])
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        /// Ignores letter case and punctuation.
        impl std::str::FromStr for $type {
            type Err = fixbase_bases::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let bare = |name: &str| name.replace(['-', '_', ' ', '.'], "").to_ascii_lowercase();
                let cause = format!("the {} are {}", $plural, [$($name),+].join(", "));
                let meant = Self::ALL.iter().copied().find(|each| bare(each.name()) == bare(text));
                meant.ok_or_else(|| Self::Err::input(fixbase_bases::Quoted(text), cause))
            }
        }
    };
}

pub(crate) use named;
