//! The JSON of the Beacon and Engine APIs, and of the transactions of viem, ethers, ethereumjs and alloy.
//!
//! They put the same few lists in many places. So a list belongs to the blobs of the smallest object
//! around it that has any, and must fit those exactly.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, anyhow, bail, ensure};
use fixbase_formats::hex_digits;
use fixbase_kzg::{BYTES_PER_BLOB, CELLS_PER_EXT_BLOB};

use super::json::{Json, Node};
use super::sidecar::{Purpose, Record, Sidecar, Version, share_out};

const KEYS: &str = "a blob is 131072 bytes of hex under `blob`, `blobs`, `data` or `result`";
const TRANSACTION_KEYS: &[&str] = &["to", "nonce", "blobversionedhashes", "sidecars"];
const BLOCK_KEYS: &[&str] = &["signedblockheader", "slot", "blockroot", "beaconblockroot", "txhash"];

/// What a key says that its value is.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Blobs,
    /// An envelope, a transaction's input, or blobs.
    Data,
    Column,
    List(Record),
    Index,
    Version,
    /// Merkle proofs and validators' keys, which only look like what we read.
    Foreign,
    Other,
}

impl Role {
    fn of(key: &str, purpose: Purpose) -> Self {
        let singular = key.strip_suffix('s').unwrap_or(key);
        let ends = |endings: &[&str]| endings.iter().any(|ending| singular.ends_with(ending));
        let has = |words: &[&str]| words.iter().any(|word| key.contains(word));
        let role = match singular {
            "blob" => Self::Blobs,
            _ if ["", "data", "result"].contains(&key) => Self::Data,
            "deposit" => Self::Foreign,
            "index" | "blobindex" | "columnindex" => Self::Index,
            "version" | "fork" => Self::Version,
            _ if key == "column" || key == "datacolumn" => Self::Column,
            _ if ends(&["inclusionproof", "pubkey", "publickey"]) => Self::Foreign,
            _ if ends(&["commitment"]) => Self::List(Record::Commitment),
            _ if has(&["versionedhash", "blobhash"]) || key == "hashes" => Self::List(Record::Hash),
            _ if ends(&["proof"]) => Self::List(Record::Proof),
            _ if ends(&["cell"]) => Self::List(Record::Cell),
            _ if has(&["wrapperversion", "sidecarversion", "blobversion", "consensusversion"]) => {
                Self::Version
            }
            _ => Self::Other,
        };
        let is_for_proofs = matches!(role, Self::List(Record::Proof | Record::Cell) | Self::Version);
        if is_for_proofs && purpose == Purpose::Commit { Self::Foreign } else { role }
    }
}

/// What a value holds.
#[derive(Default)]
struct Found {
    sidecars: Vec<Sidecar>,
    /// Whether it has a list of blobs or sidecars, if only an empty one.
    has_list: bool,
    is_transaction: bool,
    /// What has met no blob yet: each list's place and values, and versions.
    loose: BTreeMap<Record, (String, Vec<u8>)>,
    versions: BTreeSet<Version>,
}

impl Found {
    fn of(sidecar: Sidecar) -> Self {
        Self { sidecars: vec![sidecar], has_list: true, ..Self::default() }
    }

    /// Two lists of one kind in one object belong to the same blobs, so they must be the same.
    fn add_list(&mut self, record: Record, place: String, values: Vec<u8>) -> Result<()> {
        let (first, earlier) = self.loose.entry(record).or_insert_with(|| (place.clone(), values.clone()));
        ensure!(*earlier == values, "{place}: the file records another {record} too, at {first}");
        Ok(())
    }

    /// Ties what is loose to the sidecars.
    fn settle(&mut self) -> Result<()> {
        for (record, (place, values)) in std::mem::take(&mut self.loose) {
            share_out(record, &values, &place, &mut self.sidecars)?;
        }
        let versions = std::mem::take(&mut self.versions);
        self.sidecars.iter_mut().for_each(|sidecar| sidecar.versions.extend(&versions));
        Ok(())
    }
}

/// Every blob and column of the documents in `text`.
pub fn sidecars(name: &str, text: &str, purpose: Purpose) -> Result<Vec<Sidecar>> {
    let json = Json::new(name, text);
    let mut found = Walk(purpose).entries(json.documents())?;
    // A block with no blobs may say so by its commitments alone.
    let has_list = found.has_list || found.loose.contains_key(&Record::Commitment);
    found.settle()?;
    ensure!(has_list, "{name}: no blob was found; {KEYS}");
    Ok(found.sidecars)
}

struct Walk(Purpose);

impl Walk {
    fn role(&self, node: &Node) -> Role {
        Role::of(node.key(), self.0)
    }

