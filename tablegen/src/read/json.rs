//! Streams the leaves of a JSON file, each with its path, so that no tree is built.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Display};
use std::io::{self, Read};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::chars::Chars;
use crate::error::{Error, Quoted, Result};
use crate::limits;
use crate::units::format_size;

/// Longer keys are cut, which keeps a path small. None of ours comes near.
const KEY_CHARS: usize = 64;

/// One step from the root towards a leaf.
#[derive(Clone, Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Text(&'a str),
    Whole(u64),
    Null,
    /// A Boolean, or a number that is negative, fractional or too large to be read exactly.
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
        format!("{}, line {} ({})", self.file, self.line, Path(self.path))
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

pub(crate) struct Json {
    chars: RefCell<Chars>,
    /// Bytes since the last key or leaf, which bounds the parser's string buffer.
    unbroken: Cell<usize>,
    /// The error behind one that serde reports, which can only carry text.
    failure: Cell<Option<Error>>,
}

impl Json {
    pub fn new(chars: Chars) -> Self {
        Self { chars: RefCell::new(chars), unbroken: Cell::new(0), failure: Cell::new(None) }
    }

    /// Calls `visit` on every leaf, in order.
    pub fn walk(&self, visit: &mut dyn FnMut(&Leaf) -> Result<()>) -> Result<()> {
        let input = self.chars.borrow().input().clone();
        let mut parser = serde_json::Deserializer::from_reader(self);
        let mut walk = Walk { json: self, file: input.name(), path: Vec::new(), document: 0, visit };
        loop {
            if let Err(error) = (&mut walk).deserialize(&mut parser) {
                return Err(self.failure.take().unwrap_or_else(|| self.explain(&error)));
            }
            if parser.end().is_ok() {
                return Ok(());
            }
            walk.document += 1;
        }
    }

    fn explain(&self, error: &serde_json::Error) -> Error {
        // serde_json counts lines from below the title.
        let message = error.to_string();
        let cause = if error.is_eof() { "the file is cut short" } else { &message };
        let cause = cause.split(" at line ").next().unwrap_or_default();
        self.chars.borrow().refuse(format_args!("this is not valid JSON: {cause}"))
    }

    fn next_byte(&self) -> Result<Option<u8>> {
        let mut chars = self.chars.borrow_mut();
        if self.unbroken.replace(self.unbroken.get() + 1) > limits::WORD_BYTES {
            let limit = format_size(limits::WORD_BYTES as u64);
            return Err(chars.refuse(format_args!("a JSON value may be {limit} long at most")));
        }
        // Keys and data are ASCII. With line breaks as spaces, a string of hex may be wrapped.
        Ok(chars.next()?.map(|c| match c {
            '\n' => b' ',
            _ if c.is_ascii() => c as u8,
            _ => b'?',
        }))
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

struct Walk<'a> {
    json: &'a Json,
    file: &'a str,
    path: Vec<Step>,
    document: usize,
    visit: &'a mut dyn FnMut(&Leaf) -> Result<()>,
}

impl Walk<'_> {
    fn leaf<E: de::Error>(&mut self, value: Value) -> Result<(), E> {
        self.json.unbroken.set(0);
        let line = self.json.chars.borrow().line();
        let leaf = Leaf { path: &self.path, value, line, document: self.document, file: self.file };
        let visited = match (leaf.path, value) {
            ([] | [Step::Index(_)], _) if self.document > 0 => {
                Err(leaf.refuse("stray text follows the JSON"))
            }
            ([.., error, message], Value::Text(text)) if error.is(&["error"]) && message.is(&["message"]) => {
                Err(leaf.refuse(format_args!("this is a server's error reply: {}", Quoted(text))))
            }
            _ => (self.visit)(&leaf),
        };
        visited.map_err(|error| self.json.fail(error))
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
        for index in 0.. {
            self.enter(Step::Index(index))?;
            let item = items.next_element_seed(&mut *self)?;
            self.path.pop();
            if item.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some(key) = members.next_key::<String>()? {
            self.enter(Step::Key(key.chars().take(KEY_CHARS).collect()))?;
            members.next_value_seed(&mut *self)?;
            self.path.pop();
        }
        Ok(())
    }
}
