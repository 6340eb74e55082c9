//! Finds the entries of `facts.hcl` that are about a type. Parsing them all would be a thirtieth of a whole analysis.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::source::{FileId, Name};
use crate::syntax::shift::Shift;
use crate::syntax::{self, Block};

const FILE: &str = include_str!("facts.hcl");

thread_local! {
    /// What the spans of the entries refer to.
    pub static TEXT: Name = FILE.into();
    static ENTRIES: Vec<Entry> = entries();
}

struct Entry {
    start: usize,
    text: &'static str,
    /// Names of types. One that ends with `*` stands for all that start so.
    types: Vec<&'static str>,
    parsed: OnceCell<Option<Rc<Block>>>,
}

pub fn about(type_name: &str) -> Vec<Rc<Block>> {
    let fits =
        |pattern: &&str| pattern.strip_suffix('*').map_or(*pattern == type_name, |start| type_name.starts_with(start));
    ENTRIES
        .with(|entries| entries.iter().filter(|entry| entry.types.iter().any(fits)).filter_map(Entry::block).collect())
}

/// This relies on the layout of `terraform fmt`, and a test holds it against the parser.
fn entries() -> Vec<Entry> {
    let mut end = 0;
    let entry = |text: &'static str| {
        end += text.len();
        let listed = text.split_once("\n  types ").and_then(|(_, rest)| rest.split_once(']')).unwrap_or_default().0;
        let types = listed.split('"').skip(1).step_by(2).collect();
        Entry { start: end - text.len(), text, types, parsed: OnceCell::new() }
    };
    FILE.split_inclusive("\n}").map(entry).collect()
}

impl Entry {
    fn block(&self) -> Option<Rc<Block>> {
        let parse = || {
            let mut block = syntax::parse_file(FileId::DETACHED, self.text).tree.blocks.pop()?;
            block.shift(self.start as u32);
            Some(block)
        };
        self.parsed.get_or_init(parse).clone()
    }
}

#[test]
fn the_entries_are_those_that_the_parser_finds() {
    let parsed = syntax::parse_file(FileId::DETACHED, FILE);
    assert_eq!(parsed.diagnostics, []);
    let entries = entries();
    assert_eq!(entries.iter().filter_map(Entry::block).collect::<Vec<_>>(), parsed.tree.blocks);
    for (entry, block) in entries.iter().zip(&parsed.tree.blocks) {
        assert_eq!(entry.types, super::strings(block, "types").collect::<Vec<_>>());
    }
}
