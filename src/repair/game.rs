//! Telling the game where no record is legal in any. A slip stops the right game as early as the
//! wrong ones, so the games are compared by how far each gets once that slip is undone.

use super::advice::recorded_moves;
use super::search::Search;
use crate::check::{Evidence, Guess, Header, Overrides, probe};
use crate::games::{Engine, Game, Notation, with_engine};
use crate::syntax::ParsedRecord;
use std::cell::Cell;

const MOST_RECORDS: usize = 3;
const MOST_PLIES: usize = 200;
const BUDGET: usize = 60_000;
/// How many more plies another game must allow. A few may be legal by chance.
const MARGIN: usize = 4;

pub fn guess_game(evidence: &Evidence, overrides: &Overrides) -> Guess {
    let guess = evidence.guess(overrides);
    if evidence
        .untagged()
        .iter()
        .any(|&header| probe(header, guess.game, overrides).legal)
    {
        return guess;
    }
    let witnesses = &evidence.untagged()[..evidence.untagged().len().min(MOST_RECORDS)];
    let left = |game: Game| {
        witnesses
            .iter()
            .map(|&header| plies_left(header, game, overrides))
            .sum::<usize>()
    };
    let to_beat = left(guess.game);
    let rivals = evidence
        .fitting_games()
        .filter(|&game| to_beat >= MARGIN && game != guess.game);
    match rivals
        .map(|game| (left(game), game))
        .min_by_key(|(left, _)| *left)
    {
        Some((left, game)) if left + MARGIN <= to_beat => Guess { game, ..guess },
        _ => guess,
    }
}

fn plies_left(header: Header, game: Game, overrides: &Overrides) -> usize {
    header.start_as(game, overrides).map_or(
        MOST_PLIES,
        |start| with_engine!(start, engine => left_after_one_slip(header.record, engine)),
    )
}

fn left_after_one_slip<E: Engine>(record: ParsedRecord, start: &E) -> usize {
    let turns: Vec<usize> = record.turns_from(0).take(MOST_PLIES).collect();
    let search = Search {
        start: start.clone(),
        recorded: &recorded_moves(record, &turns),
        may_win: [true; 2],
        starting_setup: None,
        surplus: 0,
        notation: record
            .first_square()
            .map_or(start.game().notation(), Notation::of),
        budget: Cell::new(BUDGET),
    };
    search.left_after_one_slip()
}
