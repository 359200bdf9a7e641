//! The Markdown of the repository reads right as it stands: its links lead somewhere, and its examples
//! have no lines that only rustdoc hides.

use std::fs;
use std::path::{Path, PathBuf};

/// Every Markdown file in `folder` and below it.
fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let is_ours = |name: &str| !name.starts_with('.') && !["target", "node_modules"].contains(&name);
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let ours = entries.filter(|path| is_ours(&path.file_name().unwrap().to_string_lossy()));
    let found = ours.flat_map(|path| if path.is_dir() { pages_in(&path) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// Each line, with the language of the block of code that holds it.
fn lines(text: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    let mut block = None;
    text.lines().filter_map(move |line| match line.trim_start().strip_prefix("```") {
        Some(language) => {
            block = block.xor(Some(language));
            None
        }
        None => Some((block, line)),
    })
}

fn prose(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter(|(block, _)| block.is_none()).map(|(_, line)| line)
}

/// The anchors that GitHub gives to the headings.
fn anchors(text: &str) -> impl Iterator<Item = String> {
    prose(text).filter(|line| line.starts_with('#')).map(|line| {
        let title = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        title.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    })
}

fn broken_links<'a>(folder: &Path, text: &'a str) -> Vec<&'a str> {
    let links = prose(text).flat_map(|line| line.split("](").skip(1));
    let links = links.filter_map(|rest| Some(rest.split_once(')')?.0)).filter(|link| !link.contains("://"));
    let leads_somewhere = |link: &str| match link.split_once('#') {
        None => folder.join(link).exists(),
        Some(("", anchor)) => anchors(text).any(|known| known == anchor),
        Some((file, anchor)) => fs::read_to_string(folder.join(file))
            .is_ok_and(|other| anchors(&other).any(|known| known == anchor)),
    };
    links.filter(|link| !leads_somewhere(link)).collect()
}

fn hidden_lines(text: &str) -> Vec<&str> {
    let rust = lines(text).filter(|(block, _)| block.is_some_and(|language| language.starts_with("rust")));
    rust.map(|(_, line)| line.trim()).filter(|line| *line == "#" || line.starts_with("# ")).collect()
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

#[test]
fn no_page_has_a_broken_link_or_a_hidden_line() {
    let (pages, mut faults) = (pages_in(workspace()), Vec::new());
    assert!(pages.len() >= 20);
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        let found = [broken_links(page.parent().unwrap(), &text), hidden_lines(&text)].concat();
        faults.extend(found.iter().map(|fault| format!("{}: {fault}", page.display())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_kind_of_fault_is_seen() {
    let text = "# The `first` one\n[a](#the-first-one) [b](#second) [c](README.md) [d](README.md#none) [e](no.md)\n\
        ```sh\n# second\n```\n```rust\n#[test]\n# use hidden;\n```";
    assert_eq!(broken_links(workspace(), text), ["#second", "README.md#none", "no.md"]);
    assert_eq!(hidden_lines(text), ["# use hidden;"]);
}
