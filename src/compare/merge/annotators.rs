//! The names in an `Annotator` tag. Two people who annotate one game don't disagree.

use crate::tags::fold;
use std::collections::HashSet;

/// The names of both, with `; ` between them, less any that one side removed from `base`.
pub(crate) fn join_annotators(base: Option<&str>, ours: &str, theirs: &str) -> String {
    let [old, in_ours, in_theirs] = [base.unwrap_or_default(), ours, theirs]
        .map(|value| names(value).map(fold).collect::<HashSet<_>>());
    // `Ann` is there already in `Ann and Bo`.
    let mut named: HashSet<_> = (in_ours.iter().chain(&in_theirs))
        .flat_map(|name| {
            let parts = name
                .split([',', '&', '/'])
                .flat_map(|part| part.split(" and "));
            parts.map(str::trim).filter(move |part| part != name)
        })
        .map(str::to_owned)
        .collect();
    let stays = |name: &&str| {
        let name = fold(name);
        let is_removed =
            old.contains(&name) && in_ours.contains(&name) != in_theirs.contains(&name);
        !is_removed && named.insert(name)
    };
    let all: Vec<_> = names(ours).chain(names(theirs)).filter(stays).collect();
    all.join("; ")
}

fn names(value: &str) -> impl Iterator<Item = &str> {
    let names = value.split(';').map(str::trim);
    names.filter(|name| !name.is_empty())
}
