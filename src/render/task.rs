//! What makes a record a problem, and what it asks of the solver.

use super::captions::state_of_play;
use crate::diagnostic::words::single_spaced;
use crate::games::{Position, Side};
use crate::record::{Comment, Record, Setup};
use crate::syntax::{Score, TagRole, is_move};

/// The most characters in a sentence that is plainly a task.
const LONGEST_TASK: usize = 120;
/// The most characters in any other comment that goes with a diagram. A longer one is commentary.
const LONGEST_REMARK: usize = 70;

/// The words that go with a problem's position.
#[derive(Clone, Debug)]
pub(super) struct Task {
    /// Such as `White to play and win`. It always says whose turn it is.
    pub text: String,
    /// The part of it that was taken from a comment.
    pub quote: Option<String>,
}

impl Task {
    /// For the position that a record's moves start from. Its first comment and its result speak
    /// of that position, unless the record is a game.
    pub fn of_setup(record: &Record, position: &Position) -> Task {
        if is_game(record) {
            return Task::new(position, None, None);
        }
        let quote =
            first_comment(record).and_then(|words| quote_from(&words, position.side_to_move()));
        Task::new(position, quote, by_result(record, position))
    }

    /// For a position in the course of play. `mark` holds its `[%match]`. The other comments there
    /// are about the last move, and may give the answer away, so only a plain task is taken from them.
    pub fn at_mark<'a>(
        position: &Position,
        mark: &Comment,
        mut others: impl Iterator<Item = &'a Comment>,
    ) -> Task {
        let mover = position.side_to_move();
        let own = quote_from(&mark.words(), mover);
        let quote = own.or_else(|| others.find_map(|comment| task_in(&comment.words(), mover)));
        Task::new(position, quote, None)
    }

    fn new(position: &Position, quote: Option<String>, by_result: Option<String>) -> Task {
        let own = by_result.unwrap_or_else(|| state_of_play(position));
        let text = match &quote {
            Some(quote) if gives_turn_to(position.side_to_move(), quote) => quote.clone(),
            Some(quote) => format!("{own}. {quote}"),
            None => own,
        };
        Task { text, quote }
    }
}

/// The position that a record's moves start from, unless that is its game's usual start.
pub(super) fn setup_of(record: &Record) -> Option<Position> {
    let position = record.main_line().position_before(0, record.start())?;
    (!is_usual_start(&position)).then_some(position)
}

/// Why nobody could be asked to solve the position that a record's moves start from.
pub(super) fn flaw_of_setup(record: &Record) -> Option<String> {
    let has_setup = record.tag("FEN").is_some() || !record.main_line().setups().is_empty();
    let start = record.main_line().position_before(0, record.start());
    let is_set_up = start.map_or(has_setup, |start| !is_usual_start(&start));
    crate::analysis::flaw(record).filter(|_| is_set_up)
}

/// Whether the moves are a game that was played, and not the solution of a problem. A game may
/// start from a set-up too, such as a balloted opening.
pub(super) fn is_game(record: &Record) -> bool {
    const LONGEST_SOLUTION: usize = 60;
    const SHORTEST_GAME: usize = 13;
    let Some(setup) = setup_of(record) else {
        return true;
    };
    let sides = [Side::White, Side::Black];
    let is_opening = 4 * setup.pieces().count() >= 3 * setup.game().start().pieces().count();
    let has_players = sides.map(|side| record.tag_for(TagRole::of_player(side)).is_some());
    let plies = record.main_line().moves().len();
    let looks_played = plies > LONGEST_SOLUTION
        || plies >= SHORTEST_GAME && is_opening && has_players == [true; 2];
    looks_played
        && first_comment(record).is_none_or(|words| task_in(&words, setup.side_to_move()).is_none())
}

