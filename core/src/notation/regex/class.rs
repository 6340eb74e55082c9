//! Sets of characters in a pattern.

use crate::notation::Refusal;

pub(super) struct Class {
    members: Members,
    negated: bool,
}

enum Members {
    Range(char, char),
    /// The first and last character of each range.
    Ascii(&'static str),
    /// The start of the two letters that name a Unicode general category.
    Category(String),
}

/// Each category's short name, in the order of `unicode_properties::GeneralCategory`.
const CATEGORIES: &str = "LuLlLtLmLoMnMcMeNdNlNoPcPdPsPePiPfPoSmScSkSoZsZlZpCcCfCsCoCn";

impl Class {
    pub fn range(first: char, last: char) -> Self {
        Self { members: Members::Range(first, last), negated: false }
    }

    /// `\d`, `\s`, `\w` and their capitals.
    pub fn shorthand(letter: char) -> Option<Self> {
        let ranges = match letter.to_ascii_lowercase() {
            'd' => "09",
            's' => "\t\n\x0c\r  ",
            'w' => "09AZ__az",
            _ => return None,
        };
        Some(Self { members: Members::Ascii(ranges), negated: letter.is_ascii_uppercase() })
    }

    /// `[:alpha:]`, `[:^digit:]` and the like.
    pub fn posix(name: &str) -> Result<Self, Refusal> {
        let ranges = match name.strip_prefix('^').unwrap_or(name) {
            "alnum" => "09AZaz",
            "alpha" => "AZaz",
            "ascii" => "\0\x7f",
            "blank" => "\t\t  ",
            "cntrl" => "\0\x1f\x7f\x7f",
            "digit" => "09",
            "graph" => "!~",
            "lower" => "az",
            "print" => " ~",
            "punct" => "!/:@[`{~",
            "space" => "\t\r  ",
            "upper" => "AZ",
            "word" => "09AZ__az",
            "xdigit" => "09AFaf",
            _ => return Err(format!("there is no class [:{name}:]").into()),
        };
        Ok(Self { members: Members::Ascii(ranges), negated: name.starts_with('^') })
    }

    /// `\pL`, `\p{^Lu}` and the like.
    pub fn unicode(name: &str, negated: bool) -> Result<Self, Refusal> {
        let members = match name.strip_prefix('^').unwrap_or(name) {
            "" => return Err("\\p needs the name of a class".into()),
            "Any" => Members::Range('\0', char::MAX),
            short if short.len() <= 2 && short.starts_with(char::is_uppercase) && CATEGORIES.contains(short) => {
                Members::Category(short.to_owned())
            }
            _ => return Err(Refusal::Unsupported(format!("Preplan has no table for \\p{{{name}}}"))),
        };
        Ok(Self { members, negated: negated != name.starts_with('^') })
    }

    pub fn contains(&self, c: char, ignores_case: bool) -> bool {
        let other_cases = || {
            let (lower, upper) = (only(c.to_lowercase()), only(c.to_uppercase()));
            [lower, upper, upper.and_then(|upper| only(upper.to_lowercase()))].into_iter().flatten()
        };
        self.negated != (self.lists(c) || ignores_case && other_cases().any(|other| self.lists(other)))
    }

    fn lists(&self, c: char) -> bool {
        match &self.members {
            Members::Range(first, last) => (*first..=*last).contains(&c),
            Members::Ascii(ranges) => {
                ranges.as_bytes().chunks(2).any(|ends| (ends[0].into()..=ends[1].into()).contains(&c))
            }
            Members::Category(name) => is_in_category(c, name),
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn is_in_category(c: char, name: &str) -> bool {
    CATEGORIES[unicode_properties::UnicodeGeneralCategory::general_category(c) as usize * 2..].starts_with(name)
}

/// JavaScript has the tables already, which saves a first visit 15 kB.
#[cfg(target_arch = "wasm32")]
fn is_in_category(c: char, name: &str) -> bool {
    js_sys::RegExp::new(&format!("\\p{{{name}}}"), "u").test(c.encode_utf8(&mut [0; 4]))
}

fn only(mut chars: impl ExactSizeIterator<Item = char>) -> Option<char> {
    if chars.len() == 1 { chars.next() } else { None }
}

#[test]
fn categories_are_named_in_the_order_of_the_library() {
    let names = "Lu Ll Lo Nd Pc Pd Ps Po Sm Sc Sk Zs Cc Cn".split(' ');
    for (c, name) in "Aa中1_-(!+$^ \n\u{378}".chars().zip(names) {
        assert!(is_in_category(c, name) && !is_in_category(c, "Mn"), "{c:?}");
    }
}
