//! Streams the leaves of a JSON file, each with its path, so that no tree is built.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Display};
use std::io::{self, Read};

use fixbase_bases::{Error, Quoted, Result, format_size};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::chars::Chars;
use super::legacy::JsonBreaks;
use crate::limits;

/// Longer keys are cut, which keeps a path small. None of ours comes near.
const KEY_CHARS: usize = 64;

/// One step from the root towards a leaf.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

impl Step {
    /// Whether this is one of `keys`, which are in lower case and have no underscores.
    pub fn is(&self, keys: &[&str]) -> bool {
        let Self::Key(key) = self else { return false };
        let bare = || key.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase());
        keys.iter().any(|wanted| bare().eq(wanted.bytes()))
    }
}

/// Shows a path as `data[2].blob`.
pub(crate) struct Path<'a>(pub &'a [Step]);

impl Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, step)| match step {
            Step::Key(key) if depth == 0 => write!(f, "{key}"),
            Step::Key(key) => write!(f, ".{key}"),
            Step::Index(index) => write!(f, "[{index}]"),
        })
    }
}

fn place(file: &str, line: u64, path: &[Step]) -> String {
    match path {
        [] => format!("{file}, line {line}"),
        _ => format!("{file}, line {line} ({})", Path(path)),
    }
}

fn error_reply(message: &str) -> String {
    format!("this is a server's error reply: {}", Quoted(message))
}

#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Text(&'a str),
    Whole(u64),
    Null,
    EmptyList,
    /// A Boolean, an empty object, or a number that is negative, fractional or too large to be read exactly.
    Other,
}

pub(crate) struct Leaf<'a> {
    pub path: &'a [Step],
    pub value: Value<'a>,
    pub line: u64,
    /// Counts the file's top-level values, of which JSON Lines has several.
    pub document: usize,
    file: &'a str,
}

impl Leaf<'_> {
    pub fn place(&self) -> String {
        place(self.file, self.line, self.path)
    }

    pub fn refuse(&self, cause: impl Display) -> Error {
        Error::input(self.place(), cause)
    }

    /// The leaf's string, with no spaces or line breaks in it. `what` says what it should hold.
    pub fn text(&self, what: &str) -> Result<String> {
        match self.value {
            Value::Text(text) => Ok(text.split_whitespace().collect()),
            Value::Null => Err(self.refuse(format_args!("null stands where {what} should be"))),
            _ => Err(self.refuse(format_args!("{what} should be a string of hex"))),
        }
    }
}

/// Takes a leaf, and returns whether it was of use.
type Visit<'a> = &'a mut dyn FnMut(&Leaf) -> Result<bool>;

pub(crate) struct Json {
    chars: RefCell<Chars>,
    breaks: RefCell<JsonBreaks>,
    /// Bytes since the last key or leaf, which bounds the parser's string buffer.
    unbroken: Cell<usize>,
    /// The error behind one that serde reports, which can only carry text.
    failure: Cell<Option<Error>>,
}

impl Json {
    pub fn new(chars: Chars) -> Self {
        let breaks = RefCell::new(JsonBreaks::starting_at(chars.line()));
        Self { chars: RefCell::new(chars), breaks, unbroken: Cell::new(0), failure: Cell::new(None) }
    }

    /// Calls `visit` on every leaf, in order. Where some entries of a list or some documents hold
    /// `wanted`, all must: one that does not is a reply that failed, and would shift the others.
    pub fn walk(&self, wanted: &str, visit: Visit) -> Result<()> {
        let input = self.chars.borrow().input().clone();
        let mut parser = serde_json::Deserializer::from_reader(self);
        let (file, path) = (input.name(), Vec::new());
        let mut walk = Walk { json: self, file, wanted, path, document: 0, found: Found::default(), visit };
        let mut documents = Entries::default();
        loop {
            walk.found = Found::default();
            if let Err(error) = (&mut walk).deserialize(&mut parser) {
                let cause = if error.is_eof() { "the file is cut short" } else { "this is not valid JSON" };
                let (line, text) = (error.line(), error.to_string());
                let detail = text.trim_end_matches(&format!(" at line {line} column {}", error.column()));
                let malformed = || input.refuse_line(line as u64, format_args!("{cause}: {detail}"));
                return Err(self.failure.take().unwrap_or_else(malformed));
            }
            if !walk.found.used && walk.found.message.is_some() {
                return Err(walk.lack());
            }
            documents.add(&walk)?;
            if parser.end().is_ok() {
                return Ok(());
            }
            walk.document += 1;
        }
    }

    fn next_byte(&self) -> Result<Option<u8>> {
        let (mut chars, mut breaks) = (self.chars.borrow_mut(), self.breaks.borrow_mut());
        if breaks.take_owed() {
            return Ok(Some(b'\n'));
        }
        if self.unbroken.replace(self.unbroken.get() + 1) > limits::WORD_BYTES {
            let limit = format_size(limits::WORD_BYTES as u64);
            return Err(chars.refuse(format_args!("a JSON value may be {limit} long at most")));
        }
        // Keys and data are ASCII.
        Ok(chars.next()?.map(|c| breaks.pass(if c.is_ascii() { c as u8 } else { b'?' })))
    }