    fn value(&self, node: &Node) -> Result<Found> {
        let role = self.role(node);
        if node.is_object() {
            self.object(node)
        } else if node.is_list() {
            let mut found = self.entries(node.entries()?.map(Ok))?;
            let is_for_blobs = matches!(role, Role::Blobs | Role::Data) || node.key().ends_with("sidecars");
            found.has_list |= is_for_blobs && node.entries()?.next().is_none();
            Ok(found)
        } else if role == Role::Blobs || role == Role::Data && (is_long(node) || node.is_null()) {
            blob(node).map(Found::of)
        } else {
            refuse_unknown_key(node, role).map(|()| Found::default())
        }
    }

    /// The entries of a list. They stand apart, but their loose lists join up, as a block's transactions' do.
    fn entries<'a>(&self, entries: impl Iterator<Item = Result<Node<'a>>>) -> Result<Found> {
        let (mut all, mut gap) = (Found::default(), None);
        for entry in entries {
            let entry = entry?;
            let found = self.value(&entry)?;
            if !found.has_list && !found.is_transaction && !["transactions", "params"].contains(&entry.key())
            {
                gap.get_or_insert_with(|| entry.to_string());
            }
            all.has_list |= found.has_list;
            all.sidecars.extend(found.sidecars);
            all.versions.extend(found.versions);
            for (record, (place, values)) in found.loose {
                all.loose.entry(record).or_insert((place, Vec::new())).1.extend(values);
            }
        }
        if all.has_list {
            Found { loose: std::mem::take(&mut all.loose), ..Found::default() }.settle()?;
            if let Some(place) = gap {
                bail!("{place}: this entry holds no blob, and others do; {KEYS}");
            }
            all.settle()?;
        }
        Ok(all)
    }

    fn object(&self, node: &Node) -> Result<Found> {
        let members = node.members()?;
        refuse_error_reply(node, &members)?;
        let has = |keys: &[&str]| members.iter().any(|member| keys.contains(&member.key()));
        let mut all = Found { is_transaction: has(TRANSACTION_KEYS), ..Found::default() };
        let (mut own, mut indices) = (None, Vec::new());
        for member in &members {
            let role = self.role(member);
            let found = match role {
                _ if member.is_null() && !["blob", "result"].contains(&member.key()) => continue,
                Role::Foreign => continue,
                Role::Data if all.is_transaction && member.raw.starts_with('"') => continue,
                Role::Data if member.raw.starts_with('"') && has(&["commitment"]) && !has(&["blob"]) => {
                    Found::of(blob(member)?)
                }
                Role::Column => Found::of(Sidecar::of_column(member, values(member, Record::Cell)?)?),
                Role::List(record) => list(member, record)?,
                Role::Version => Found { versions: [version(member)].into(), ..Found::default() },
                Role::Index => {
                    indices.push(member);
                    continue;
                }
                Role::Blobs | Role::Data | Role::Other => self.value(member)?,
            };
            all.has_list |= found.has_list;
            all.versions.extend(found.versions);
            for (record, (place, values)) in found.loose {
                all.add_list(record, place, values)?;
            }
            if role == Role::Blobs {
                ensure!(
                    own.replace((member, found.sidecars)).is_none(),
                    "{member}: this is a second key for blobs"
                );
            } else {
                all.sidecars.extend(found.sidecars);
            }
        }
        if let Some((member, blobs)) = own {
            add_own_blobs(&mut all.sidecars, member, blobs)?;
        }
        if all.has_list {
            all.settle()?;
        }
        // A transaction's index is its own.
        if let [sidecar] = &mut all.sidecars[..]
            && !has(&["blobs", "sidecars", "nonce"])
        {
            place_in_block(sidecar, node, &members, &indices)?;
        }
        Ok(all)
    }
}

/// viem's transaction has its blobs twice: bare, and in its sidecars.
fn add_own_blobs(sidecars: &mut Vec<Sidecar>, member: &Node, blobs: Vec<Sidecar>) -> Result<()> {
    if sidecars.iter().all(|sidecar| sidecar.blob.is_none()) {
        sidecars.extend(blobs);
    } else {
        let are_same = blobs.iter().map(|own| &own.blob).eq(sidecars.iter().map(|sidecar| &sidecar.blob));
        ensure!(are_same, "{member}: these blobs are not those of the sidecars beside them");
        ensure!(!member.raw.contains('{'), "{member}: these sidecars repeat the blobs of those beside them");
    }
    Ok(())
}

/// Gives a sidecar the index that `object` has, and the block that it names.
fn place_in_block(sidecar: &mut Sidecar, object: &Node, members: &[Node], indices: &[&Node]) -> Result<()> {
    for index in indices {
        let number = index.number().with_context(|| format!("{index}: an index is a whole number"))?;
        ensure!(
            sidecar.index.replace(number).is_none_or(|other| other == number),
            "{index}: this is a second index"
        );
    }
    let has_header = members.iter().any(|member| member.key() == BLOCK_KEYS[0]);
    ensure!(sidecar.index.is_some() || !has_header, "{object}: this sidecar has no index");
    if indices.is_empty() {
        return Ok(());
    }
    let mut names = BTreeSet::new();
    for member in members.iter().filter(|member| BLOCK_KEYS.contains(&member.key())) {
        collect_names(member, &mut names)?;
    }
    // Sidecars that name no block are of one if they are in one list.
    let list = || format!("{:?}", object.parent.map(|list| list.raw.as_ptr()));
    sidecar.block = if names.is_empty() { list() } else { String::from_iter(names) }.into();
    Ok(())
}

