//! Sentences between the moves, with no braces around them.
//!
//! A sentence keeps all that it holds, up to where play goes on. The move numbers say where that
//! is. Where they don't, the punctuation does.

use super::books::is_separator;
use super::count::{Count, slot};
use super::passage::{Candidate, Context, Gap, Kind, Passage, looks_like_move};
use crate::diagnostic::{Code, Span};
use crate::syntax::grammar::terminals::{blanks, skip_space};
use crate::syntax::parser::{Parser, Phase};
use crate::syntax::token::{Token, token};
use crate::syntax::{EventKind, Form, chars};

/// A sentence has a word among its first so many tokens.
const OPENING_TOKENS: usize = 6;

/// What the numbers so far say of the next turn.
#[derive(Clone, Copy)]
pub struct Due {
    pub slot: u64,
    /// Play may have started with a reply, so that the next turn may as well be the one after.
    pub is_unsure: bool,
}

impl Due {
    pub fn is_reply(self) -> bool {
        self.slot % 2 == 1
    }

    fn is_met_by(self, candidate: &Candidate) -> bool {
        slot_of(candidate) == Some(self.slot)
    }
}

fn slot_of(candidate: &Candidate) -> Option<u64> {
    candidate.number.map(|(number, _)| slot(number))
}

/// How little a candidate has to do with the words around it.
fn freedom(candidate: &Candidate) -> u8 {
    // The dot of a number before it may be a full stop.
    let dot = candidate.number.map_or(Gap::None, |_| Gap::Pause);
    candidate.before.max(dot) as u8 + candidate.after as u8
}

/// The likeliest to be the move that is due. Of equals it is the first.
fn likeliest<'a>(
    candidates: impl DoubleEndedIterator<Item = &'a Candidate>,
    due: Due,
) -> Option<&'a Candidate> {
    let turns = candidates.filter(|turn| !turn.is_result());
    turns.rev().max_by_key(|turn| {
        // What follows another move in a run is the answer to that.
        let is_move = turn.kind >= Kind::Pass && turn.place_in_run == 0;
        let is_plain = turn.number.is_none();
        let rank = (is_move, freedom(turn), turn.kind, is_plain);
        (due.is_met_by(turn), rank)
    })
}

/// Whether this move and another are both within a sentence, as in `19-23 instead of 18-23.`
fn has_rival(turn: &Candidate, all: &[Candidate]) -> bool {
    let is_within = |one: &Candidate| {
        let is_first = one.kind == Kind::Move && one.place_in_run == 0 && one.number.is_none();
        is_first && one.before == Gap::None && one.after < Gap::Free
    };
    is_within(turn) && all.iter().filter(|one| is_within(one)).count() > 1
}

/// Where play goes on if the candidate at `index` is played, and its number says how many moves
/// come before it.
fn counted_from(candidates: &[Candidate], index: usize, due: Due) -> Option<usize> {
    let (numbered, earlier) = (&candidates[index], &candidates[..index]);
    let missing = slot_of(numbered)?.checked_sub(due.slot)?;
    let mut moves = earlier.iter().filter(|turn| turn.kind >= Kind::Slip);
    let written = moves.clone().count() as u64;
    let first = match missing {
        0 => numbered,
        1 => match likeliest(earlier.iter(), due) {
            // With no reply, the numbered move is a fault, and the user says which was meant.
            Some(reply) if has_rival(reply, earlier) => numbered,
            Some(reply) if !due.is_unsure || reply.before == Gap::Free => reply,
            _ if due.is_unsure => return Some(numbered.start_with_number()),
            _ => return None,
        },
        _ if written == missing || missing == 2 && written > 2 => {
            let met = moves.clone().find(|turn| due.is_met_by(turn));
            met.or(moves.next())?
        }
        _ => return None,
    };
    // In `eyes square 23. 19-23` the number is the sentence's.
    let has_own_number = first.start == numbered.start
        || due.is_met_by(first)
        || first.before == Gap::Free && slot_of(first) == Some(due.slot & !1);
    Some(if has_own_number {
        first.start_with_number()
    } else {
        first.start
    })
}

/// Where play goes on, if a move number shows it. A number that stands alone counts before one
/// within a sentence.
fn by_numbers(candidates: &[Candidate], due: Due) -> Option<usize> {
    let last = candidates.len().checked_sub(1)?;
    let surest = candidates[last].stands_alone(due.slot).then_some(last);
    let mut order = surest.into_iter().chain(0..=last);
    order.find_map(|index| counted_from(candidates, index, due))
}

