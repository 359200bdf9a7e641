//! JSON as a tree that is walked in the file's own text, so that it takes no memory and loses no key.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt;
use std::iter::{from_fn, successors};

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;
use serde_json::Deserializer;
use serde_json::value::RawValue;

const MOST_NESTING: usize = 32;
const MOST_KEYS: usize = 1024;

pub struct Json<'a> {
    name: &'a str,
    text: &'a str,
    /// The offset and the line of the last place that was named. The next is near it.
    counted: Cell<(usize, usize)>,
}

impl<'a> Json<'a> {
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Self { name, text, counted: Cell::new((0, 1)) }
    }

    /// JSON Lines has several.
    pub fn documents(&'a self) -> impl Iterator<Item = Result<Node<'a>>> {
        Deserializer::from_str(self.text).into_iter().map(|document: Result<&RawValue, _>| match document {
            Ok(raw) => Ok(Node { json: self, raw: raw.get(), parent: None, step: Step::Document }),
            Err(error) => {
                let message = error.to_string();
                let cause = message.split(" at line").next().unwrap_or_default();
                let (line, column) = (error.line(), error.column());
                let fault = if error.is_eof() { "cut short" } else { "malformed" };
                Err(anyhow!("{}, line {line}, column {column}: the JSON is {fault}: {cause}", self.name))
            }
        })
    }

    fn line(&self, part: &str) -> usize {
        let (offset, (last, line)) = (part.as_ptr().addr() - self.text.as_ptr().addr(), self.counted.get());
        let breaks = self.text[offset.min(last)..offset.max(last)].matches('\n').count();
        self.counted.set((offset, if offset < last { line - breaks } else { line + breaks }));
        self.counted.get().1
    }
}

enum Step<'a> {
    Document,
    Entry(usize),
    Member { spelling: &'a str, key: String },
}

/// A value, which shows as its place: `bundle.json, line 5 (data[0].blob)`.
pub struct Node<'a> {
    json: &'a Json<'a>,
    /// Its text, which is well formed.
    pub raw: &'a str,
    pub parent: Option<&'a Node<'a>>,
    step: Step<'a>,
}

impl<'a> Node<'a> {
    /// The key of this value, or of the list that it is in, in lower case and with no `_` or `-`.
    pub fn key(&self) -> &str {
        match &self.step {
            Step::Member { key, .. } => key,
            _ => self.parent.map_or("", Self::key),
        }
    }

    pub fn is_null(&self) -> bool {
        self.raw == "null"
    }

    pub fn is_list(&self) -> bool {
        self.raw.starts_with('[')
    }

    pub fn is_object(&self) -> bool {
        self.raw.starts_with('{')
    }

    pub fn string(&self) -> Option<String> {
        self.raw.starts_with('"').then(|| serde_json::from_str(self.raw).ok())?
    }

    /// Its text, without quotes or `0x`.
    pub fn digits(&self) -> &str {
        let text = self.raw.trim_matches('"');
        text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text)
    }

    /// A number, which the Beacon API writes as a decimal string and the Engine API as a hex one.
    pub fn number(&self) -> Option<u64> {
        let text = self.raw.trim_matches('"').trim();
        text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| u64::from_str_radix(digits, 16)).ok()
    }

    pub fn entries(&'a self) -> Result<impl Iterator<Item = Node<'a>>> {
        Ok(self.inner()?.enumerate().map(|(index, raw)| self.child(raw, Step::Entry(index))))
    }

    /// A key may not appear twice, since programs differ on which of its values counts.
    pub fn members(&'a self) -> Result<Vec<Node<'a>>> {
        let (mut inner, mut members, mut seen) = (self.inner()?, Vec::new(), BTreeSet::new());
        while let Some((quoted, raw)) = inner.next().zip(inner.next()) {
            let whole: String = serde_json::from_str(quoted).unwrap_or_else(|_| quoted.into());
            let key = whole.to_lowercase().replace(['_', '-', ' '], "");
            let member = self.child(raw, Step::Member { spelling: &quoted[1..quoted.len() - 1], key });
            ensure!(seen.insert(whole), "{member}: this key appears twice");
            ensure!(members.len() < MOST_KEYS, "{self}: an object may have {MOST_KEYS} keys at most");
            members.push(member);
        }
        Ok(members)
    }

    /// The entries of a list, or the keys and values of an object in turn.
    fn inner(&self) -> Result<impl Iterator<Item = &'a str> + use<'a>> {
        ensure!(
            self.path().count() <= MOST_NESTING,
            "{self}: JSON may be nested {MOST_NESTING} deep at most"
        );
        let mut rest = &self.raw[1..];
        Ok(from_fn(move || {
            rest = rest.trim_start_matches([',', ':', ' ', '\t', '\r', '\n']);
            let raw = <&RawValue>::deserialize(&mut Deserializer::from_str(rest)).ok()?.get();
            rest = &rest[raw.len()..];
            Some(raw)
        }))
    }

    fn child(&'a self, raw: &'a str, step: Step<'a>) -> Self {
        Self { json: self.json, raw, parent: Some(self), step }
    }

    /// The steps from here out to the document.
    fn path(&self) -> impl Iterator<Item = &Step<'a>> {
        successors(Some(self), |node| node.parent).map(|node| &node.step)
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}", self.json.name, self.json.line(self.raw))?;
        let path = self.path().fold(String::new(), |inner, step| match step {
            Step::Document => inner,
            Step::Entry(index) => format!("[{index}]{inner}"),
            Step::Member { spelling, .. } => format!(".{spelling:.40}{inner}"),
        });
        if path.is_empty() { Ok(()) } else { write!(f, " ({})", path.trim_start_matches('.')) }
    }
}