/// The fields that name a block, in whatever order and spelling they come.
fn collect_names(node: &Node, names: &mut BTreeSet<String>) -> Result<()> {
    if node.is_object() {
        let members = node.members()?;
        members
            .iter()
            .filter(|field| field.key() != "signature")
            .try_for_each(|field| collect_names(field, names))
    } else {
        names.insert(format!("{} {} ", node.key(), node.digits().to_lowercase()));
        Ok(())
    }
}

fn is_long(node: &Node) -> bool {
    node.raw.len() > BYTES_PER_BLOB
}

fn bytes(node: &Node, what: impl std::fmt::Display) -> Result<Vec<u8>> {
    ensure!(!node.is_null(), "{node}: null stands where a {what} should be");
    let text = node.string().with_context(|| format!("{node}: a {what} is a string of hex"))?;
    let word: String = text.split_whitespace().collect();
    let digits = hex_digits(&word).map_err(|cause| anyhow!("{node}: {cause}"))?;
    hex::decode(digits).map_err(|_| anyhow!("{node}: this has an odd number of hex digits, {}", digits.len()))
}

fn blob(node: &Node) -> Result<Sidecar> {
    let mut sidecar = Sidecar::of_blob(node, bytes(node, "blob")?)?;
    sidecar.is_from_pool = node.key() == "blob";
    Ok(sidecar)
}

/// The values of one kind, end to end. A blob's cell proofs may be a list of their own, or one string.
fn values(node: &Node, record: Record) -> Result<Vec<u8>> {
    if !node.is_list() {
        let (bytes, size) = (bytes(node, record)?, record.bytes());
        let is_joined = record == Record::Proof && bytes.len() == CELLS_PER_EXT_BLOB * size;
        ensure!(
            bytes.len() == size || is_joined,
            "{node}: a {record} is {size} bytes, and this has {}",
            bytes.len()
        );
        return Ok(bytes);
    }
    let mut all = Vec::new();
    for (before, entry) in node.entries()?.enumerate() {
        let more = values(&entry, record)?;
        ensure!(
            all.len() == before * more.len(),
            "{entry}: this entry has another length than those before it"
        );
        all.extend(more);
    }
    Ok(all)
}

fn list(node: &Node, record: Record) -> Result<Found> {
    let version = match node.key() {
        "kzgproof" => Some(Version::BlobProofs),
        key => (record == Record::Proof && key.contains("cell")).then_some(Version::CellProofs),
    };
    let loose = [(record, (node.to_string(), values(node, record)?))].into();
    Ok(Found { loose, versions: version.into_iter().collect(), ..Found::default() })
}

fn version(node: &Node) -> Version {
    match (node.number(), node.string().unwrap_or_default().to_lowercase().trim()) {
        (Some(0 | 4844), _) | (_, "eip4844") => Version::BlobProofs,
        (Some(1 | 7594), _) | (_, "eip7594") => Version::CellProofs,
        (_, "deneb" | "cancun") => Version::Deneb,
        (_, "electra" | "prague") => Version::Electra,
        (_, "fulu" | "osaka" | "gloas" | "amsterdam") => Version::Fulu,
        _ => Version::Unknown,
    }
}

/// Refuses to pass over a value because its key is misspelt, or new.
fn refuse_unknown_key(node: &Node, role: Role) -> Result<()> {
    let key = node.key();
    ensure!(!["cellindices", "cellindex"].contains(&key), "{node}: only whole blobs and columns are read");
    let digits = node.digits();
    let what = match digits.len() / 2 {
        48 => "a commitment or a proof",
        BYTES_PER_BLOB => "a blob",
        length if length == Record::Cell.bytes() => "a cell",
        _ => return Ok(()),
    };
    let is_any_bytes = role == Role::Data || ["input", "raw", "transactions"].contains(&key);
    let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    ensure!(is_any_bytes || !is_hex, "{node}: this has the length of {what}, but not its key");
    Ok(())
}

/// JSON-RPC puts its complaint under `error`, and the Beacon API beside a `code`.
fn refuse_error_reply(object: &Node, members: &[Node]) -> Result<()> {
    let find = |key: &str| members.iter().find(|member| member.key() == key);
    let error = find("error").filter(|error| !["null", "false", "\"\""].contains(&error.raw));
    let failed = find("code").and_then(Node::number).filter(|&code| code >= 400).and(find("message"));
    match error.or(failed) {
        Some(complaint) if object.key().is_empty() => {
            let words = Vec::from_iter(complaint.raw.split_whitespace().take(40));
            bail!("{object}: this is a server's error reply: {:.200}", words.join(" "))
        }
        _ => Ok(()),
    }
}