/// The first of a pair of moves whose number is behind the count, if play goes straight on from
/// them. It may be the number that is wrong, so they are not taken for words.
fn misnumbered_pair(candidates: &[Candidate], due: Due) -> Option<usize> {
    let is_behind = |turn: &Candidate| slot_of(turn).is_some_and(|slot| slot < due.slot);
    let pair = candidates.windows(2).find(|pair| {
        let is_open = pair[1].place_in_run == 1 && pair[1].after == Gap::Free;
        is_behind(&pair[0]) && pair[1].number.is_none() && pair[1].kind >= Kind::Slip && is_open
    })?;
    Some(pair[0].start_with_number())
}

/// Where play goes on if no number shows it, as after the last moves.
fn by_punctuation(candidates: &[Candidate], due: Option<Due>) -> Option<usize> {
    // A score in the paragraph above the next game's moves is a part of its heading.
    let next_game = candidates
        .last()
        .filter(|last| last.starts_line && slot_of(last) == Some(2));
    let is_of_heading = |score: &Candidate| {
        let shares_paragraph = next_game.is_some_and(|first| first.paragraph == score.paragraph);
        shares_paragraph && score.paragraph > 0 && !score.starts_line
    };
    let scores = candidates
        .iter()
        .filter(|found| found.is_result() && !is_of_heading(found));
    let result = scores
        .filter(|score| {
            let (before, after) = (score.before, score.after);
            before.max(after) == Gap::Free || before.min(after) == Gap::Pause
        })
        .rev()
        .max_by_key(|score| freedom(score))
        .map(|score| score.start);
    let count = candidates.partition_point(|turn| result.is_none_or(|end| turn.start < end));
    let turns = &candidates[..count];
    let turn = match due {
        Some(due) => uncounted_turn(turns, due),
        None => turns
            .iter()
            .find(|turn| turn.kind >= Kind::Slip || turn.number.is_some() || is_loose(turn))
            .map(Candidate::start_with_number),
    };
    turn.or(result)
}

/// Whether something that looks like a move is not plainly within a sentence.
fn is_loose(turn: &Candidate) -> bool {
    match turn.kind {
        Kind::Figure => freedom(turn) == 2 * Gap::Free as u8,
        kind => kind >= Kind::Pass && (turn.after == Gap::Free || freedom(turn) > Gap::Free as u8),
    }
}

/// The first turn to be played in a numbered game, where no number is due.
fn uncounted_turn(candidates: &[Candidate], due: Due) -> Option<usize> {
    let is_play = |(index, turn): &(usize, &Candidate)| {
        // In `eyes square 23. 19-23 *` the number is the sentence's.
        let is_last_reply = due.is_reply()
            && turn.before == Gap::None
            && turn.number.is_some_and(|(number, _)| !number.reply)
            && candidates[index + 1..]
                .iter()
                .all(|later| later.place_in_run == 0 || later.kind < Kind::Slip);
        let is_ahead = slot_of(turn).is_some_and(|slot| slot > due.slot);
        !turn.is_result() && turn.stands_alone(due.slot) || is_ahead && !is_last_reply
    };
    let numbered = candidates.iter().enumerate().find(is_play);
    let earlier = &candidates[..numbered.map_or(candidates.len(), |(index, _)| index)];
    // As in `better was 2... 13x24`.
    let is_quoted = |index: usize| {
        let first = &earlier[index - earlier[index].place_in_run];
        // Where the reply is due, the number may end a sentence, as in `square 2. 14x23`.
        let may_be_reply = |slot: u64| match first.after {
            Gap::None => false,
            Gap::Pause => slot + 1 < due.slot,
            Gap::Free => true,
        };
        let is_behind =
            |slot| slot < due.slot && !(due.is_reply() && slot % 2 == 0 && may_be_reply(slot));
        first.before < Gap::Free && slot_of(first).is_some_and(is_behind)
    };
    let plain = (0..earlier.len())
        .filter(|&index| !is_quoted(index))
        .map(|index| &earlier[index]);
    let turn = if due.is_reply() {
        let is_turn = |turn: &&Candidate| turn.kind == Kind::Move || is_loose(turn);
        likeliest(plain.filter(is_turn), due)
    } else {
        let loose = plain.clone().find(|turn| is_loose(turn));
        loose.and_then(|loose| {
            let mut moves = plain.filter(|turn| turn.kind == Kind::Move);
            moves.find(|turn| turn.start < loose.start).or(Some(loose))
        })
    };
    let numbered = numbered.map(|(_, turn)| turn.start_with_number());
    turn.map(|turn| turn.start).or(numbered)
}

