//! Sidecars in JSON. Any object that has blobs or a column is one, whatever envelope it stands in.

use std::collections::BTreeMap;

use fixbase_bases::{Error, Result};

use super::blob::{BLOB_BYTES, BLOB_DIGITS};
use super::sidecar::{self, Bundle, CELL_BYTES, Sidecar};
use crate::limits;
use crate::text::cells::hex_digits;
use crate::text::json::{Json, Leaf, Step, Value};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Blob,
    Cell,
    Commitment,
    Proof,
    Hash,
}

/// Each role with its name, the bytes of one value, and its keys.
const ROLES: [(Role, &str, usize, &[&str]); 5] = [
    (Role::Blob, "a blob", BLOB_BYTES, &["blob", "blobs"]),
    (Role::Cell, "a cell", CELL_BYTES, &["column"]),
    (
        Role::Commitment,
        "a commitment",
        48,
        &["commitment", "commitments", "kzgcommitment", "kzgcommitments", "blobkzgcommitments"],
    ),
    (Role::Proof, "a proof", 48, &["proof", "proofs", "kzgproof", "kzgproofs", "cellproofs"]),
    (Role::Hash, "a versioned hash", 32, &["versionedhash", "versionedhashes", "blobversionedhashes"]),
];

/// What is charged against the limit for the bookkeeping of one value.
const OVERHEAD: usize = 256;

/// The value or the list under one key.
struct Field {
    key: Step,
    /// Where in the list the latest value stood.
    position: Vec<Step>,
    /// Of each blob, and of the first of other values.
    places: Vec<String>,
    bytes: Vec<u8>,
}

#[derive(Default)]
struct Object {
    /// Its rank in the file.
    rank: usize,
    fields: BTreeMap<Role, Field>,
    index: Option<u64>,
}

impl Object {
    fn list<const N: usize>(&self, role: Role) -> Option<&[[u8; N]]> {
        self.fields.get(&role).map(|field| field.bytes.as_chunks().0)
    }

    fn holds_data(&self) -> bool {
        self.fields.contains_key(&Role::Blob) || self.fields.contains_key(&Role::Cell)
    }
}

/// A document's number, and a path in it.
type Address = (usize, Vec<Step>);

#[derive(Default)]
struct Objects {
    by_address: BTreeMap<Address, Object>,
    bytes: usize,
}

pub(crate) fn read(json: &Json) -> Result<Vec<Sidecar>> {
    let mut objects = Objects::default();
    json.walk("blob or column", &mut |leaf| objects.add(leaf))?;
    let mut ranked = Vec::from_iter(&objects.by_address);
    ranked.sort_by_key(|(_, object)| object.rank);
    let mut sidecars = Vec::new();
    for (address, object) in ranked {
        sidecars.extend(objects.sidecars(address, object)?);
    }
    Ok(sidecars)
}

impl Objects {
    /// Keeps a leaf that has a role, and returns whether it is or stands for data.
    fn add(&mut self, leaf: &Leaf) -> Result<bool> {
        let Some(at) = leaf.path.iter().rposition(|step| matches!(step, Step::Key(_))) else {
            return Ok(false);
        };
        let (key, position) = (&leaf.path[at], &leaf.path[at + 1..]);
        let is_blob_long = matches!(leaf.value, Value::Text(text) if hex_digits(text).is_ok_and(|digits| digits.len() == BLOB_DIGITS));
        let named = ROLES.iter().find(|role| key.is(role.3));
        // `data` is also an envelope, and a transaction's input.
        let Some(&(role, what, size, _)) = named.or((is_blob_long && key.is(&["data"])).then_some(&ROLES[0]))
        else {
            if key.is(&["index"]) && position.is_empty() {
                self.object(leaf, at, 0)?.index = whole_number(leaf.value);
            }
            return Ok(false);
        };
        if position.is_empty() && matches!(leaf.value, Value::EmptyList | Value::Null) {
            return Ok(role == Role::Blob && matches!(leaf.value, Value::EmptyList));
        }
        let text = leaf.text(what)?;
        let digits = hex_digits(&text).map_err(|cause| leaf.refuse(cause))?;
        if digits.len() != 2 * size {
            return Err(
                leaf.refuse(format_args!("{what} is {size} bytes, and this has {} hex digits", digits.len()))
            );
        }
        let fields = &mut self.object(leaf, at, size)?.fields;
        if fields.get(&role).is_some_and(|field| field.key != *key || *field.position >= *position) {
            return Err(leaf.refuse(format_args!("this object has two keys for {what}")));
        }
        let new = || Field { key: key.clone(), position: Vec::new(), places: Vec::new(), bytes: Vec::new() };
        let field = fields.entry(role).or_insert_with(new);
        if role == Role::Blob || field.places.is_empty() {
            field.places.push(leaf.place());
        }
        field.position = position.into();
        field.bytes.extend(hex::decode(digits).expect("the digits were checked"));
        Ok(role <= Role::Cell)
    }

