//! A tag's value as the name of a file, on any system.

use std::collections::{HashMap, HashSet};

/// In bytes. File systems allow 255, and a number and an extension may follow.
const LONGEST: usize = 120;

/// The names that have been given in one folder.
#[derive(Default)]
pub(super) struct FileNames {
    taken: HashSet<String>,
    /// How many values have asked for each name.
    claims: HashMap<String, usize>,
}

impl FileNames {
    /// A name with no extension, and whether it has a number because another value has the plain
    /// one.
    pub fn give(&mut self, value: &str) -> (String, bool) {
        let plain = harmless(value);
        let claims = self.claims.entry(folded(&plain)).or_default();
        loop {
            *claims += 1;
            let name = match *claims {
                1 => plain.clone(),
                number => format!("{plain} ({number})"),
            };
            if self.taken.insert(folded(&name)) {
                return (name, *claims > 1);
            }
        }
    }
}

/// Some file systems take names that differ in case for one.
fn folded(name: &str) -> String {
    name.to_uppercase().to_lowercase()
}

/// It has no separator, isn't hidden, and can't be taken for a flag or a device.
fn harmless(value: &str) -> String {
    let is_allowed = |character: char| character.is_alphanumeric() || " .,-+()".contains(character);
    let name = value.replace(|character| !is_allowed(character), "_");
    let name = name.trim_start_matches(['.', '-', ' ']);
    let name = name[..name.floor_char_boundary(LONGEST)].trim_end_matches(['.', ' ']);
    if name.is_empty() || is_device(name) {
        format!("_{name}")
    } else {
        name.to_owned()
    }
}

/// Windows reserves these names, with any extension.
fn is_device(name: &str) -> bool {
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL"].contains(&stem.as_str())
        || port.is_some_and(|port| port.chars().count() == 1 && port.chars().all(char::is_numeric))
}