/// A score that stands apart ends the game, if the move at `play` is only mentioned after it, as in
/// `0-2 White lost on time before 2. 38-32.` A game that goes on has more to show than that.
fn result_before_remark(candidates: &[Candidate], play: usize, due: Due) -> Option<usize> {
    let (earlier, later) = candidates.split_at(candidates.partition_point(|one| one.start < play));
    let stands_apart = |one: &&Candidate| {
        one.is_result() && one.after > Gap::None && one.before.max(one.after) == Gap::Free
    };
    let score = earlier.iter().rfind(stands_apart)?;
    let is_play = |one: &Candidate| match slot_of(one) {
        Some(slot) => slot >= due.slot && (one.starts_line || one.stands_alone(due.slot)),
        None => one.is_result() && one.after == Gap::Free && one.paragraph == score.paragraph,
    };

    (!later.iter().any(is_play)).then_some(score.start)
}

/// Where the words end and play goes on.
fn resumption(candidates: &[Candidate], due: Option<Due>) -> Option<usize> {
    let counted = due.and_then(|due| {
        let play = by_numbers(candidates, due)?;
        Some(result_before_remark(candidates, play, due).unwrap_or(play))
    });
    let found = counted.or_else(|| by_punctuation(candidates, due));
    let misnumbered = due.and_then(|due| misnumbered_pair(candidates, due));
    found.into_iter().chain(misnumbered).min()
}

/// The first letter of the next word on the line, if it is among so many tokens.
fn next_initial(mut rest: &[u8], tokens: usize, mut follows_figure: bool) -> Option<char> {
    for _ in 0..tokens {
        let (start, _) = blanks(rest).ok()?;
        if let [b'%', after @ ..] = start
            && follows_figure
        {
            rest = after;
            continue;
        }
        if chars::is_space(*start.first()?) || b"[{%".contains(&start[0]) {
            return None;
        }
        let found;
        (rest, found) = token(start, &mut Vec::new());
        let word = str::from_utf8(&start[..start.len() - rest.len()]).ok()?;
        match (found, word.chars().find(|letter| letter.is_alphabetic())) {
            (Token::Word, Some(initial)) => return Some(initial),
            // A capital alone may be a label.
            (Token::Stray, Some(initial)) if !initial.is_uppercase() => return Some(initial),
            (Token::Number(_), _) => return None,
            _ => follows_figure = matches!(found, Token::Digits(_)),
        }
    }
    None
}

impl Parser<'_, '_> {
    /// `None` unless the line has a number for each pair of moves.
    pub fn due_after(&self, events: usize) -> Option<Due> {
        let events = &self.own_events()[..events];
        let count = Count::after(events).filter(|count| count.slot % 2 + count.turns <= 2)?;
        let is_first = || Count::after(&events[..count.index]).is_none();
        let is_lone = count.slot.is_multiple_of(2) && count.turns == 1;
        Some(Due {
            slot: count.due(),
            is_unsure: is_lone && is_first() && self.may_start_with_reply(),
        })
    }

    pub fn context(&self, due: Option<Due>, before: Gap) -> Context {
        Context {
            due: due.map_or(0, |due| due.slot),
            last_number: self.last_number,
            has_no_marks: self.has_no_marks == Some(true),
            before,
        }
    }

    /// Whether the words at `rest` lead to a numbered move that is due.
    pub fn game_goes_on(&self, rest: &[u8]) -> bool {
        self.due_after(self.own_events().len()).is_some_and(|due| {
            let start = self.text.len() - rest.len();
            let passage = Passage::at(self.text, start, self.context(Some(due), Gap::None));
            by_numbers(&passage.candidates, due).is_some()
        })
    }

