//! What a record says, apart from how it is spelled, in a few bytes.

use crate::check::Ending;
use crate::diagnostic::Code;
use crate::document::read::CheckedRecord;
use crate::games::{GAME_TAG, GAME_TYPE_TAG, Game, OptionsIn, RULES_TAG};
use crate::record::{Comment, Line, Record, Tag};
use crate::syntax::{self, ParsedRecord, Score};
use std::hash::{DefaultHasher, Hash, Hasher};

/// A hash of each thing that writing a record must not change.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Digest {
    /// No tag names the game, so that another file may lead to another guess.
    is_guessed: bool,
    is_valid: bool,
    game: u32,
    result: u32,
    moves: u32,
    tags: u32,
    words: u32,
}

/// The way in which two records differ.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Difference {
    #[error("would be missing")]
    Missing,
    #[error("would appear out of nothing")]
    Added,
    #[error("would be too large for kifu to read back")]
    TooLarge,
    #[error("would get another verdict")]
    Verdict,
    #[error(
        "has no tag that names its game, and would be taken for another game; `--game` names it"
    )]
    Guess,
    #[error("would be of another game")]
    Game,
    #[error("would have another result")]
    Result,
    #[error("would have other moves or marks")]
    Moves,
    #[error("would have other tags")]
    Tags,
    #[error("would have other words in its comments")]
    Words,
}

/// A record as a refusal names it.
pub fn name_record(number: usize, title: Option<&str>) -> String {
    match title {
        Some(title) => format!("record {number} ({title})"),
        None => format!("record {number}"),
    }
}

fn hash_of(value: impl Hash) -> u32 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish() as u32
}

impl Digest {
    pub const BYTES: usize = 22;

    pub fn of(record: &Record) -> Digest {
        // A record beyond a limit is passed on unread.
        if record
            .diagnostics
            .iter()
            .any(|fault| fault.code == Code::Limit)
        {
            return Digest::default();
        }
        if let Some(mut written) = record.with_old_text_as_comments() {
            written.recheck();
            return Digest::of(&written);
        }
        // With no tag, move or set-up to tell the game, any guess is as good as another.
        let has_no_game =
            record.is_game_guessed() && record.main.moves.is_empty() && record.tag("FEN").is_none();
        let mut moves = DefaultHasher::new();
        if !has_no_game {
            record.start.hash(&mut moves);
        }
        hash_moves(&record.main, &mut moves);
        let mut words = Words::default();
        each_text(record, &mut |text| words.add(text));
        Digest {
            is_guessed: record.is_game_guessed(),
            is_valid: record.is_valid(),
            game: if has_no_game {
                0
            } else {
                hash_of(record.game.map(Game::in_usual_notation))
            },
            result: hash_of(crate::compare::plain_result(record)),
            moves: moves.finish() as u32,
            tags: hash_tags(record),
            words: words.0,
        }
    }

    /// The digest of a record as it was read. Its words are taken from the text, so that the guard
    /// notices if the tree has lost some.
    pub fn of_checked(checked: CheckedRecord) -> (Digest, Record) {
        let mut words = Words::default();
        each_text_in(checked.parsed, &mut |text| words.add(text));
        if let Some(terminator) = checked.verdict.ending.overruled {
            words.add(Comment::on_overruled_terminator(terminator.of(checked.parsed.text)).text());
        }
        let is_text = !checked.batch.file.is_json() && !checked.parsed.broken;
        let record = checked.into_tree();
        let mut digest = Digest::of(&record);
        if is_text && digest != Digest::default() {
            digest.words = words.0;
        }
        (digest, record)
    }

    /// The digest of a mended record, unless more than its moves and set-ups were changed.
    pub fn of_mended(old: &Record, new: &Record) -> Result<Digest, Difference> {
        let (digest, old_digest) = (Digest::of(new), Digest::of(old));
        let mut kept = prose(new).into_iter();
        if digest.tags != old_digest.tags && !is_only_recounted(old, new) {
            Err(Difference::Tags)
        } else if !prose(old)
            .into_iter()
            .all(|word| kept.any(|other| other == word))
        {
            Err(Difference::Words)
        } else {
            Ok(digest)
        }
    }

