//! What a record says, apart from how it is spelled, wrapped and ordered.

use super::key::{Key, digest};
use crate::games::{Game, Notation};
use crate::record::{Comment, Line, Move, Naming, Record, Setup, Tag, tags};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The words of some comments without their commands, one space apart.
pub(super) fn words<'a>(comments: impl IntoIterator<Item = &'a Comment>) -> String {
    let texts: Vec<String> = comments.into_iter().map(Comment::words).collect();
    texts.iter().flat_map(|text| text.split_whitespace()).collect::<Vec<_>>().join(" ")
}

pub(super) fn commands<'a>(comments: impl IntoIterator<Item = &'a Comment>) -> BTreeMap<&'a str, Vec<String>> {
    let mut commands = BTreeMap::<_, Vec<_>>::new();
    for (name, value) in comments.into_iter().flat_map(Comment::commands) {
        commands.entry(name).or_default().push(value.split_whitespace().collect::<Vec<_>>().join(" "));
    }
    commands
}

/// A move's marks and NAGs, each spelled, in one order.
pub(super) fn marks(turn: &Move) -> Vec<String> {
    let mut nags = turn.nags().to_vec();
    nags.sort_unstable();
    let mut marks = turn.notes().marks.clone();
    marks.sort();
    marks.extend(nags.into_iter().map(crate::record::spell_nag));
    marks.dedup();
    marks
}

/// The comments that are a move's own. Those after a variation are the variation's.
pub(super) fn comments(turn: &Move) -> impl Iterator<Item = &Comment> + Clone {
    let notes = turn.notes();
    notes.before.iter().chain(&notes.comments).chain(notes.setups.iter().flat_map(|setup| &setup.comments))
}

pub(super) fn introduction(line: &Line) -> impl Iterator<Item = &Comment> + Clone {
    line.comments.iter().chain(line.setups.iter().flat_map(|setup| &setup.comments))
}

pub(super) fn position(fen: &str, game: Option<Game>) -> String {
    game.and_then(|game| game.position(fen).ok())
        .map_or(fen.to_owned(), |position| position.fen_in(Notation::Algebraic))
}

pub(super) fn setups(setups: &[Setup], game: Option<Game>) -> Vec<String> {
    setups.iter().map(|setup| position(&setup.fen, game)).collect()
}

/// Whether the tag gives the game, the rules, the start or the result, which are compared as such.
pub(super) fn is_setting(tag: &Tag, game: Option<Game>) -> bool {
    match tag.name.as_str() {
        "FEN" | "Result" | "GameType" => true,
        "Game" => tag.game().is_some(),
        "Rules" => game.is_some_and(|game| game.rules.has_rules_tag()),
        _ => false,
    }
}

/// The other tags by their names in lower case, each with its name as written and its values.
pub(super) fn plain_tags(record: &Record) -> BTreeMap<String, (&str, Vec<&str>)> {
    let mut tags = BTreeMap::<_, (_, Vec<_>)>::new();
    for tag in record.tags.iter().filter(|tag| !is_setting(tag, record.game)) {
        tags.entry(tag.name.as_str().to_lowercase())
            .or_insert((tag.name.as_str(), Vec::new()))
            .1
            .push(tag.value.as_str());
    }
    tags.values_mut().for_each(|(_, values)| values.sort_unstable());
    tags
}

pub(super) fn game(record: &Record) -> &str {
    record.game.map(Game::name).or(record.tag("GameType")).unwrap_or_default()
}

pub(super) fn is_guessed(record: &Record) -> bool {
    record.naming != Naming::Tagged
}

/// The same moves may be taken for different games in different files. This reads each record whose
/// game was guessed as the game that has the best claim.
pub(super) fn agree_on_game<'a>(records: impl IntoIterator<Item = &'a mut Record>) {
    let records: Vec<_> = records.into_iter().collect();
    let best = records.iter().max_by_key(|record| (!is_guessed(record), record.plies)).and_then(|record| record.game);
    for record in records.into_iter().filter(|record| is_guessed(record) && best.is_some() && record.game != best) {
        record.game = best;
        record.recheck();
    }
}

pub(super) fn rules(record: &Record) -> String {
    let Some(game) = record.game else { return String::new() };
    match record.tag("Rules").filter(|rules| game.rules.has_rules_tag() && tags::is_known(rules)) {
        Some(rules) if game.with_rules_tag(rules).is_err() => rules.to_owned(),
        _ => game
            .chosen_rules()
            .filter(|(key, _)| *key != "notation")
            .map(|(key, value)| format!("{key}={value}"))
            .collect::<Vec<_>>()
            .join(" "),
    }
}

/// The set-up, unless it is the game's usual start.
pub(super) fn start(record: &Record) -> Option<String> {
    match &record.start {
        Some(start) => (*start != start.game().start()).then(|| start.fen_in(Notation::Algebraic)),
        None => record.tag("FEN").map(str::to_owned),
    }
}

/// On one scale, with no result the same as `*`.
pub(super) fn result(record: &Record) -> &str {
    record.score.map(|score| score.spell(false)).or(record.result()).unwrap_or("*")
}

pub(super) fn unread(record: &Record) -> Option<String> {
    record.verbatim.as_ref().map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
}

// Equal digests mean that there is no difference. Unequal ones only mean that it is worth a look.

pub(super) fn of_record(record: &Record) -> u64 {
    let tags = record.tags.iter().filter(|tag| !is_setting(tag, record.game)).map(of_tag).fold(0, u64::wrapping_add);
    let comments = [&record.preamble, &record.closing].map(|comments| of_comments(comments.iter()));
    digest((
        tags,
        game(record),
        rules(record),
        start(record),
        result(record),
        unread(record),
        comments,
        of_line(&record.main, record.game),
    ))
}

pub(super) fn of_tag(tag: &Tag) -> u64 {
    digest((tag.name.to_ascii_lowercase(), &tag.value))
}

fn of_comments<'a>(comments: impl Iterator<Item = &'a Comment>) -> u64 {
    comments.flat_map(|comment| comment.text.split_whitespace()).fold(0, |before, word| digest((before, word)))
}

pub(super) fn of_line(line: &Line, game: Option<Game>) -> u64 {
    let mut hasher = DefaultHasher::new();
    (of_comments(introduction(line)), of_comments(line.after.iter()), setups(&line.setups, game)).hash(&mut hasher);
    line.moves.iter().for_each(|turn| (Key::of(turn, game), of_notes(turn, game)).hash(&mut hasher));
    hasher.finish()
}

pub(super) fn of_notes(turn: &Move, game: Option<Game>) -> u64 {
    if turn.notes().is_empty() {
        return 0;
    }
    let variations = turn.variations().iter().map(|line| of_line(line, game)).fold(0, u64::wrapping_add);
    digest((marks(turn), of_comments(comments(turn)), variations, setups(&turn.notes().setups, game)))
}