    fn fail<E: de::Error>(&self, error: Error) -> E {
        self.failure.set(Some(error));
        E::custom("")
    }
}

impl Read for &Json {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let Some(first) = bytes.first_mut() else { return Ok(0) };
        let byte = self.next_byte().map_err(|error| self.fail::<serde_json::Error>(error))?;
        *first = byte.unwrap_or_default();
        Ok(usize::from(byte.is_some()))
    }
}

/// What an entry of a list, or a document, has held so far.
#[derive(Default)]
struct Found {
    used: bool,
    /// The line of its first leaf.
    line: Option<u64>,
    /// What a server would say there of a failure.
    message: Option<String>,
}

impl Found {
    fn include(&mut self, part: Self) {
        self.used |= part.used;
        self.line = self.line.or(part.line);
        self.message = self.message.take().or(part.message);
    }
}

/// Refuses a list in which only some entries are of use.
#[derive(Default)]
struct Entries {
    any_used: bool,
    first_lack: Option<Error>,
}

impl Entries {
    fn add(&mut self, walk: &Walk) -> Result<()> {
        self.any_used |= walk.found.used;
        if !walk.found.used {
            self.first_lack.get_or_insert_with(|| walk.lack());
        }
        self.first_lack.take_if(|_| self.any_used).map_or(Ok(()), Err)
    }
}

struct Walk<'a> {
    json: &'a Json,
    file: &'a str,
    wanted: &'a str,
    path: Vec<Step>,
    document: usize,
    found: Found,
    visit: Visit<'a>,
}

impl Walk<'_> {
    fn leaf<E: de::Error>(&mut self, value: Value) -> Result<(), E> {
        self.json.unbroken.set(0);
        let line = self.json.chars.borrow().line();
        let leaf = Leaf { path: &self.path, value, line, document: self.document, file: self.file };
        self.found.line.get_or_insert(line);
        let visited = match (leaf.path, value) {
            ([] | [Step::Index(_)], Value::Text(_) | Value::Whole(_)) if self.document > 0 => {
                Err(leaf.refuse("stray text follows the JSON"))
            }
            ([.., error, message], Value::Text(text)) if error.is(&["error"]) && message.is(&["message"]) => {
                Err(leaf.refuse(error_reply(text)))
            }
            ([key] | [Step::Index(_), key], Value::Text(text)) if key.is(&["message", "error"]) => {
                self.found.message = Some(error_reply(text));
                Ok(false)
            }
            _ => (self.visit)(&leaf),
        };
        self.found.used |= visited.map_err(|error| self.json.fail(error))?;
        Ok(())
    }

    /// The error for the entry that has just ended, which was of no use.
    fn lack(&self) -> Error {
        let lack = || format!("this entry holds no {}, though others beside it do", self.wanted);
        let place = place(self.file, self.found.line.unwrap_or(1), &self.path);
        Error::input(place, self.found.message.clone().unwrap_or_else(lack))
    }

    fn enter<E: de::Error>(&mut self, step: Step) -> Result<(), E> {
        self.json.unbroken.set(0);
        if self.path.len() == limits::NESTING {
            let cause = format!("JSON may be nested {} deep at most", limits::NESTING);
            return Err(self.json.fail(self.json.chars.borrow().refuse(cause)));
        }
        self.path.push(step);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Walk<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.leaf(Value::Text(text))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.leaf(Value::Whole(number))
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.leaf(Value::Null)
    }

    fn visit_i64<E: de::Error>(self, _: i64) -> Result<(), E> {
        self.leaf(Value::Other)
    }

    fn visit_f64<E: de::Error>(self, _: f64) -> Result<(), E> {
        self.leaf(Value::Other)
    }

    fn visit_bool<E: de::Error>(self, _: bool) -> Result<(), E> {
        self.leaf(Value::Other)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        // Only some of a block's transactions carry blobs.
        let may_lack = self.path.last().is_some_and(|key| key.is(&["transactions", "txs"]));
        let (mut entries, mut whole) = (Entries::default(), std::mem::take(&mut self.found));
        let mut len = 0;
        loop {
            self.enter(Step::Index(len))?;
            if items.next_element_seed(&mut *self)?.is_none() {
                break;
            } else if !may_lack {
                entries.add(self).map_err(|error| self.json.fail::<A::Error>(error))?;
            }
            self.path.pop();
            whole.include(std::mem::take(&mut self.found));
            len += 1;
        }
        self.path.pop();
        self.found = whole;
        if len == 0 { self.leaf(Value::EmptyList) } else { Ok(()) }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let mut is_empty = true;
        while let Some(key) = members.next_key::<String>()? {
            self.enter(Step::Key(key.chars().take(KEY_CHARS).collect()))?;
            members.next_value_seed(&mut *self)?;
            self.path.pop();
            is_empty = false;
        }
        if is_empty { self.leaf(Value::Other) } else { Ok(()) }
    }
}
