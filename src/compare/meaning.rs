//! What a record says, apart from how it is spelled, wrapped and ordered.

use super::key::{Key, digest};
use crate::diagnostic::words::single_spaced;
use crate::games::{GAME_TAG, GAME_TYPE_TAG, Game, Notation, OptionsIn, RULES_TAG, spell_rules};
use crate::record::{Comment, Line, Move, Record, Setup, Tag, tags};
use crate::syntax::command;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// What stands between two paragraphs. Any other space in a comment is only wrapping.
pub(super) const PARAGRAPH_BREAK: &str = "\n\n";

pub(super) fn is_paragraph_break(space: &str) -> bool {
    space.matches('\n').nth(1).is_some()
}

/// Gathers words one space apart, and paragraphs a blank line apart.
#[derive(Default)]
struct Prose {
    text: String,
    is_break_due: bool,
}

impl Prose {
    fn add(&mut self, mut text: &str) {
        loop {
            let rest = text.trim_start();
            self.is_break_due |= is_paragraph_break(&text[..text.len() - rest.len()]);
            if rest.is_empty() {
                return;
            }
            let space = if std::mem::take(&mut self.is_break_due) {
                PARAGRAPH_BREAK
            } else {
                " "
            };
            let word;
            (word, text) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
            self.text
                .extend([if self.text.is_empty() { "" } else { space }, word]);
        }
    }

    /// Among `%` comments, an empty one is the blank line.
    fn start(&mut self, comment: &Comment) {
        self.is_break_due |= comment.is_line && comment.text.is_empty();
    }
}

/// The words and paragraphs of some comments, without their commands.
pub(super) fn words<'a>(comments: impl IntoIterator<Item = &'a Comment>) -> String {
    let mut prose = Prose::default();
    for comment in comments {
        prose.start(comment);
        let mut from = 0;
        for command in command::commands(&comment.text) {
            prose.add(&comment.text[from..command.range.start]);
            from = command.range.end;
        }
        prose.add(&comment.text[from..]);
    }
    prose.text
}

/// All that a comment says, however it is wrapped.
pub(super) fn wording(comment: &Comment) -> String {
    whole_wording([comment])
}

pub(super) fn whole_wording<'a>(comments: impl IntoIterator<Item = &'a Comment>) -> String {
    let mut prose = Prose::default();
    for comment in comments {
        prose.start(comment);
        prose.add(&comment.text);
    }
    prose.text
}

pub(super) fn commands<'a>(
    comments: impl IntoIterator<Item = &'a Comment>,
) -> BTreeMap<&'a str, Vec<String>> {
    let mut commands = BTreeMap::<_, Vec<_>>::new();
    for (name, value) in comments.into_iter().flat_map(Comment::commands) {
        commands.entry(name).or_default().push(single_spaced(value));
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
    notes
        .before
        .iter()
        .chain(&notes.comments)
        .chain(notes.setups.iter().flat_map(|setup| &setup.comments))
}

pub(super) fn introduction(line: &Line) -> impl Iterator<Item = &Comment> + Clone {
    line.comments
        .iter()
        .chain(line.setups.iter().flat_map(|setup| &setup.comments))
}

pub(super) fn position(fen: &str, game: Option<Game>) -> String {
    game.and_then(|game| game.position(fen).ok())
        .map_or(fen.to_owned(), |position| {
            position.fen_in(Notation::Algebraic)
        })
}

pub(super) fn setups(setups: &[Setup], game: Option<Game>) -> Vec<String> {
    let meaning = |setup: &Setup| match crate::syntax::null_move(&setup.fen) {
        Some(side) => format!("{side}::"),
        None => position(&setup.fen, game),
    };
    setups.iter().map(meaning).collect()
}

/// Whether the tag gives the game, the rules, the start or the result, which are compared as such.
pub(super) fn is_setting(tag: &Tag, game: Option<Game>) -> bool {
    match tag.name.as_str() {
        "FEN" | "Result" | GAME_TYPE_TAG => true,
        GAME_TAG => tag.game().is_some(),
        RULES_TAG => game.is_some_and(|game| game.options_in() == OptionsIn::RulesTag),
        _ => false,
    }
}

/// The tags that give no setting, by their names in lower case, each with its name as written and
/// its values in order. A setting comes from the first tag of its name, so any repetition is among
/// these.
pub(super) fn plain_tags(record: &Record) -> BTreeMap<String, (&str, Vec<Cow<'_, str>>)> {
    let mut tags = BTreeMap::<_, (_, Vec<_>)>::new();
    for (tag, value) in plain_values(record) {
        tags.entry(tag.name.as_str().to_lowercase())
            .or_insert((tag.name.as_str(), Vec::new()))
            .1
            .push(value);
    }
    tags
}

