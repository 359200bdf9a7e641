//! The table file, as `docs/format.md` specifies it: a page of header, then the entries.

use serde::{Deserialize, Serialize};

use crate::curve::{SPECS, Spec};
use crate::error::{Cause, Error};
use crate::layout::{Layout, Method, Shape};

#[cfg(target_endian = "big")]
compile_error!("table entries are little-endian, and are used in place");

/// The offset of the entries.
pub const HEADER_BYTES: usize = 4096;
const MAGIC: [u8; 8] = *b"\x89FIXBASE";
const VERSION: u32 = 1;
/// The magic, the version, and the length of the fields.
const PREFIX_BYTES: usize = 16;
/// A method's code is its place here.
const METHODS: [Method; 5] = [Method::Bare, Method::Bgmw, Method::Lfg, Method::Pairs, Method::Lookup];

pub type Digest = [u8; 32];

/// The fields of format version 1. They are frozen: a change is a new struct and a new version.
#[derive(Serialize, Deserialize)]
struct Version1 {
    curve: [u8; 16],
    points: u64,
    method: u8,
    window: u8,
    rows: u16,
    chunks: u32,
    glv: bool,
    edwards: bool,
    table_bytes: u64,
    bases_digest: Digest,
    entries_digest: Digest,
    /// The fields of [`Shard`], in order.
    shard: Option<(u32, u32, u64, u64, Digest)>,
}

fn encoding() -> impl bincode::config::Config {
    bincode::config::standard().with_little_endian().with_fixed_int_encoding()
}

/// The place of a table among several that share out one list of bases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shard {
    /// Which shard this is, from zero.
    pub index: u32,
    /// How many shards there are.
    pub count: u32,
    /// The place of this shard's first base in the whole list.
    pub first_base: u64,
    /// The length of the whole list.
    pub total_bases: u64,
    /// The digest of the whole list.
    pub whole_digest: [u8; 32],
}

/// What the header of a table file says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableInfo {
    pub(crate) layout: Layout,
    pub(crate) bases_digest: Digest,
    pub(crate) entries_digest: Digest,
    pub(crate) shard: Option<Shard>,
}

impl TableInfo {
    /// The version of the file's format.
    pub fn version(&self) -> u32 {
        VERSION
    }

    /// What the table stores.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The BLAKE3 digest of the compressed bases, end to end.
    pub fn bases_digest(&self) -> [u8; 32] {
        self.bases_digest
    }

    /// The BLAKE3 digest of the entries.
    pub fn entries_digest(&self) -> [u8; 32] {
        self.entries_digest
    }

    /// Set if the table holds one slice of a longer list of bases.
    pub fn shard(&self) -> Option<Shard> {
        self.shard
    }

    #[cfg(feature = "std")]
    pub(crate) fn to_header(self) -> Vec<u8> {
        let layout = &self.layout;
        let fields = Version1 {
            curve: padded(layout.curve()),
            points: layout.points() as u64,
            method: METHODS.iter().position(|&method| method == layout.method()).expect("a method has a code")
                as u8,
            window: layout.window() as u8,
            rows: layout.rows() as u16,
            chunks: layout.chunks(),
            glv: layout.glv(),
            edwards: layout.edwards(),
            table_bytes: layout.table_bytes(),
            bases_digest: self.bases_digest,
            entries_digest: self.entries_digest,
            shard: self.shard.map(|s| (s.index, s.count, s.first_base, s.total_bases, s.whole_digest)),
        };
        let fields = bincode::serde::encode_to_vec(fields, encoding()).expect("plain fields always encode");
        let mut header =
            [&MAGIC[..], &VERSION.to_le_bytes(), &(fields.len() as u32).to_le_bytes(), &fields].concat();
        header.extend(blake3::hash(&header).as_bytes());
        header.resize(HEADER_BYTES, 0);
        header
    }

    /// Reads the header at the start of a file of `file_bytes` bytes.
    pub(crate) fn from_header(start: &[u8], file_bytes: u64) -> Result<Self, Error> {
        if !start.starts_with(&MAGIC) {
            return Err(Cause::NotATable.into());
        }
        let cut = Cause::Damaged("it is cut short inside its header");
        let header = start.get(..HEADER_BYTES).ok_or(cut)?;
        let [version, length] = bytemuck::pod_read_unaligned::<[u32; 2]>(&header[MAGIC.len()..PREFIX_BYTES]);
        let damaged = || Cause::Damaged("its header does not match its digest");
        let (covered, rest) =
            header.split_at_checked(PREFIX_BYTES.saturating_add(length as usize)).ok_or_else(damaged)?;
        let (digest, padding) = rest.split_first_chunk::<32>().ok_or_else(damaged)?;
        if blake3::hash(covered) != *digest {
            return Err(damaged().into());
        }
        if version > VERSION {
            return Err(Cause::LaterVersion(version).into());
        }
        let info = match bincode::serde::borrow_decode_from_slice(&covered[PREFIX_BYTES..], encoding()) {
            Ok((fields, used))
                if version == 1 && used == length as usize && padding.iter().all(|&byte| byte == 0) =>
            {
                Self::from_fields(fields)?
            }
            _ => return Err(Cause::Damaged("its header is malformed").into()),
        };
        let expected = HEADER_BYTES as u64 + info.layout.table_bytes();
        if file_bytes != expected {
            return Err(Cause::FileLength { expected, found: file_bytes }.into());
        }
        Ok(info)
    }

    fn from_fields(fields: Version1) -> Result<Self, Cause> {
        let Version1 { chunks, glv, edwards, bases_digest, entries_digest, .. } = fields;
        let spec = SPECS.iter().find(|spec| padded(spec.name) == fields.curve).ok_or(Cause::UnknownCurve)?;
        let method =
            *METHODS.get(usize::from(fields.method)).ok_or(Cause::Damaged("its method is unknown"))?;
        let shape =
            Shape { method, window: fields.window.into(), rows: fields.rows.into(), chunks, glv, edwards };
        let points = fields.points.try_into().map_err(|_| Cause::OutOfMemory(fields.table_bytes))?;
        let layout = Layout::new(spec, points, shape).map_err(Cause::Damaged)?;
        if layout.table_bytes() != fields.table_bytes {
            return Err(Cause::Damaged("its length does not fit its layout"));
        }
        let shard = fields.shard.map(|(index, count, first_base, total_bases, whole_digest)| Shard {
            index,
            count,
            first_base,
            total_bases,
            whole_digest,
        });
        let lies_within = |s: Shard| {
            s.index < s.count
                && s.first_base.checked_add(fields.points).is_some_and(|end| end <= s.total_bases)
        };
        if !shard.is_none_or(lies_within) {
            return Err(Cause::Damaged("its shard lies outside the whole"));
        }
        Ok(Self { layout, bases_digest, entries_digest, shard })
    }

    pub(crate) fn check_curve(&self, spec: &Spec) -> Result<(), Error> {
        match self.layout.curve() {
            found if found == spec.name => Ok(()),
            found => Err(Cause::OtherCurve { found, expected: spec.name }.into()),
        }
    }

    pub(crate) fn check_entries(&self, entries: &[u8]) -> Result<(), Error> {
        if blake3::hash(entries) == self.entries_digest {
            Ok(())
        } else {
            Err(Cause::Damaged("its entries do not match their digest").into())
        }
    }
}

fn padded(name: &str) -> [u8; 16] {
    core::array::from_fn(|i| name.as_bytes().get(i).copied().unwrap_or(0))
}
