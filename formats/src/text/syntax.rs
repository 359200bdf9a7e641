//! Sorts a file into one of three families.

use fixbase_bases::{Result, format_size};

use super::decoded::Text;
use super::json::Json;
use super::rows::Rows;
use super::titles::is_title_of_points;
use crate::format::Format;
use crate::input::Input;
use crate::limits;

pub(crate) enum Syntax {
    Binary,
    Json(Json),
    /// They stand at the first.
    Rows(Rows),
}

impl Syntax {
    pub fn of(input: &Input) -> Result<Self> {
        let mut text = Text::open(input);
        match input.format() {
            Some(Format::Binary) => return Ok(Self::Binary),
            Some(format) if format.is_syntax() => {}
            _ if !text.is_text()? => return Ok(Self::Binary),
            _ => {}
        }
        if input.len() > limits::TEXT_BYTES {
            let limit = format_size(limits::TEXT_BYTES);
            return Err(input.refuse(format_args!("a text file may hold {limit} at most")));
        }
        let mut rows = Rows::new(text, is_title_of_points);
        match rows.advance()? {
            true if input.format() == Some(Format::Json) => {
                Err(input.refuse_line(rows.row().line, "this is not JSON, which --format says it is"))
            }
            true => Ok(Self::Rows(rows)),
            false if rows.text.ahead()?.is_empty() => Err(input.refuse("the file holds no data")),
            false => Json::new(rows.text).map(Self::Json),
        }
    }
}
