//! Flags whose value is one of some names.

use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use fixbase_tablegen::Format;

/// Parses a name with the library's `FromStr`, and lists the names in help and completions.
pub fn one_of<T>(names: impl Into<PossibleValuesParser>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    names.into().try_map(|name| name.parse())
}

/// The values of `--format`.
pub fn formats() -> impl TypedValueParser<Value = Format> {
    one_of(Format::ALL.iter().map(|format| PossibleValue::new(format.name()).help(format.description())))
}