    /// Whether a sentence may start with this token, which has just been read.
    pub fn may_open_sentence(&self, token: Token, span: Span) -> bool {
        if self.phase != Phase::Moves || !self.open.is_empty() {
            return false;
        }
        let text = span.of(self.text);
        let initial = |tokens| next_initial(self.rest, tokens, matches!(token, Token::Digits(_)));
        let word_follows = || initial(OPENING_TOKENS).is_some();
        match token {
            Token::Word => true,
            Token::Stray if !text.is_ascii() && text.starts_with(char::is_alphabetic) => true,
            Token::Stray => text != "+" && !is_separator(text) && word_follows(),
            Token::Result(_) => word_follows(),
            Token::Digits(_) | Token::DigitsAndSlip(_) | Token::Mistyped => {
                // Anything longer than the figure of `20 minutes` may be a slip, unless the numbers
                // have no room for it.
                let counts =
                    text.len() <= 3 && initial(1).is_some_and(|first| !first.is_uppercase());
                !looks_like_move(text)
                    && !self.follows_number()
                    && word_follows()
                    && (counts || self.follows_stray() || self.game_goes_on(self.rest))
            }
            Token::Move(leg) if leg.spelling.form != Form::Pass => false,
            Token::Move(_) | Token::Placeholder | Token::Dots => {
                !is_separator(text) && !self.follows_number() && word_follows()
            }
            _ => false,
        }
    }

    /// Reads the sentence that starts at `first`. False if play goes on right there.
    #[cold]
    pub fn sentence(&mut self, first: Span) -> bool {
        let first = self.take_back_subject(first).unwrap_or(first);
        let events = self.own_events();
        let last = events.last().copied();
        // A number that no move follows is a part of the sentence.
        let number = last.filter(|_| self.follows_number());
        let earlier = number.and_then(|_| self.due_after(events.len() - 1));
        let due = earlier.or_else(|| self.due_after(events.len()));
        let before = if self.follows_stray() {
            Gap::Pause
        } else {
            Gap::Free
        };
        let start = first.start as usize;
        let passage = Passage::at(self.text, start, self.context(due, before));
        let play = resumption(&passage.candidates, due);
        let end = play.map_or(passage.words_end, |play| play.min(passage.words_end));
        let is_space = |last| u8::try_from(chars::plain(last)).is_ok_and(chars::is_space);
        let words = self.text[start..end].trim_end_matches(is_space);
        let is_lone_sign = words.len() <= first.len() && !words.contains(char::is_alphanumeric);
        if is_lone_sign {
            return false;
        }
        let mut span = Span::new(start, start + words.len());
        self.go_to(span.end as usize);
        if let Some(number) = number
            && !self.turn_follows()
        {
            self.take_back(1);
            span = number.span.to(span);
        }
        let is_glued = self.is_glued_to_move(span);
        self.stray(
            span,
            if is_glued {
                Code::GluedText
            } else {
                Code::StrayText
            },
        );
        let mut quoted = passage.candidates.iter().filter(|turn| turn.start < end);
        if quoted.any(|turn| turn.kind >= Kind::Slip) {
            self.note_quoted_moves();
        }
        true
    }

    /// Takes back the move of `13x24 was better`, if the numbers on both sides leave no room for
    /// it. Returns where it stands, with any number.
    fn take_back_subject(&mut self, word: Span) -> Option<Span> {
        let events = self.own_events();
        let mut recent = (0..events.len()).rev().take(2);
        let turn = recent.find(|&index| events[index].kind != EventKind::Strength)?;
        let goes_on = !word.of(self.text).starts_with(char::is_uppercase);
        if !(goes_on && matches!(events[turn].kind, EventKind::Move { .. })) {
            return None;
        }
        let number = turn
            .checked_sub(1)
            .filter(|&index| matches!(events[index].kind, EventKind::Number { .. }));
        let first = number.unwrap_or(turn);
        let (due, span) = (self.due_after(first)?, events[first].span);
        let is_spare = match Count::after(&events[..turn])? {
            own if number.is_some() => own.slot < due.slot,
            _ => !due.is_reply(),
        };
        if !is_spare {
            return None;
        }
        let context = self.context(Some(due), Gap::Free);
        let candidates = Passage::at(self.text, span.start as usize, context).candidates;
        let play = by_numbers(&candidates, due)?;
        let is_words =
            play > word.start as usize && resumption(&candidates, Some(due)) == Some(play);
        let count = events.len() - first;
        is_words.then(|| self.take_back(count))?;
        Some(span)
    }

    pub fn follows_stray(&self) -> bool {
        let last = self.own_events().last();
        last.is_some_and(|last| last.kind == EventKind::Stray)
    }

    fn take_back(&mut self, events: usize) {
        self.out.events.truncate(self.out.events.len() - events);
        self.last_number = Count::after(self.own_events()).map_or(0, Count::number);
    }

    /// Whether the last number may still get its move.
    fn turn_follows(&self) -> bool {
        let next = skip_space(self.rest);
        !next.is_empty()
            && !matches!(
                token(next, &mut Vec::new()).1,
                Token::Number(_) | Token::Result(_) | Token::Star | Token::Tag(_)
            )
    }
}
