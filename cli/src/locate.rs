//! Turns the places in the engine's answers into places in the user's files.

use std::collections::BTreeMap;
use std::rc::Rc;

use preplan_api::{
    Assumption, Diagnostic, Evaluation, FragileInput, InputSlot, Plan, Position, QuotedError, Range, Remark, Report,
};
use preplan_core::source::path;

use crate::markdown::Block;
use crate::subject::{Origin, Subject, with_slashes};

/// The bytes of each file that a located answer names.
pub type Sources = BTreeMap<String, Rc<[u8]>>;

pub struct Locator<'a> {
    pub subject: &'a Subject,
    /// Name a folder's files from the folder, as Terraform's JSON does, and not from the working directory.
    pub from_root_module: bool,
    pub sources: &'a mut Sources,
}

/// Something that names places.
pub trait Locate {
    fn locate(&mut self, locator: &mut Locator);
}

/// The range of some bytes of a page.
pub fn range_in_page(filename: String, page: &str, bytes: std::ops::Range<usize>) -> Range {
    let position = |offset: usize| {
        let before = &page[..page.floor_char_boundary(offset)];
        Position {
            line: before.matches('\n').count() as u32 + 1,
            column: before.chars().rev().take_while(|character| *character != '\n').count() as u32 + 1,
            byte: before.len() as u32,
            utf16: before.encode_utf16().count() as u32,
        }
    };
    Range { filename, start: position(bytes.start), end: position(bytes.end) }
}

impl Locator<'_> {
    /// The name to show for one of the engine's files.
    pub fn filename(&mut self, name: &str) -> String {
        let subject = self.subject;
        if let (Origin::Markdown { path, page, .. }, Some(_)) = (&subject.origin, self.block(name)) {
            self.sources.entry(with_slashes(path)).or_insert_with(|| page.clone().into());
            return with_slashes(path);
        }
        let Some(bytes) = subject.project.files.read(name) else { return name.to_owned() };
        let path = if self.from_root_module { subject.aliases.get(name).cloned() } else { subject.path_of(name) };
        let shown = path.map_or_else(|| name.to_owned(), |path| path::clean(&with_slashes(&path)));
        self.sources.insert(shown.clone(), bytes);
        shown
    }

    fn block(&self, name: &str) -> Option<Rc<Block>> {
        let Origin::Markdown { blocks, .. } = &self.subject.origin else { return None };
        blocks.iter().find(|block| block.name == name).cloned()
    }
}

impl Locate for Range {
    fn locate(&mut self, locator: &mut Locator) {
        let block = locator.block(&self.filename);
        self.filename = locator.filename(&self.filename);
        if let (Origin::Markdown { page, .. }, Some(block)) = (&locator.subject.origin, block) {
            let [start, end] = [self.start, self.end].map(|position| block.offset_in_page(position.byte as usize));
            *self = range_in_page(self.filename.clone(), page, start..end);
        }
    }
}

impl Locate for Diagnostic {
    fn locate(&mut self, locator: &mut Locator) {
        self.range.locate(locator);
        self.because.locate(locator);
        self.assumes.locate(locator);
        for fix in &mut self.fixes {
            for edit in &mut fix.edits {
                if let Some(block) = locator.block(&edit.range.filename) {
                    edit.text = edit.text.replace('\n', &format!("\n{}", block.margin));
                }
                edit.range.locate(locator);
            }
            fix.snippets.iter_mut().for_each(|snippet| snippet.filename = locator.filename(&snippet.filename));
        }
    }
}

impl Locate for Evaluation {
    fn locate(&mut self, locator: &mut Locator) {
        self.diagnostics.locate(locator);
        self.value.iter_mut().for_each(|value| value.because.locate(locator));
    }
}

impl<T: Locate> Locate for Option<T> {
    fn locate(&mut self, locator: &mut Locator) {
        self.iter_mut().for_each(|item| item.locate(locator));
    }
}

impl<T: Locate> Locate for Vec<T> {
    fn locate(&mut self, locator: &mut Locator) {
        self.iter_mut().for_each(|item| item.locate(locator));
    }
}

macro_rules! locate_fields {
    ($($kind:ty: $($field:ident),+;)+) => {$(
        impl Locate for $kind {
            fn locate(&mut self, locator: &mut Locator) {
                $(self.$field.locate(locator);)+
            }
        }
    )+};
}

locate_fields! {
    Report: diagnostics, inputs, notes, skipped, quoted_errors;
    Plan: diagnostics;
    FragileInput: range, diagnostics;
    Remark: range;
    Assumption: range;
    InputSlot: range;
    QuotedError: range;
}
