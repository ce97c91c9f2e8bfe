//! The quick way through the commonest moves: steps and short jumps. It is only an optimisation:
//! it accepts what a search would accept, and leaves the rest.

use super::bits::Bits;
use super::position::{Draughts, Turn};
use super::variant::{Kings, Lines, MenTake, Priority};
use super::way::{NORTH_EAST, NORTH_WEST, Way, fan};
use crate::games::Side;
use crate::syntax::{Mark, SquareName};
use std::hint::select_unpredictable;

impl<B: Bits> Draughts<B> {
    /// Whether play is along the diagonals, and any king is just a man that may go backwards.
    #[inline(always)]
    pub(super) fn has_simple_moves(&self) -> bool {
        let variant = self.variant;
        let has_simple_kings =
            (variant.kings == Kings::Short) & (variant.priority == Priority::Free);
        variant.lines == Lines::Diagonal && !self.kings.only_if(!has_simple_kings).any()
    }

    /// Reads a step or one jump in a position that has simple moves, if it is legal and has the
    /// right mark.
    #[inline(always)]
    pub(super) fn read_simple(
        &self,
        from: SquareName,
        mark: Mark,
        to: SquareName,
    ) -> Option<Turn<B>> {
        let (from, to) = (self.layout.bit(from)?, self.layout.bit(to)?);
        // Each side gets code of its own, in which its directions are constants.
        match (mark, self.side) {
            (Mark::Dash, Side::White) => self.simple_step(Side::White, from, to),
            (Mark::Dash, Side::Black) => self.simple_step(Side::Black, from, to),
            _ => self.short_jumps(self.own, from, &[to]),
        }
    }

    /// A step by `side`, which is to move, if the step is legal and no capture is due.
    #[inline(always)]
    fn simple_step(&self, side: Side, from: u8, to: u8) -> Option<Turn<B>> {
        let north = i32::from(to) - i32::from(from);
        let ahead = if side == Side::White { north } else { -north };
        let way = select_unpredictable(self.kings.has(from), ahead.abs(), ahead);
        let is_step = (way == i32::from(NORTH_WEST)) | (way == i32::from(NORTH_EAST));
        let is_legal =
            self.own.has(from) && self.empty().has(to) && is_step && !self.can_jump(side);
        is_legal.then_some(self.slide(from, to))
    }

    /// Whether `side`, which is to move, has a capture in a position that has simple moves.
    #[inline(always)]
    fn can_jump(&self, side: Side) -> bool {
        let men_go_back = self.variant.men_take == MenTake::AnyWay;
        let backwards = self.own & (self.kings | self.own.only_if(men_go_back));
        let (up, down) = match side {
            Side::White => (self.own, backwards),
            Side::Black => (backwards, self.own),
        };
        let jump = |way: Way, from: B| way.step(way.step(from) & self.other);
        (fan(Lines::Diagonal, up, down, jump) & self.empty()).any()
    }

    /// Whether kings bear on the reach or the priority of captures by `capturers`.
    #[inline(always)]
    pub(super) fn kings_need_a_search(&self, capturers: B) -> bool {
        let pieces = match self.variant.priority {
            Priority::Free if self.variant.kings == Kings::Short => B::NONE,
            Priority::Free | Priority::Most | Priority::Czech => capturers,
            _ => capturers | self.other,
        };
        (self.kings & pieces).any()
    }

