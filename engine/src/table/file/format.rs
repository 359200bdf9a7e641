//! The table file, as `docs/format.md` specifies it: a page of header, then the entries.

use fixbase_arith::Wide;
use serde::{Deserialize, Serialize};

use crate::layout::{Layout, Method, Shape};
use crate::point::{Constants, Spec};
use crate::scalar::{Presence, Stretch};
use crate::support::error::{Cause, CurveName, Error};

#[cfg(target_endian = "big")]
compile_error!("table entries are little-endian, and are used in place");

/// The offset of the entries.
pub const HEADER_BYTES: usize = 4096;
pub const MAGIC: [u8; 8] = *b"\x89FIXBASE";
const LATEST_VERSION: u32 = 3;
/// The magic, the version, and the length of the fields.
const PREFIX_BYTES: usize = 16;
/// A method's code is its place here.
const METHODS: [Method; 7] =
    [Method::Bare, Method::Bgmw, Method::Lfg, Method::Pairs, Method::Lookup, Method::Subsets, Method::Cosets];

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

/// Version 2 adds subset sums, and the number of bases that are left out for being the identity.
/// Version 3 adds cosets. It has the same fields, and after them the constants of a custom curve.
type Version2 = (Version1, u64);

/// A curve as a header gives it.
pub struct Named {
    pub name: CurveName,
    pub constants: Option<Constants>,
}

impl Named {
    pub fn of(spec: &Spec) -> Self {
        Self { name: CurveName::of(spec.name), constants: spec.constants.copied() }
    }

    /// As [`Spec::is`].
    pub fn is(&self, spec: &Spec) -> bool {
        self.constants.as_ref() == spec.constants
            && (self.constants.is_some() || self.name == CurveName::of(spec.name))
    }
}

/// Finds the curve of a header, or says why it will not do.
pub type FindCurve<'a> = &'a dyn Fn(&Named) -> Result<&'static Spec, Cause>;

/// Accepts the curve of `spec` alone.
pub fn expect(spec: &'static Spec) -> impl Fn(&Named) -> Result<&'static Spec, Cause> {
    move |found| {
        found.is(spec).then_some(spec).ok_or(Cause::OtherCurve { found: found.name, expected: spec.name })
    }
}

/// Splits all that follows a header into the entries, and which bases they are for.
pub fn split_body<'a>(layout: &Layout, body: &'a [u64]) -> (&'a [u64], Option<Presence<'a>>) {
    let (entries, stretches) = body.split_at(body.len() - layout.presence_bytes() / 8);
    let stretches: &[Stretch] = stretches.as_chunks().0;
    (entries, (!stretches.is_empty()).then_some(Presence { stretches, packed: true }))
}

