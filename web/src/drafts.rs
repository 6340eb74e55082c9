//! Drafts in the browser's storage.
//!
//! No draft is ever overwritten by anything but the next edit of the same text in the same tab. Editing an example, a
//! link, or a draft that another tab has written starts a new one.

use js_sys::{Date, JSON, Math};
use preplan_api::Input;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use web_sys::Storage;

use crate::host;

const PREFIX: &str = "preplan.draft.";
/// In session storage: the key of the draft that this tab writes to.
const OWNED: &str = "preplan.draft";

#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    pub key: String,
    /// In milliseconds since 1970. It also tells whether someone else has written since.
    pub saved: f64,
    pub input: Input,
}

/// As much of a draft as each keystroke has to read back.
#[derive(Deserialize)]
struct Stamp {
    saved: f64,
}

/// The right to overwrite a draft, as long as it is still the version saved at this time.
#[derive(Clone)]
pub struct Claim {
    key: String,
    saved: f64,
}

impl Draft {
    /// Makes it the draft that this tab writes to and reopens after a reload.
    pub fn claim(&self) -> Claim {
        if let Some(session) = session() {
            let _ = session.set_item(OWNED, &self.key);
        }
        Claim { key: self.key.clone(), saved: self.saved }
    }
}

/// The newest first.
pub fn all() -> Vec<Draft> {
    let Some(storage) = local() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let mut drafts: Vec<Draft> = Vec::new();
    for draft in keys.filter(|key| key.starts_with(PREFIX)).filter_map(|key| read::<Draft>(&key)) {
        drafts.insert(drafts.partition_point(|other| other.saved > draft.saved), draft);
    }
    drafts
}

/// The draft that this tab was writing before a reload.
pub fn owned() -> Option<Draft> {
    read(&session()?.get_item(OWNED).ok()??)
}

pub fn save(input: &Input, claim: Option<&Claim>) -> Result<Claim, &'static str> {
    let key = match claim {
        Some(claim) if read(&claim.key).is_some_and(|Stamp { saved }| saved == claim.saved) => claim.key.clone(),
        _ => format!("{PREFIX}{}", (Math::random() * 1e15) as u64),
    };
    let draft = Draft { key, saved: Date::now(), input: input.clone() };
    let json = JSON::stringify(&host::to_js(&draft)).map(String::from).unwrap_or_default();
    let storage =
        local().ok_or("This browser keeps no drafts for this site. Share or download your text to keep it.")?;
    storage.set_item(&draft.key, &json).map_err(
        |_| "The browser's storage is full, so this draft is not saved. Delete a draft under Files, or download this one.",
    )?;
    Ok(draft.claim())
}

pub fn delete(key: &str) {
    if let Some(storage) = local() {
        let _ = storage.remove_item(key);
    }
}

/// `None` where the user's settings forbid storage.
pub fn local() -> Option<Storage> {
    gloo::utils::window().local_storage().ok()?
}

fn session() -> Option<Storage> {
    gloo::utils::window().session_storage().ok()?
}

fn read<T: DeserializeOwned>(key: &str) -> Option<T> {
    host::from_js(JSON::parse(&local()?.get_item(key).ok()??).ok()?).ok()
}
