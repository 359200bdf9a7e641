//! A crate's modules, and what each of them imports.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A path from the crate's root.
pub type Name = Vec<String>;

#[derive(Default)]
pub struct Module {
    /// In the order of their declarations.
    pub children: Vec<String>,
    /// What each `use` brings in under each name, and whether it is a re-export.
    uses: Vec<(String, Name, bool)>,
    /// The paths and the words of the rest of its code.
    paths: Vec<Name>,
    words: BTreeSet<String>,
}

#[derive(Default)]
pub struct Crate(pub BTreeMap<Name, Module>);

impl Crate {
    /// `read` gives the source of a module's file. Modules named `tests` are left out.
    pub fn new(read: &dyn Fn(&Name) -> Option<String>) -> Self {
        let mut all = Self::default();
        all.add_file(Name::new(), read);
        all
    }

    pub fn at(root: &Path) -> Self {
        Self::new(&|name| {
            let stem = root.with_file_name(name.join("/"));
            let files = if name.is_empty() {
                vec![root.into()]
            } else {
                vec![stem.with_extension("rs"), stem.join("mod.rs")]
            };
            files.iter().find_map(|file| std::fs::read_to_string(file).ok())
        })
    }

    fn add_file(&mut self, name: Name, read: &dyn Fn(&Name) -> Option<String>) {
        if let Some(source) = read(&name) {
            self.scan(&name, source.parse().unwrap(), read);
        }
    }

    fn scan(&mut self, name: &Name, tokens: TokenStream, read: &dyn Fn(&Name) -> Option<String>) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let text = |at: usize| tokens.get(at).map(ToString::to_string).unwrap_or_default();
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let module = self.0.entry(name.clone()).or_default();
            match token {
                TokenTree::Ident(word) if word == "mod" => {
                    let child = [&name[..], &[text(at + 1)]].concat();
                    if text(at + 1) != "tests" {
                        module.children.push(text(at + 1));
                        match &tokens[at + 2] {
                            TokenTree::Group(body) => self.scan(&child, body.stream(), read),
                            _ => self.add_file(child, read),
                        }
                    }
                    at += 3;
                }
                TokenTree::Ident(word) if word == "use" && text(at + 1) != "<" => {
                    let is_public = (1..=2).any(|back| text(at.wrapping_sub(back)) == "pub");
                    at += 1;
                    let found = paths(&tokens, &mut at, Name::new());
                    module.uses.extend(found.into_iter().map(|(alias, path)| (alias, path, is_public)));
                }
                TokenTree::Ident(_) => {
                    for (_, path) in paths(&tokens, &mut at, Name::new()) {
                        module.words.insert(path[0].clone());
                        module.paths.extend((path.len() > 1).then_some(path));
                    }
                }
                TokenTree::Group(group) => {
                    self.scan(name, group.stream(), read);
                    at += 1;
                }
                _ => at += 1,
            }
        }
    }

    /// The module that defines what `path` names in the module `from`, if it is in this crate.
    fn definer(&self, from: &Name, path: &[String]) -> Option<Name> {
        let (Some((first, rest)), Some(module)) = (path.split_first(), self.0.get(from)) else {
            return Some(from.clone());
        };
        let used = module.uses.iter().find(|(alias, path, _)| alias == first && path[0] != *first);
        match (first.as_str(), used) {
            ("crate", _) => self.definer(&Name::new(), rest),
            ("self", _) => self.definer(from, rest),
            ("super", _) => self.definer(&from.split_last()?.1.to_vec(), rest),
            _ if module.children.contains(first) => self.definer(&[&from[..], &path[..1]].concat(), rest),
            (_, Some((_, used, _))) => self.definer(from, &[used, rest].concat()),
            _ => Some(from.clone()),
        }
    }

    /// Each module, with each other whose items its own code uses.
    pub fn imports(&self) -> BTreeSet<(Name, Name)> {
        let imports = self.0.iter().flat_map(|(name, module)| {
            let uses =
                module.uses.iter().filter(|(alias, _, is_public)| !is_public || module.words.contains(alias));
            let paths = uses.map(|(_, path, _)| path).chain(&module.paths);
            paths.filter_map(|path| Some((name.clone(), self.definer(name, path)?)))
        });
        imports.filter(|(from, to)| from != to).collect()
    }
}

/// Reads a path or a tree of them, each with the name that it ends in or is given.
fn paths(tokens: &[TokenTree], at: &mut usize, mut path: Name) -> Vec<(String, Name)> {
    let is = |at: usize, text: &str| tokens.get(at).is_some_and(|token| token.to_string() == text);
    loop {
        match tokens.get(*at) {
            Some(TokenTree::Ident(word)) => {
                path.extend((word != "self" || path.is_empty()).then(|| word.to_string()))
            }
            Some(TokenTree::Group(tree)) if tree.delimiter() == Delimiter::Brace => {
                *at += 1;
                let tokens: Vec<_> = tree.stream().into_iter().collect();
                let branches =
                    tokens.split(|token| token.to_string() == ",").filter(|branch| !branch.is_empty());
                return branches.flat_map(|branch| paths(branch, &mut 0, path.clone())).collect();
            }
            _ => return Vec::from_iter((!path.is_empty()).then(|| (String::new(), path))),
        }
        *at += 1;
        if !(is(*at, ":") && is(*at + 1, ":")) {
            let alias =
                if is(*at, "as") { tokens[*at + 1].to_string() } else { path[path.len() - 1].clone() };
            return vec![(alias, path)];
        }
        *at += 2;
    }
}