    /// The object whose key is step `at` of the leaf's path, once `size` more bytes have been counted.
    fn object(&mut self, leaf: &Leaf, at: usize, size: usize) -> Result<&mut Object> {
        self.bytes += size + OVERHEAD;
        if self.bytes > limits::SIDECARS_BYTES {
            return Err(leaf.refuse(sidecar::too_large()));
        }
        let (rank, address) = (self.by_address.len(), (leaf.document, leaf.path[..at].to_vec()));
        Ok(self.by_address.entry(address).or_insert_with(|| Object { rank, ..Object::default() }))
    }

    fn sidecars(&self, address: &Address, object: &Object) -> Result<Vec<Sidecar>> {
        let place = |role| object.fields[&role].places[0].clone();
        let proofs = object.list(Role::Proof).unwrap_or_default();
        match (object.list(Role::Blob), object.list(Role::Cell)) {
            (None, None) if proofs.is_empty() => Ok(Vec::new()),
            (None, None) => Err(Error::input(place(Role::Proof), "no blob or column goes with this proof")),
            (Some(_), Some(_)) => {
                Err(Error::input(place(Role::Cell), "this object has both a blob and a column"))
            }
            (None, Some(cells)) => {
                let index = object
                    .index
                    .ok_or_else(|| Error::input(place(Role::Cell), "this column has no index"))?;
                let commitments = object.list(Role::Commitment).unwrap_or_default();
                Ok(vec![sidecar::column(place(Role::Cell), index, cells, commitments, proofs)?])
            }
            (Some(blobs), None) => Bundle {
                blobs: object.fields[&Role::Blob].places.iter().cloned().zip(blobs).collect(),
                commitments: object
                    .list(Role::Commitment)
                    .or_else(|| self.block_commitments(address))
                    .unwrap_or_default(),
                proofs,
                says_cell_proofs: object
                    .fields
                    .get(&Role::Proof)
                    .is_some_and(|field| field.key.is(&["cellproofs"])),
                versioned_hashes: object.list(Role::Hash).or_else(|| self.transaction_hashes(address)),
            }
            .sidecars(&place(Role::Blob)),
        }
    }

    /// A block that is published with its blobs has their commitments in its body, further in.
    fn block_commitments(&self, outer: &Address) -> Option<&[[u8; 48]]> {
        let inside = self
            .by_address
            .range(outer..)
            .take_while(|((document, path), _)| *document == outer.0 && path.starts_with(&outer.1));
        let mut lists = inside
            .filter(|(_, object)| !object.holds_data())
            .filter_map(|(_, object)| object.list(Role::Commitment));
        lists.next().filter(|_| lists.next().is_none())
    }

    /// A transaction may keep its sidecar under a key, and the versioned hashes beside that.
    fn transaction_hashes(&self, (document, path): &Address) -> Option<&[[u8; 32]]> {
        match &path[..] {
            [outer @ .., Step::Key(_)] => self.by_address.get(&(*document, outer.to_vec()))?.list(Role::Hash),
            [outer @ .., Step::Key(_), Step::Index(index)] => {
                let hashes = self.by_address.get(&(*document, outer.to_vec()))?.list(Role::Hash)?;
                Some(hashes.get(*index..=*index).unwrap_or_default())
            }
            _ => None,
        }
    }
}

/// The Beacon API writes numbers as decimal strings.
fn whole_number(value: Value) -> Option<u64> {
    match value {
        Value::Whole(number) => Some(number),
        Value::Text(text) => text.trim().parse().ok(),
        _ => None,
    }
}
