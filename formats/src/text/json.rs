//! Streams the values of a JSON file's lists, so that no tree is built.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Display};
use std::io::{self, Read};

use fixbase_bases::{Error, Quoted, Result};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use zeroize::Zeroizing;

use super::decoded::Text;
use crate::limits;

/// Longer keys are cut, which keeps a path small. None of ours comes near.
const KEY_CHARS: usize = 64;

/// A string or a number of a list.
pub(crate) struct Value<'a> {
    /// The list's path, such as `result.g1_lagrange`, and its key in lower case with no punctuation.
    pub path: &'a str,
    pub key: &'a str,
    /// `None` for a string that stands in place of the list, in the outermost object.
    pub index: Option<usize>,
    pub text: &'a str,
    pub is_string: bool,
    pub line: u64,
}

/// Takes a value, or says why not.
type Visit<'a> = &'a mut dyn FnMut(Value) -> Result<(), String>;

pub(crate) struct Json {
    text: RefCell<Text>,
    /// Whether the file is one list of values, which may then have Python's single quotes.
    is_bare: bool,
    /// Bytes since the last key or value, which bounds the parser's buffer.
    unbroken: Cell<usize>,
    /// The error behind one that serde reports, which can only carry text.
    failure: Cell<Option<Error>>,
}

impl Json {
    pub(super) fn new(mut text: Text) -> Result<Self> {
        let is_bare =
            text.ahead()?.strip_prefix(b"[").is_some_and(|rest| !rest.trim_ascii().starts_with(b"{"));
        Ok(Self { text: RefCell::new(text), is_bare, unbroken: Cell::new(0), failure: Cell::new(None) })
    }

    /// Visits each value of the list that the file is, or of every list under one of `keys`.
    pub fn walk(&self, keys: &[&str], visit: Visit) -> Result<()> {
        let (path, key) = (String::new(), String::new());
        let mut walk = Walk { json: self, keys, visit, path, key, values: 0, message: None };
        let mut parser = serde_json::Deserializer::from_reader(self);
        let parsed = (&mut walk).deserialize(&mut parser).and_then(|()| parser.end());
        let text = self.text.borrow();
        match (parsed, walk.message) {
            (Ok(()), Some(message)) if walk.values == 0 => Err(text.input.refuse(message)),
            (Ok(()), _) => Ok(()),
            (Err(error), _) => Err(self.failure.take().unwrap_or_else(|| {
                let cause = if error.is_eof() { "the file is cut short" } else { "this is not valid JSON" };
                let detail = error.to_string();
                let detail = detail.split(" at line ").next().unwrap_or_default();
                text.input.refuse_line(text.line, format_args!("{cause}: {detail}"))
            })),
        }
    }

    fn fill(&self, bytes: &mut [u8]) -> Result<usize> {
        let mut text = self.text.borrow_mut();
        if self.unbroken.get() > limits::LINE_BYTES {
            return Err(text.too_long("JSON value"));
        }
        let ahead = text.ahead()?;
        let len = ahead.len().min(bytes.len());
        for (to, &from) in bytes.iter_mut().zip(ahead) {
            *to = match from {
                b'\'' if self.is_bare => b'"',
                // A non-breaking space has these two bytes. Keys and values are ASCII.
                0xc2 | 0xa0 => b' ',
                0x80.. => b'?',
                _ => from,
            };
        }
        text.advance(len);
        self.unbroken.set(self.unbroken.get() + len);
        Ok(len)
    }

    fn fail<E: de::Error>(&self, error: Error) -> E {
        self.failure.set(Some(error));
        E::custom("")
    }
}

impl Read for &Json {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.fill(bytes).map_err(|error| self.fail::<serde_json::Error>(error).into())
    }
}

struct Walk<'a> {
    json: &'a Json,
    keys: &'a [&'a str],
    visit: Visit<'a>,
    path: String,
    /// The key of the value that is being parsed. An entry of a list has none.
    key: String,
    /// How many have been visited.
    values: usize,
    /// What a server would say there of a failure.
    message: Option<String>,
}

impl Walk<'_> {
    fn is_wanted(&self) -> bool {
        self.json.is_bare || self.keys.contains(&&*self.key)
    }

    fn take<E: de::Error>(&mut self, index: Option<usize>, text: &str, is_string: bool) -> Result<(), E> {
        self.json.unbroken.set(0);
        self.values += 1;
        let line = self.json.text.borrow().line;
        let taken = (self.visit)(Value { path: &self.path, key: &self.key, index, text, is_string, line });
        taken.map_err(|cause| self.refuse(index, cause))
    }

    fn refuse<E: de::Error>(&self, index: Option<usize>, cause: impl Display) -> E {
        let (text, index) =
            (self.json.text.borrow(), index.map_or(String::new(), |index| format!("[{index}]")));
        self.json
            .fail(Error::input(format_args!("{} ({}{index})", text.input.line(text.line), self.path), cause))
    }

    /// Each is taken as text, since a number may have any width.
    fn take_list<'de, A: SeqAccess<'de>>(&mut self, mut items: A) -> Result<(), A::Error> {
        let mut index = 0;
        while let Some(item) = items.next_element::<Box<RawValue>>()? {
            let raw: Zeroizing<Box<str>> = Zeroizing::new(item.into());
            match raw.starts_with('"').then(|| serde_json::from_str::<String>(&raw).map(Zeroizing::new)) {
                Some(Ok(text)) => self.take(Some(index), text.trim(), true)?,
                None if !raw.starts_with(['[', '{', 'n', 't', 'f']) => self.take(Some(index), &raw, false)?,
                _ => return Err(self.refuse(Some(index), "a flat list of strings or numbers is needed here")),
            }
            index += 1;
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Walk<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        self.json.unbroken.set(0);
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        if self.key == "message" || self.key == "error" {
            let message = format!("this is a server's error reply: {}", Quoted(text));
            if self.path.ends_with("error.message") {
                return Err(self.refuse(None, message));
            }
            self.message = Some(message);
        }
        if self.is_wanted() && !self.path.contains('.') { self.take(None, text, true) } else { Ok(()) }
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_u64<E>(self, _: u64) -> Result<(), E> {
        Ok(())
    }

    fn visit_i64<E>(self, _: i64) -> Result<(), E> {
        Ok(())
    }

    fn visit_f64<E>(self, _: f64) -> Result<(), E> {
        Ok(())
    }

    /// Where some entries hold a list, all must: one that does not is a reply that failed.
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        if self.is_wanted() {
            return self.take_list(items);
        }
        let (parent, mut first_holds) = (self.path.len(), None);
        for index in 0.. {
            let before = self.values;
            self.path.replace_range(parent.., &format!("[{index}]"));
            self.key.clear();
            if items.next_element_seed(&mut *self)?.is_none() {
                break;
            } else if *first_holds.get_or_insert(self.values > before) != (self.values > before) {
                return Err(self.refuse(None, "only some entries of this list hold values"));
            }
        }
        self.path.truncate(parent);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let parent = self.path.len();
        while let Some(key) = members.next_key::<String>()? {
            let key = key.chars().take(KEY_CHARS);
            self.key =
                key.clone().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
            self.path.extend((parent > 0).then_some('.').into_iter().chain(key));
            members.next_value_seed(&mut *self)?;
            self.path.truncate(parent);
        }
        Ok(())
    }
}