    /// Counts the words of a text that is added to the record.
    pub fn add_words(&mut self, text: &str) {
        let mut sum = Words(self.words);
        sum.add(text);
        self.words = sum.0;
    }

    /// Leaves out the words of a text that is taken from the record.
    pub fn remove_words(&mut self, text: &str) {
        let mut removed = Words::default();
        removed.add(text);
        self.words = self.words.wrapping_sub(removed.0);
    }

    /// How a record that was read back differs from this one, which was meant.
    pub fn difference(self, found: Digest) -> Option<Difference> {
        let is_other_guess = self.game != found.game && self.is_guessed && found.is_guessed;
        let is_past_a_limit = found == Digest::default() && self != found;
        let checks = [
            (is_past_a_limit, Difference::TooLarge),
            (self.tags != found.tags, Difference::Tags),
            (self.words != found.words, Difference::Words),
            (is_other_guess, Difference::Guess),
            (self.game != found.game, Difference::Game),
            (self.is_valid != found.is_valid, Difference::Verdict),
            (self.moves != found.moves, Difference::Moves),
            (self.result != found.result, Difference::Result),
        ];
        checks
            .into_iter()
            .find(|(differs, _)| *differs)
            .map(|(_, difference)| difference)
    }

    pub fn is_valid(self) -> bool {
        self.is_valid
    }

    pub fn to_bytes(self) -> [u8; Digest::BYTES] {
        let mut bytes = [0; Digest::BYTES];
        let (digests, flags) = bytes.as_chunks_mut::<4>();
        digests.copy_from_slice(
            &[self.game, self.result, self.moves, self.tags, self.words].map(u32::to_le_bytes),
        );
        flags.copy_from_slice(&[self.is_guessed.into(), self.is_valid.into()]);
        bytes
    }

    pub fn from_bytes(bytes: [u8; Digest::BYTES]) -> Digest {
        let (digests, flags) = bytes.as_chunks::<4>();
        let [game, result, moves, tags, words] =
            std::array::from_fn(|index| u32::from_le_bytes(digests[index]));
        Digest {
            is_guessed: flags[0] != 0,
            is_valid: flags[1] != 0,
            game,
            result,
            moves,
            tags,
            words,
        }
    }
}

/// The tags, less those whose meaning is compared in their place: the game, its rules, the start
/// and the result.
fn hash_tags(record: &Record) -> u32 {
    let is_respelled = |tag: &Tag| {
        let is_standard_result = Score::parse(&tag.value).is_some() || Ending::is_open(&tag.value);
        let has_rules_tag = record
            .game
            .is_some_and(|game| game.options_in() == OptionsIn::RulesTag);
        tag.game().is_some()
            || tag.is(GAME_TYPE_TAG) && Ending::is_open(&tag.value)
            || tag.is(GAME_TAG) && Ending::is_open(&tag.value)
            || tag.is("Result") && is_standard_result
            || tag.is(RULES_TAG) && has_rules_tag
            || tag.is("FEN")
    };
    let mut hasher = DefaultHasher::new();
    for tag in record.tags.iter().filter(|tag| !is_respelled(tag)) {
        // Names are respelled to suit the grammar, and a value can't hold a line break.
        let name = tag.written_name();
        let letters = name.bytes().filter(u8::is_ascii_alphanumeric);
        for letter in letters {
            hasher.write_u8(letter.to_ascii_lowercase());
        }
        for word in tag.value.split_whitespace() {
            word.hash(&mut hasher);
        }
    }
    hasher.finish() as u32
}