/// Checks what no MSM could get past, whether or not the digest has been checked.
pub fn check_body(layout: &Layout, body: &[u64]) -> Result<(), Error> {
    match split_body(layout, body).1 {
        Some(presence) if !Presence::is_whole(presence.stretches, layout.points(), layout.slots()) => {
            Err(Cause::Damaged("its list of identities does not fit its layout").into())
        }
        _ => Ok(()),
    }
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

impl Shard {
    /// A shard's place, from its fields in order.
    pub fn new(index: u32, count: u32, first_base: u64, total_bases: u64, whole_digest: [u8; 32]) -> Self {
        Self { index, count, first_base, total_bases, whole_digest }
    }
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
    /// A header from its parts. Opening the file checks that they hold together.
    pub fn new(
        layout: Layout,
        bases_digest: [u8; 32],
        entries_digest: [u8; 32],
        shard: Option<Shard>,
    ) -> Self {
        Self { layout, bases_digest, entries_digest, shard }
    }

    /// The version of the file's format: the earliest that can describe the table.
    pub fn version(&self) -> u32 {
        match (self.layout.method(), self.layout.identities()) {
            _ if self.constants().is_some() => 3,
            (Method::Cosets, _) => 3,
            (Method::Subsets, _) | (_, 1..) => 2,
            _ => 1,
        }
    }

    /// The constants of the table's curve, if that is a [custom](crate::extend::Custom) one.
    pub fn constants(&self) -> Option<&Constants> {
        self.layout.spec().constants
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

    /// The first [`HEADER_BYTES`] bytes of the file.
    #[cfg(feature = "std")]
    pub fn to_header(self) -> Vec<u8> {
        let layout = &self.layout;
        let fields = Version1 {
            curve: CurveName::of(layout.curve()).0,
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
        let fields = match self.version() {
            1 => bincode::serde::encode_to_vec(fields, encoding()),
            _ => {
                bincode::serde::encode_to_vec::<Version2, _>((fields, layout.identities() as u64), encoding())
            }
        };
        let mut fields = fields.expect("plain fields always encode");
        if let Some(constants) = self.constants() {
            fields.extend(bytemuck::bytes_of(&constants.to_list()));
        }
        let mut header =
            [&MAGIC[..], &self.version().to_le_bytes(), &(fields.len() as u32).to_le_bytes(), &fields]
                .concat();
        header.extend(blake3::hash(&header).as_bytes());
        header.resize(HEADER_BYTES, 0);
        header
    }

    /// Reads the header at the start of a file of `file_bytes` bytes.
    pub(crate) fn parse(start: &[u8], file_bytes: u64, find: FindCurve<'_>) -> Result<Self, Error> {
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
        if version > LATEST_VERSION {
            return Err(Cause::LaterVersion(version).into());
        }
        let (fields, malformed) = (&covered[PREFIX_BYTES..], || Cause::Damaged("its header is malformed"));
        let decoded = match version {
            1 => bincode::serde::borrow_decode_from_slice(fields, encoding())
                .map(|(fields, used)| ((fields, 0), used)),
            _ => bincode::serde::borrow_decode_from_slice(fields, encoding()),
        };
        let (decoded, used) =
            decoded.ok().filter(|_| padding.iter().all(|&byte| byte == 0)).ok_or_else(malformed)?;
        let constants = match &fields[used..] {
            [] => None,
            rest => Some(bytemuck::try_pod_read_unaligned::<[Wide; 7]>(rest).map_err(|_| malformed())?),
        };
        let info = Self::from_fields(decoded, constants.map(Constants::from_list), find)?;
        if info.version() != version {
            return Err(malformed().into());
        }
        let expected = HEADER_BYTES as u64 + info.layout.table_bytes();
        if file_bytes != expected {
            return Err(Cause::FileLength { expected, found: file_bytes }.into());
        }
        Ok(info)
    }

    fn from_fields(
        (fields, identities): Version2,
        constants: Option<Constants>,
        find: FindCurve<'_>,
    ) -> Result<Self, Cause> {
        let Version1 { chunks, glv, edwards, bases_digest, entries_digest, .. } = fields;
        let spec = find(&Named { name: CurveName(fields.curve), constants })?;
        let method =
            *METHODS.get(usize::from(fields.method)).ok_or(Cause::Damaged("its method is unknown"))?;
        let count = |count: u64| usize::try_from(count).map_err(|_| Cause::AddressSpace(fields.table_bytes));
        let (points, identities) = (count(fields.points)?, count(identities)?);
        let shape = Shape {
            method,
            window: fields.window.into(),
            rows: fields.rows.into(),
            chunks,
            glv,
            edwards,
            identities,
        };
        let layout = Layout::new(spec, points, shape).map_err(Cause::Damaged)?;
        if layout.table_bytes() != fields.table_bytes {
            return Err(Cause::Damaged("its length does not fit its layout"));
        }
        let shard = fields
            .shard
            .map(|(index, count, first, total, digest)| Shard::new(index, count, first, total, digest));
        let lies_within = |s: Shard| {
            s.index < s.count
                && s.first_base.checked_add(fields.points).is_some_and(|end| end <= s.total_bases)
        };
        if !shard.is_none_or(lies_within) {
            return Err(Cause::Damaged("its shard lies outside the whole"));
        }
        if let Some(whole) = shard {
            usize::try_from(whole.total_bases).map_err(|_| Cause::LongList(whole.total_bases))?;
        }
        Ok(Self { layout, bases_digest, entries_digest, shard })
    }

    pub(crate) fn check_entries(&self, entries: &[u8]) -> Result<(), Error> {
        self.check_digest(blake3::hash(entries))
    }

    pub(crate) fn check_digest(&self, of_entries: blake3::Hash) -> Result<(), Error> {
        if of_entries == self.entries_digest {
            Ok(())
        } else {
            Err(Cause::Damaged("its entries do not match their digest").into())
        }
    }
}
