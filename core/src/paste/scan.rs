//! Divides a paste into code, labels, quoted errors and prose.

use std::ops::Range;

use super::lines::{Language, Sheet};
use super::opening::{self, Opening};
use super::{Quoted, label, quoted};
use crate::source::FileId;
use crate::syntax::{self, Dialect, Items, Kind, Lexer, Salvaged, is_blank};

pub struct Segment {
    pub bytes: Range<usize>,
    pub kind: SegmentKind,
}

pub enum SegmentKind {
    Code(Opening, Vec<Salvaged>),
    /// A line of closing brackets outside any block.
    Closer(Vec<Salvaged>),
    Comment,
    /// Names the file of the code that follows.
    Label(String),
    /// A label and the text under it.
    Data(String, Range<usize>),
    Errors(Vec<Quoted>),
    Prose,
}

pub fn scan(file: FileId, sheet: &Sheet, items: &mut Items) -> Vec<Segment> {
    let lexer = Lexer::new(&sheet.text, 0..sheet.text.len(), Dialect::Paste);
    let mut scanner = Scanner { file, sheet, items, lexer };
    let (mut segments, mut at) = (Vec::new(), 0);
    loop {
        let rest = sheet.text[at..].trim_start_matches(|it: char| is_blank(it) || it.is_whitespace());
        if rest.is_empty() {
            return segments;
        }
        let start = sheet.text.len() - rest.len();
        let (end, kind) = scanner.segment(start);
        at = end.max(sheet.text.ceil_char_boundary(start + 1));
        segments.push(Segment { bytes: start..at, kind });
    }
}

struct Scanner<'a> {
    file: FileId,
    sheet: &'a Sheet,
    items: &'a mut Items,
    lexer: Lexer<'a>,
}