/// Whether the tags differ only in a `PlyCount` that agrees with the new moves.
fn is_only_recounted(old: &Record, new: &Record) -> bool {
    let mut recounted = old.clone();
    let Some(tag) = recounted.tags.iter_mut().find(|tag| tag.is("PlyCount")) else {
        return false;
    };
    tag.value = new.main.moves.len().to_string().into();
    hash_tags(&recounted) == hash_tags(new)
}

fn hash_moves(line: &Line, hasher: &mut DefaultHasher) {
    (line.setups.len(), line.moves.len()).hash(hasher);
    for turn in &line.moves {
        match turn.play() {
            Some(play) => (play.path.first(), turn.position()).hash(hasher),
            None if is_mistyped(&turn.text) || turn.text == syntax::UNKNOWN_MOVE => {}
            None => {
                for character in turn.text.chars().filter(char::is_ascii_alphanumeric) {
                    character.hash(hasher);
                }
            }
        }
        let Some(notes) = turn.notes.as_ref().filter(|notes| !notes.is_empty()) else {
            continue;
        };
        for nag in &notes.nags {
            nag.hash(hasher);
        }
        for _ in &notes.setups {
            "set-up".hash(hasher);
        }
        for variation in &notes.variations {
            hash_moves(variation, hasher);
        }
    }
}

fn is_mistyped(text: &str) -> bool {
    !syntax::is_move(text)
}

/// The sum of the digests of some words, which is the same in whatever order they come.
#[derive(Default)]
struct Words(u32);

impl Words {
    fn add(&mut self, text: &str) {
        self.0 = words(text).map(hash_of).fold(self.0, u32::wrapping_add);
    }
}

/// Brackets part words too, since a command may be set off from its neighbours.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| character.is_whitespace() || "[]{}".contains(character))
        // A mark that has no glyph may be written as a comment.
        .filter(|word| !word.trim_matches(['!', '?']).is_empty())
        // A terminator may be added after text that is left open.
        .filter(|word| *word != "*")
        // An unknown move has one spelling.
        .filter(|word| !syntax::is_blank_move(word))
}

/// The digests of the words that can't be a mistyped move, in sorted order.
fn prose(record: &Record) -> Vec<u32> {
    let mut digests = Vec::new();
    each_text(record, &mut |text| {
        digests.extend(
            words(text)
                .filter(|word| word.chars().all(char::is_alphabetic) && word.len() > 2)
                .map(hash_of),
        );
    });
    digests.sort_unstable();
    digests
}

/// Visits the comments, and the moves that are so mistyped that they may be written as comments.
fn each_text(record: &Record, visit: &mut impl FnMut(&str)) {
    if let Some(text) = &record.verbatim {
        // Part of it is unread, so that every word of it counts.
        return visit(text);
    }
    for comment in record.preamble.iter().chain(&record.closing) {
        visit(comment.text());
    }
    each_text_of_line(&record.main, visit);
}

fn each_text_of_line(line: &Line, visit: &mut impl FnMut(&str)) {
    let after_setups = line.setups.iter().flat_map(|setup| &setup.comments);
    for comment in line.comments.iter().chain(after_setups).chain(&line.after) {
        visit(comment.text());
    }
    for turn in &line.moves {
        if turn.played.is_none() && is_mistyped(&turn.text) {
            visit(&turn.text);
        }
        let Some(notes) = &turn.notes else { continue };
        let after_setups = notes.setups.iter().flat_map(|setup| &setup.comments);
        for comment in notes
            .before
            .iter()
            .chain(&notes.comments)
            .chain(after_setups)
        {
            visit(comment.text());
        }
        for variation in &notes.variations {
            each_text_of_line(variation, visit);
        }
    }
}

/// As [`each_text`], but from the events of the text.
fn each_text_in(parsed: ParsedRecord, visit: &mut impl FnMut(&str)) {
    for &event in parsed.events {
        if event.kind.is_remark() {
            visit(parsed.remark_text(event));
        } else if event.kind == syntax::EventKind::Mistyped
            && is_mistyped(event.span.of(parsed.text))
        {
            visit(event.span.of(parsed.text));
        }
    }
}
