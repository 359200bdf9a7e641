//! The commitments that a JSON file records for its blobs: one beside each, or a bundle's list.

use fixbase_bases::{Error, Result};

use crate::input::Input;
use crate::limits;
use crate::text::cells::hex_digits;
use crate::text::json::{Leaf, Step, Value};

const SINGLE_KEYS: &[&str] = &["commitment", "kzgcommitment"];
const LIST_KEYS: &[&str] = &["commitments", "kzgcommitments", "blobkzgcommitments"];

type Commitment = [u8; 48];

/// Where a value stands in its file.
#[derive(PartialEq)]
pub(crate) struct Position {
    document: usize,
    path: Vec<Step>,
}

impl Position {
    pub fn of(leaf: &Leaf) -> Self {
        Self { document: leaf.document, path: leaf.path.to_vec() }
    }

    /// The rest of the path, if this is inside `object`.
    fn inside(&self, object: &Self) -> Option<&[Step]> {
        self.path.strip_prefix(&object.path[..]).filter(|_| self.document == object.document)
    }
}

/// The commitment or the list of them in one object.
struct Record {
    object: Position,
    place: String,
    is_list: bool,
    values: Vec<Option<Commitment>>,
}

#[derive(Default)]
pub(crate) struct Commitments {
    records: Vec<Record>,
    count: usize,
}

impl Commitments {
    /// Keeps `leaf`, if it is a commitment.
    pub fn add(&mut self, input: &Input, leaf: &Leaf) -> Result<()> {
        let (object, index) = match leaf.path {
            [object @ .., key] if key.is(SINGLE_KEYS) => (object, None),
            [object @ .., key, Step::Index(index)] if key.is(LIST_KEYS) => (object, Some(*index)),
            _ => return Ok(()),
        };
        self.count += 1;
        if self.count > limits::COMMITMENTS {
            return Err(
                leaf.refuse(format_args!("a file may hold {} commitments at most", limits::COMMITMENTS))
            );
        }
        let value = parse(leaf);
        if value.is_none() && !matches!(leaf.value, Value::Null) {
            input.note(leaf.place(), "this commitment is not 48 bytes of hex, so it was not compared");
        }
        match self.records.last_mut() {
            Some(list) if list.is_list && index == Some(list.values.len()) => list.values.push(value),
            _ => {
                let object = Position { document: leaf.document, path: object.to_vec() };
                self.records.push(Record {
                    object,
                    place: leaf.place(),
                    is_list: index.is_some(),
                    values: vec![value],
                });
            }
        }
        Ok(())
    }

    /// The commitment of each blob.
    pub fn of(&self, blobs: &[Position]) -> Result<Vec<Option<Commitment>>> {
        let mut found = vec![None; blobs.len()];
        for Record { object, place, is_list, values } in &self.records {
            let is_owner = |&blob: &usize| match blobs[blob].inside(object) {
                Some([_]) => true,
                Some([_, Step::Index(_)] | [_, Step::Index(_), _]) => *is_list,
                _ => false,
            };
            let owners: Vec<_> = (0..blobs.len()).filter(is_owner).collect();
            if *is_list && !owners.is_empty() && owners.len() != values.len() {
                let cause =
                    format!("this bundle has {} commitments, but {} blobs", values.len(), owners.len());
                return Err(Error::input(place, cause));
            }
            for (blob, value) in owners.into_iter().zip(values) {
                if found[blob].zip(*value).is_some_and(|(earlier, value)| earlier != value) {
                    return Err(Error::input(
                        place,
                        "the file records two different commitments for one blob",
                    ));
                }
                found[blob] = found[blob].or(*value);
            }
        }
        Ok(found)
    }
}

fn parse(leaf: &Leaf) -> Option<Commitment> {
    let text = leaf.text("a commitment").ok()?;
    hex::FromHex::from_hex(hex_digits(&text).ok()?).ok()
}
