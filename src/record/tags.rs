//! A record's tags.

use crate::games::{GAME_TAG, GAME_TYPE_TAG, Game, GameTags, OptionsIn, RULES_TAG, VARIANT_TAG};
use crate::syntax::{ParsedRecord, Score, TagRole};
use compact_str::CompactString;
use std::borrow::Cow;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    pub name: CompactString,
    pub value: CompactString,
}

/// The standard's tags and Bushi's, which are the same tags in any letter case.
#[rustfmt::skip]
const KNOWN: &[&str] = &[
    "Event", "Date", "White", "Black", "Site", "Result", "Round", "GameType", "FEN", "Game", "Rules", "SetUp",
    "PlyCount", "Annotator", "Time", "TimeControl", "Termination", "Opening", "Variant", "WhiteTime", "BlackTime",
    "WhiteElo", "BlackElo", "WhiteRating", "BlackRating", "WhiteTitle", "BlackTitle", "EventDate", "UTCDate", "UTCTime",
];

impl Tag {
    pub fn new(name: &str, value: &str) -> Tag {
        let known = KNOWN.iter().find(|known| known.eq_ignore_ascii_case(name));
        Tag {
            name: known.map_or(name, |known| known).into(),
            value: value.into(),
        }
    }

    pub fn all_of(record: ParsedRecord) -> Vec<Tag> {
        record
            .tags
            .iter()
            .map(|tag| Tag::new(tag.name.of(record.text), &record.value_of(tag)))
            .collect()
    }

    #[inline]
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// The name as PDN 3.0 allows it: a capital, and then ASCII letters, digits and `_`.
    pub fn written_name(&self) -> Cow<'_, str> {
        let is_allowed = |character: char| character.is_ascii_alphanumeric() || character == '_';
        if self
            .name
            .starts_with(|first: char| first.is_ascii_uppercase())
            && self.name.chars().all(is_allowed)
        {
            return self.name.as_str().into();
        }
        let mut name =
            deunicode::deunicode(&self.name).replace(|character| !is_allowed(character), "_");
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            name.insert_str(0, "Tag_");
        }
        name[..1].make_ascii_uppercase();
        // A tag must not come to bear on the play by losing an accent.
        if !self.is(&name) && KNOWN.iter().any(|known| known.eq_ignore_ascii_case(&name)) {
            name.push('_');
        }
        name.into()
    }

    /// The tag as record text, with a space for each line break.
    pub fn on_one_line(&self) -> String {
        format!("[{} \"{}\"]", self.written_name(), escaped(&self.value))
    }

    /// The game that this tag names.
    pub fn game(&self) -> Option<Game> {
        if self.is(VARIANT_TAG) {
            return Game::in_words(&self.value);
        }
        Game::tagged(&self.name, &self.value)
    }
}

/// A value as it stands between a tag's quotes. It is borrowed if it needs no change.
#[inline]
pub(crate) fn escaped(value: &str) -> Cow<'_, str> {
    let mut text = Cow::from(value);
    if value
        .bytes()
        .any(|byte| matches!(byte, b'"' | b'\n' | b'\r'))
    {
        let one_line = value.replace("\r\n", " ").replace(['\n', '\r'], " ");
        text = one_line.replace('"', "\\\"").into();
    }
    // A last backslash would escape the quote after it.
    if value.ends_with('\\') {
        text.to_mut().push(' ');
    }
    text
}

pub fn find<'a>(tags: &'a [Tag], name: &str) -> Option<&'a str> {
    tags.iter()
        .find(|tag| tag.is(name))
        .map(|tag| tag.value.as_str())
}

/// What the tags say for a role, under the best of its names that has a known value.
pub fn find_role(tags: &[Tag], role: TagRole) -> Option<&str> {
    let known = tags.iter().filter(|tag| is_known(&tag.value));
    let ranked = known.filter_map(|tag| Some((role.rank(&tag.name)?, tag)));
    let (_, best) = ranked.min_by_key(|(rank, _)| *rank)?;
    Some(&best.value)
}