/// Whether some word of a text is a move of any game.
pub(super) fn names_a_move(words: &str) -> bool {
    let is_in_move = |sign: char| sign.is_alphanumeric() || "-–:×".contains(sign);
    let candidates = words.split(|sign| !is_in_move(sign));
    candidates
        .map(|word| word.trim_matches(|sign: char| !sign.is_alphanumeric()))
        .any(|word| {
            word.contains(|sign: char| sign.is_ascii_digit())
                && word.contains(|sign: char| !sign.is_ascii_digit())
                && is_move(word)
        })
}

fn is_usual_start(position: &Position) -> bool {
    position.key() == position.game().start().key()
}

/// The words of the first comment between the tags and the first move.
fn first_comment(record: &Record) -> Option<String> {
    let line = record.main_line();
    let after_setups = line.setups().iter().flat_map(Setup::comments);
    let after_number = line
        .moves()
        .iter()
        .take(1)
        .flat_map(|it| &it.notes().before);
    let comments = line
        .comments()
        .iter()
        .chain(after_setups)
        .chain(after_number);
    comments.map(Comment::words).find(|words| !words.is_empty())
}

fn by_result(record: &Record, position: &Position) -> Option<String> {
    let mover = position.side_to_move();
    Some(match record.winner() {
        Some(winner) if winner == mover => format!("{mover} to play and win"),
        Some(winner) => format!("{mover} to play, {winner} wins"),
        None if record.score() == Some(Score::Draw) => format!("{mover} to play and draw"),
        None => return None,
    })
}

/// The part of a comment on a problem that goes with its diagram: a task, a question, or all of
/// it if it is short, since that may be a task in any words or language.
fn quote_from(words: &str, mover: Side) -> Option<String> {
    let words = single_spaced(words);
    let is_question = |sentence: &&str| sentence.ends_with('?') && fits(sentence, LONGEST_TASK);
    let is_remark = !words.is_empty() && fits(&words, LONGEST_REMARK);
    let quote = task_in(&words, mover)
        .or_else(|| is_remark.then(|| words.clone()))
        .or_else(|| sentences(&words).find(is_question).map(str::to_owned))?;
    let has_wrong_side = sentences(&quote).any(|it| gives_turn_to(mover.opponent(), it));
    (!has_wrong_side).then_some(quote)
}

/// The first sentence that is plainly a task for this side, unless it names a move.
fn task_in(words: &str, mover: Side) -> Option<String> {
    let is_task = |sentence: &&str| {
        (sentence.starts_with("Find ") || gives_turn_to(mover, sentence))
            && fits(sentence, LONGEST_TASK)
    };
    let words = single_spaced(words);
    sentences(&words).find(is_task).map(str::to_owned)
}

/// The sentences of single-spaced words. The full stop after an initial ends none.
fn sentences(words: &str) -> impl Iterator<Item = &str> {
    let ends_sentence = |&at: &usize| {
        let mut back = words[..at].chars().rev();
        match (back.next(), back.next(), back.next()) {
            (Some('.'), Some(letter), before) if letter.is_uppercase() => {
                before.is_some_and(char::is_alphanumeric)
            }
            (last, ..) => matches!(last, Some('.' | '!' | '?')),
        }
    };
    let spaces = words.match_indices(' ').map(|(at, _)| at);
    let mut from = 0;
    let ends = spaces.filter(ends_sentence).chain([words.len()]);
    ends.map(move |end| words[std::mem::replace(&mut from, end)..end].trim_start())
}

fn fits(words: &str, longest: usize) -> bool {
    words.chars().count() <= longest && !names_a_move(words)
}

/// Whether a sentence starts by saying that it is this side's turn.
fn gives_turn_to(side: Side, sentence: &str) -> bool {
    let (sentence, side) = (sentence.to_lowercase(), side.to_string().to_lowercase());
    let verbs = [" to play", " to move", " plays and", " moves and"];
    let rest = sentence.strip_prefix(&side);
    rest.is_some_and(|rest| verbs.iter().any(|verb| rest.starts_with(verb)))
}