pub(super) fn plain_values(record: &Record) -> impl Iterator<Item = (&Tag, Cow<'_, str>)> {
    let mut settings = Vec::new();
    record.tags.iter().filter_map(move |tag| {
        if is_setting(tag, record.game) && !settings.contains(&&tag.name) {
            settings.push(&tag.name);
            // `2-0 (time)` says more than the result.
            return record
                .result_in_words()
                .filter(|_| tag.is("Result"))
                .map(|words| (tag, words.into()));
        }
        let tidied = if tag.is("FEN") {
            record.game.and_then(|game| game.position(&tag.value).ok())
        } else {
            None
        };
        Some((
            tag,
            tidied.map_or(tag.value.as_str().into(), |position| position.fen().into()),
        ))
    })
}

pub(super) fn game(record: &Record) -> &str {
    record
        .game
        .map(Game::name)
        .or(record.tag(GAME_TYPE_TAG))
        .unwrap_or_default()
}

/// The same moves may be taken for different games in different files. This reads each record whose
/// game was guessed as the game that has the best claim.
pub(super) fn agree_on_game<'a>(records: impl IntoIterator<Item = &'a mut Record>) {
    let records: Vec<_> = records.into_iter().collect();
    let best = records
        .iter()
        .max_by_key(|record| (!record.is_game_guessed(), record.plies))
        .and_then(|record| record.game);
    for record in records
        .into_iter()
        .filter(|record| record.is_game_guessed() && best.is_some() && record.game != best)
    {
        record.game = best;
        record.recheck();
    }
}

pub(super) fn rules(record: &Record) -> String {
    let Some(game) = record.game else {
        return String::new();
    };
    match record
        .tag(RULES_TAG)
        .filter(|rules| game.options_in() == OptionsIn::RulesTag && tags::is_known(rules))
    {
        Some(rules) if game.with_rules_tag(rules).is_err() => rules.to_owned(),
        _ => spell_rules(game.chosen_rules().filter(|(key, _)| *key != "notation")),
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
pub(crate) fn result(record: &Record) -> &str {
    record
        .score
        .map(|score| score.spell(false))
        .or(record.result())
        .unwrap_or("*")
}

pub(super) fn unread(record: &Record) -> Option<String> {
    record.verbatim.as_deref().map(single_spaced)
}

// Equal digests mean that there is no difference. Unequal ones only mean that it is worth a look.

pub(crate) fn of_record(record: &Record) -> u64 {
    let mut tags: Vec<_> = plain_values(record)
        .map(|(tag, value)| (digest(tag.name.to_ascii_lowercase()), digest(value)))
        .collect();
    // The values of one name keep their order, since readers take the first or the last.
    tags.sort_by_key(|(name, _)| *name);
    digest((
        tags,
        game(record),
        rules(record),
        start(record),
        result(record),
        unread(record),
        of_movetext(record),
    ))
}

/// The moves, and all the comments among them and around them.
pub(super) fn of_movetext(record: &Record) -> u64 {
    let comments = [&record.preamble, &record.closing].map(|comments| of_comments(comments.iter()));
    digest((comments, of_line(&record.main, record.game)))
}

pub(super) fn of_tag(tag: &Tag) -> u64 {
    digest((tag.name.to_ascii_lowercase(), &tag.value))
}

fn of_comments<'a>(comments: impl Iterator<Item = &'a Comment>) -> u64 {
    digest(whole_wording(comments))
}

pub(super) fn of_line(line: &Line, game: Option<Game>) -> u64 {
    of_line_with(line, game, of_notes)
}

/// Leaves out the variations within the line, so it costs no more than the line's own moves.
pub(super) fn of_line_alone(line: &Line, game: Option<Game>) -> u64 {
    of_line_with(line, game, |turn, game| {
        of_notes_with(turn, game, turn.variations().len() as u64)
    })
}

fn of_line_with(
    line: &Line,
    game: Option<Game>,
    of_notes: impl Fn(&Move, Option<Game>) -> u64,
) -> u64 {
    let mut hasher = DefaultHasher::new();
    (
        of_comments(introduction(line)),
        of_comments(line.after.iter()),
        setups(&line.setups, game),
    )
        .hash(&mut hasher);
    for turn in &line.moves {
        (Key::of(turn, game), of_notes(turn, game)).hash(&mut hasher);
    }
    hasher.finish()
}

pub(super) fn of_notes(turn: &Move, game: Option<Game>) -> u64 {
    of_notes_with(
        turn,
        game,
        turn.variations()
            .iter()
            .map(|line| of_line(line, game))
            .fold(0, u64::wrapping_add),
    )
}

fn of_notes_with(turn: &Move, game: Option<Game>, variations: u64) -> u64 {
    let notes = turn.notes();
    if notes.is_empty() {
        return 0;
    }
    digest((
        notes.number,
        marks(turn),
        of_comments(comments(turn)),
        variations,
        setups(&notes.setups, game),
    ))
}