/// The name under which the tags give a standard tag that they lack under its own.
pub(crate) fn translated_name(tags: &[Tag], name: &str) -> Option<CompactString> {
    let role = TagRole::of(name).filter(|role| role.rank(name) == Some(0))?;
    // `UTCDate` and `Dati` are no translations, and say more than the standard tag would.
    let translations = tags
        .iter()
        .filter(|tag| !tag.is("UTCDate") && !tag.is("Dati"));
    let ranked = translations.filter_map(|tag| Some((role.rank(&tag.name)?, tag)));
    let (rank, best) = ranked.min_by_key(|(rank, _)| *rank)?;
    (rank > 0).then(|| best.name.clone())
}

/// The tag that gives the result in another language, if there is no `Result` tag.
pub(super) fn translated_result(tags: &mut [Tag]) -> Option<&mut Tag> {
    if find(tags, "Result").is_some() {
        return None;
    }
    tags.iter_mut()
        .find(|tag| Score::in_translated_tag(&tag.name, &tag.value).is_some())
}

/// Whether a value says something. Programs write a question mark for "unknown".
pub fn is_known(value: &str) -> bool {
    value.contains(|character: char| !"?.- ".contains(character))
}

/// Changes the first tag of this name, or adds one.
pub fn set(tags: &mut Vec<Tag>, name: &str, value: &str) {
    match tags.iter_mut().find(|tag| tag.is(name)) {
        Some(tag) => tag.value = value.into(),
        None => tags.push(Tag::new(name, value)),
    }
}

/// The game that the tags name.
pub fn named_game(tags: &[Tag]) -> Option<Game> {
    let known = |name| find(tags, name).filter(|value| is_known(value));
    let tags = GameTags {
        game: known(GAME_TAG),
        game_type: known(GAME_TYPE_TAG),
        variant: known(VARIANT_TAG),
    };
    tags.game().or_else(|| tags.usual_game())
}

/// Changes no more than it must for the tags to name `game` and its options.
pub fn name_game(tags: &mut Vec<Tag>, game: Game) {
    let rules = game.rules;
    let in_own_tag = if game.options_in() == OptionsIn::RulesTag {
        Game::new(game.rules, Default::default())
    } else {
        game
    };
    if named_game(tags) != Some(in_own_tag) {
        tags.retain(|tag| {
            tag.is(rules.tag_name()) || tag.game().is_none_or(|other| other == in_own_tag)
        });
    }
    if named_game(tags) != Some(in_own_tag) {
        let own = tags.iter().position(|tag| tag.is(rules.tag_name()));
        let tag = Tag::new(rules.tag_name(), &rules.write_tag(game.settings));
        match own {
            // `[Game "12"]` is somebody's note, which must not be lost.
            Some(own) if tag.is(GAME_TAG) && is_known(&tags[own].value) => tags.insert(own, tag),
            Some(own) => tags[own] = tag,
            None => tags.push(tag),
        }
    }
    let written = find(tags, RULES_TAG)
        .filter(|value| is_known(value))
        .unwrap_or_default();
    if game.options_in() == OptionsIn::RulesTag
        && in_own_tag
            .with_rules_tag(written)
            .is_ok_and(|said| said != game)
    {
        set(tags, RULES_TAG, &game.rules_tag());
    }
}

/// The players in order of play, as `A - B`, if either is known.
pub fn players(tags: &[Tag], game: Option<Game>) -> Option<String> {
    let first = game.map_or(crate::games::Side::White, Game::first_mover);
    let [one, other] =
        [first, first.opponent()].map(|side| find_role(tags, TagRole::of_player(side)));
    one.or(other).map(|_| {
        format!(
            "{} - {}",
            one.unwrap_or("?").trim(),
            other.unwrap_or("?").trim()
        )
    })
}

/// What people know a record by: `A - B, round 2`, or else its event.
pub fn title(tags: &[Tag], game: Option<Game>) -> Option<String> {
    let known = |role| find_role(tags, role).map(str::trim);
    let name = players(tags, game).or_else(|| known(TagRole::Event).map(str::to_owned))?;
    Some(known(TagRole::Round).map_or(name.clone(), |round| format!("{name}, round {round}")))
}