    /// The capture that lands on each of `landings` in turn, in any position. `rivals` are the
    /// mover's pieces, or at least those whose captures could outrank it.
    ///
    /// `None` if the capture is illegal, or only a search can tell.
    #[inline(always)]
    pub(super) fn short_jumps(&self, rivals: B, from: u8, landings: &[u8]) -> Option<Turn<B>> {
        let variant = self.variant;
        let king = self.kings.has(from);
        if self.kings_need_a_search(rivals) || !rivals.has(from) {
            return None;
        }
        let empty = self.empty();
        // A man that is crowned in passing may go on as a flying king.
        let open = empty & !self.far_row().only_if(variant.crowns_in_passing);
        let (mut at, mut left) = (from, self.other);
        for &to in landings {
            let reached = self.short_landings(B::at(at), king, variant.men_take, left, open);
            if !reached.has(to) {
                return None;
            }
            (at, left) = (to, left ^ B::at(at.midpoint(to)));
        }
        let further = if variant.priority == Priority::Free {
            self.short_landings(B::at(at), king, variant.men_take, left, empty | B::at(from))
        } else {
            // If any rival can jump twice, a search must rank the captures. A jump back over the
            // same piece doesn't count, since the square it came from is not in `empty`.
            let once = self.short_landings(rivals, false, variant.men_take, self.other, empty);
            self.short_landings(once, false, variant.men_take, self.other, empty)
        };
        (!further.any()).then_some(Turn {
            captured: self.other ^ left,
            ..self.slide(from, at)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Counting, Engine, Game, Notation, Playable, Reading, Wrapped};
    use crate::syntax::{Leg, Spelling, WrittenMove};
    use fastrand::Rng;

    /// How many moves of each kind the quick way accepted.
    #[derive(Debug, Default)]
    struct Accepted {
        simple: usize,
        jumps: usize,
        chains: usize,
    }

    fn is_one<T: PartialEq>(reading: Reading<T>, turn: T) -> bool {
        matches!(reading, Reading::One(only) if only == turn)
    }

    impl<B: Bits> Draughts<B>
    where
        Self: Wrapped,
    {
        /// Tries a move from one square to every other, with each mark.
        fn try_simple_moves(&self, from: u8, legal: &[Turn<B>], accepted: &mut Accepted) {
            for &to in &self.layout.by_number {
                let squares = [from, to].map(|bit| self.layout.name(bit, Notation::Numeric));
                for mark in [Mark::Dash, Mark::Cross, Mark::Colon, Mark::Absent] {
                    let Some(turn) = self.read_simple(squares[0], mark, squares[1]) else {
                        continue;
                    };
                    let main = Leg {
                        squares: &squares,
                        spelling: Spelling::marked(mark),
                    };
                    let written = WrittenMove { main, bonus: None };
                    assert!(legal.contains(&turn), "{turn:?} in {self:?}");
                    assert!(is_one(self.read(written), turn), "{turn:?} in {self:?}");
                    assert!(self.is_well_spelled(written, turn), "{turn:?} in {self:?}");
                    accepted.simple += 1;
                }
            }
        }

        /// Tries every jump that could follow `stops`, and goes on after those over an opponent.
        fn try_jumps(&self, stops: &mut Vec<u8>, legal: &[Turn<B>], accepted: &mut Accepted) {
            let (from, at) = (stops[0], stops[stops.len() - 1]);
            let rivals = match self.variant.priority {
                Priority::Free => self.own & B::at(from),
                _ => self.capturers(),
            };
            for direction in self.variant.lines.directions() {
                let to = at.wrapping_add_signed(2 * direction);
                if !self.layout.by_number.contains(&to) {
                    continue;
                }
                stops.push(to);
                if let Some(turn) = self.short_jumps(rivals, from, &stops[1..]) {
                    let searched = self.search_capture(rivals, stops);
                    assert!(legal.contains(&turn), "{stops:?} in {self:?}");
                    assert!(is_one(searched, turn), "{stops:?} in {self:?}");
                    accepted.jumps += 1;
                    accepted.chains += usize::from(stops.len() > 2);
                }
                if stops.len() < 5 && self.other.has(at.midpoint(to)) {
                    self.try_jumps(stops, legal, accepted);
                }
                stops.pop();
            }
        }

        fn try_game(mut self, rng: &mut Rng, accepted: &mut Accepted) {
            for _ in 0..120 {
                let mut legal = Vec::new();
                self.legal_moves(Counting::Routes, &mut legal);
                let Some(&turn) = rng.choice(&legal) else {
                    return;
                };
                let any_square = *rng.choice(&self.layout.by_number).unwrap();
                let own_piece = rng.choice(Vec::from_iter(self.own.bits())).unwrap();
                for from in [turn.from, own_piece, any_square] {
                    if self.has_simple_moves() {
                        self.try_simple_moves(from, &legal, accepted);
                    }
                    self.try_jumps(&mut vec![from], &legal, accepted);
                }
                self.apply(turn);
            }
        }
    }

    #[test]
    fn whatever_the_quick_way_accepts_a_search_accepts_alike() {
        let mut rng = Rng::with_seed(1);
        for game in Game::all() {
            let mut accepted = Accepted::default();
            let variant = if let Some(start) = Draughts::<u64>::from_position(game.start()) {
                (0..20).for_each(|_| start.clone().try_game(&mut rng, &mut accepted));
                start.variant
            } else if let Some(start) = Draughts::<u128>::from_position(game.start()) {
                (0..20).for_each(|_| start.clone().try_game(&mut rng, &mut accepted));
                start.variant
            } else {
                continue;
            };
            let is_exercised = accepted.jumps > 0
                && (accepted.simple > 0) == (variant.lines == Lines::Diagonal)
                && (accepted.chains > 0) == (variant.priority == Priority::Free);
            assert!(is_exercised, "{}: {accepted:?}", variant.name);
        }
    }
}
