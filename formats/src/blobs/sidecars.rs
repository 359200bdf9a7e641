//! Files of bundles and sidecars, in JSON or SSZ.

use fixbase_bases::Result;

use super::sidecar::Sidecar;
use super::{sidecar_json, sidecar_ssz};
use crate::containers;
use crate::input::Input;
use crate::text::syntax::Syntax;

/// Reads every blob and column in a file, in order. There is at least one.
pub fn read_sidecars(input: &Input) -> Result<Vec<Sidecar>> {
    let sidecars = match Syntax::of(input) {
        Ok(Syntax::Json(json)) => sidecar_json::read(&json)?,
        // SSZ has no mark, and its many zeros can pass for text.
        _ => {
            input.clear_notes();
            sidecar_ssz::read(input).or_else(|error| containers::refuse_known(input).and(Err(error)))?
        }
    };
    if sidecars.is_empty() {
        return Err(
            input.refuse("no blob or column was found; in JSON, the keys are `blob`, `blobs` and `column`")
        );
    }
    Ok(sidecars)
}
