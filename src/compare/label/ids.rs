//! The ids and links that a site or a database gives a game.

use super::Agreement;
use crate::compare::key::digest;
use crate::record::{Tag, tags};

/// The kind of `Id` and `GameId`. Other kinds, such as `EventId`, are shared by many games.
const OWN: &str = "id";
/// Every link is also of this kind, since one site puts it in `Site` and another in `Link`.
const ANY_LINK: &str = "";

/// The digests of each id's kind and of its value. Sorted.
#[derive(PartialEq, Hash)]
pub(super) struct Ids(Box<[(u64, u64)]>);

/// A link without the parts that don't count. `None` if the value is no link.
pub(super) fn link(value: &str) -> Option<&str> {
    let value = value.trim();
    let address = match value.split_once("://") {
        Some((_, address)) => address,
        None if value.contains(' ') => return None,
        // `lidraughts.org/Gf6qX79A`
        None => Some(value).filter(|_| {
            let host = value.split_once('/').map(|(host, _)| host.rsplit_once('.'));
            host.flatten().is_some_and(|(_, domain)| {
                domain.len() > 1 && domain.bytes().all(|byte| byte.is_ascii_lowercase())
            })
        })?,
    };
    Some(address.trim_start_matches("www.").trim_end_matches('/'))
}

/// What a tag's name says that its value identifies, if it does.
fn kind(name: &str) -> Option<String> {
    let ends_with = |end: &&str| {
        let start = name.len().checked_sub(end.len());
        start.is_some_and(|start| name.as_bytes()[start..].eq_ignore_ascii_case(end.as_bytes()))
    };
    ["id", "url", "link"].iter().find(|end| ends_with(end))?;
    let name = name.to_lowercase().replace('_', "");
    Some(name.trim_start_matches("game").to_owned())
}

impl Ids {
    pub fn of(all: &[Tag]) -> Ids {
        let mut ids = Vec::new();
        for tag in all.iter().filter(|tag| tags::is_known(&tag.value)) {
            if let Some(link) = link(&tag.value) {
                let kind = kind(&tag.name).unwrap_or_else(|| tag.name.to_lowercase().into());
                ids.extend([&kind, ANY_LINK].map(|kind| (digest(kind), digest(link))));
            } else if let Some(kind) = kind(&tag.name) {
                ids.push((digest(kind.as_str()), digest(tag.value.trim())));
            }
        }
        ids.sort_unstable();
        Ids(ids.into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// For each kind that both give, whether they share a value of it.
    fn shared_kinds(&self, other: &Ids) -> impl Iterator<Item = (u64, bool)> {
        let kinds = self.0.chunk_by(|one, next| one.0 == next.0);
        kinds.filter_map(|ids| {
            let kind = ids[0].0;
            other.0.binary_search_by_key(&kind, |id| id.0).ok()?;
            Some((kind, ids.iter().any(|id| other.0.binary_search(id).is_ok())))
        })
    }

    pub fn compare(&self, other: &Ids) -> Agreement {
        match self.shared_kinds(other).map(|(_, is_same)| is_same).min() {
            None => Agreement::Unknown,
            Some(true) => Agreement::Same,
            Some(false) => Agreement::Different,
        }
    }

    /// Whether both give the game itself one id.
    pub fn name_one_game(&self, other: &Ids) -> bool {
        self.shared_kinds(other)
            .any(|found| found == (digest(OWN), true))
    }
}
