//! Sorts a file into one of three families.

use fixbase_bases::Result;

use super::chars::Chars;
use super::json::Json;
use super::titles::skip_titles;
use super::words::Words;
use crate::format::Format;
use crate::input::Input;

pub(crate) enum Syntax {
    Binary,
    Json(Json),
    /// Also a JSON array of strings or numbers, which needs no more than its words.
    Words(Words),
}

impl Syntax {
    pub fn of(input: &Input) -> Result<Self> {
        let Some(mut chars) = Chars::open(input)? else { return Ok(Self::Binary) };
        skip_titles(&mut chars)?;
        let ahead = chars.ahead()?;
        if ahead.is_empty() {
            Err(input.refuse("the file holds no data"))
        } else if ahead.strip_prefix('[').unwrap_or(ahead).trim_start().starts_with('{') {
            Ok(Self::Json(Json::new(chars)))
        } else if input.format() == Some(Format::Json) && !ahead.starts_with(['[', '"']) {
            Err(chars.refuse("this is not JSON, which --format says it is"))
        } else {
            Ok(Self::Words(Words::new(chars)))
        }
    }
}