impl Scanner<'_> {
    /// What starts at `start`, and where it ends.
    fn segment(&mut self, start: usize) -> (usize, SegmentKind) {
        let sheet = self.sheet;
        let line = sheet.line_at(start);
        let end = sheet.lines[line].bytes.end;
        let text = sheet.text[start..end].trim_end_matches(is_blank);
        if sheet.lines[line].is_output {
            return (end, SegmentKind::Prose);
        }
        let is_opening = |opening: &Opening| match opening {
            Opening::Unfinished => self.is_followed_up(line),
            Opening::Foreign => opening::inside(text).is_none(),
            _ => true,
        };
        if let Some(opening) = opening::of(text).filter(is_opening) {
            let end = self.end_of_item(start, opening);
            return (end, SegmentKind::Code(opening, self.salvage(start..end)));
        }
        if let Some(path) = label::named(text) {
            return match label::is_configuration(&path) {
                true => (end, SegmentKind::Label(path)),
                false => self.data(line, path).unwrap_or((end, self.remark(text, line))),
            };
        }
        if text.starts_with("/*") {
            self.lexer.restart(start);
            if let Some(comment) = self.lexer.next().filter(|token| token.kind == Kind::Comment) {
                return (comment.bytes().end, SegmentKind::Comment);
            }
        }
        if text.starts_with(['}', ']', ')']) && text.chars().all(|it| "}]), ".contains(it)) {
            return (end, SegmentKind::Closer(self.salvage(start..end)));
        }
        let remark = self.remark(text, line);
        if matches!(remark, SegmentKind::Comment) && !text.contains("Error: ") {
            return (end, remark);
        }
        // A source line that an error quotes has its number before it, and one that a diff quotes has `@@`.
        let is_quotation = |at: usize| {
            let before = text[..at].trim_end();
            before.ends_with("@@") || before.strip_suffix(':').is_some_and(|it| it.ends_with(char::is_numeric))
        };
        let block = opening::inside(text).filter(|&at| at > 0 && !is_quotation(at));
        let end = block.map_or(end, |at| start + at);
        match quoted::read(self.file, sheet, start..end) {
            Some((last, errors)) => (if block.is_some() { end } else { last }, SegmentKind::Errors(errors)),
            None => (end, SegmentKind::Prose),
        }
    }

    fn remark(&self, text: &str, line: usize) -> SegmentKind {
        let is_comment = text.starts_with('#') || text.starts_with("//");
        let is_fenced_elsewhere = self.sheet.lines.last().is_some_and(|last| last.section > 0);
        let is_heading = is_fenced_elsewhere && self.sheet.lines[line].fence.is_none();
        if is_comment && !is_heading { SegmentKind::Comment } else { SegmentKind::Prose }
    }

    fn salvage(&mut self, bytes: Range<usize>) -> Vec<Salvaged> {
        syntax::salvage(self.file, &self.sheet.text, bytes, Dialect::Paste, self.items)
    }

    /// A header with no `{` may be only a mention, unless the block's contents follow or the text ends there.
    fn is_followed_up(&self, line: usize) -> bool {
        let is_contents = |next: &str| next.starts_with('{') || opening::of(next) == Some(Opening::Loose);
        self.sheet.next_filled(line + 1).is_none_or(|next| is_contents(self.sheet.content(next)))
    }

    /// Where the brackets of the item at `start` close or, if they never do, where its text gives way to something else.
    fn end_of_item(&mut self, start: usize, opening: Opening) -> usize {
        const MOST_SENTENCES: usize = 20;
        let sheet = self.sheet;
        let first = sheet.line_at(start);
        let (mut braces, mut brackets, mut is_block) = (0_usize, 0_usize, None);
        let (mut end, mut last) = (start, Kind::Newline);
        let mut before_sentences = Vec::new();
        self.lexer.restart(start);
        for token in self.lexer.by_ref() {
            match token.kind {
                Kind::Comment => continue,
                Kind::Equals | Kind::OpenBrace if is_block.is_none() => {
                    is_block = Some(token.kind == Kind::OpenBrace || opening != Opening::Loose);
                    braces += usize::from(token.kind == Kind::OpenBrace);
                }
                Kind::OpenBrace => braces += 1,
                Kind::CloseBrace if braces == 1 && is_block == Some(true) => return token.bytes().end,
                Kind::CloseBrace if braces == 0 => return end,
                Kind::CloseBrace => braces -= 1,
                Kind::OpenBracket | Kind::OpenParen => brackets += 1,
                Kind::CloseBracket | Kind::CloseParen => brackets = brackets.saturating_sub(1),
                // A label that lacks its quote has swallowed the brace.
                Kind::Unterminated if is_block.is_none() => (is_block, braces) = (Some(true), 1),
                Kind::Newline
                    if last != Kind::Newline
                        || token.bytes().start > sheet.start(sheet.line_at(token.bytes().start)) =>
                {
                    let Some(next) = sheet.next_filled(sheet.line_at(token.bytes().start) + 1) else { break };
                    let text = sheet.content(next);
                    let goes_on = matches!(last, Kind::Question | Kind::Colon | Kind::Operator)
                        || text.starts_with(if is_block.is_some() { &['?', ':'][..] } else { &['{'] });
                    if braces + brackets == 0 && !goes_on {
                        return end;
                    }
                    let indentation = |line: usize| sheet.start(line) - sheet.lines[line].bytes.start;
                    let is_outdented = indentation(next) <= indentation(first);
                    if is_outdented && (opening::is_sentence(text) || label::named(text).is_some()) {
                        before_sentences.push(end);
                    }
                    let is_header = opening::of(text) == Some(Opening::Terraform)
                        && syntax::top_level_labels(&text[..syntax::name_length(text)]).is_some();
                    if sheet.lines[next].section != sheet.lines[first].section
                        || is_header && (is_outdented || text.starts_with("resource"))
                        || quoted::starts_message(text)
                        || text.starts_with(['╷', '│'])
                        || text.starts_with("@@ ")
                        || text.starts_with("$ ")
                        || before_sentences.len() > MOST_SENTENCES
                    {
                        break;
                    }
                }
                _ => {}
            }
            last = token.kind;
            if token.kind != Kind::Newline {
                end = token.bytes().end;
            }
        }
        before_sentences.first().copied().unwrap_or(end)
    }

    /// The file under the label on `line`, if what is there looks like all of one.
    fn data(&self, line: usize, path: String) -> Option<(usize, SegmentKind)> {
        let sheet = self.sheet;
        let first = sheet.next_filled(line + 1)?;
        let is_fenced = sheet.lines[first].fence.is_some();
        let is_own_fence = is_fenced && sheet.lines[first].section != sheet.lines[line].section;
        let is_foreign = |line: usize| {
            let text = sheet.content(line);
            let is_prose = !is_fenced && sheet.content(line - 1).is_empty() && opening::is_sentence(text);
            let ends_early = is_prose && sheet.start(line) == sheet.lines[line].bytes.start && !text.contains(": ")
                || opening::of(text) == Some(Opening::Terraform)
                || quoted::starts_message(text)
                || text.starts_with(['#', '$', '=', '-', '/']) && label::named(text).is_some()
                || text.split_whitespace().count() == 1 && !text.starts_with('-') && label::named(text).is_some();
            sheet.lines[line].section != sheet.lines[first].section || ends_early && !(is_own_fence && line > first)
        };
        let count = (first..sheet.lines.len()).take_while(|&line| !is_foreign(line)).count();
        let lines = &sheet.lines[first..first + count];
        let opening = sheet.content(first);
        let looks_right = opening.starts_with(['-', '{', '[', '#', '$', '%']) && !opening.starts_with("$ ")
            || opening.split_whitespace().next().is_some_and(|key| key.ends_with(':'));
        let end = lines.last().filter(|_| looks_right || is_own_fence)?.bytes.end;
        let is_elided = (first..first + count).any(|line| super::elision::is_elision(sheet.content(line)));
        if is_elided || sheet.lines[first].fence == Some(Language::Hcl) {
            return None;
        }
        Some((end, SegmentKind::Data(path, sheet.lines[first].bytes.start..end)))
    }
}
