//! Listing the legal moves of a position, and playing one.

use super::bits::Bits;
use super::position::{Draughts, Streak, Turn};
use super::variant::{Goal, Lines};
use super::way::{Way, fan};
use crate::games::{Counting, Playable, Side, key};

/// Each new outcome is compared with all before it, so a longer list would take too long.
const MOST_OUTCOMES: usize = 4096;

impl<B: Bits> Playable for Draughts<B> {
    type Turn = Turn<B>;

    #[inline]
    fn side(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn legal_moves(&self, counting: Counting, out: &mut Vec<Turn<B>>) {
        self.generate(counting, out);
    }

    #[inline(always)]
    fn apply(&mut self, turn: Turn<B>) {
        let (from, to) = (B::at(turn.from), B::at(turn.to));
        if self.variant.lines == Lines::Frisian {
            let counts =
                (self.kings & from).any() && !turn.is_capture() && (self.own & !self.kings).any();
            let streak = &mut self.streaks[self.side as usize];
            let before = if streak.king == turn.from {
                streak.moves
            } else {
                0
            };
            *streak = if counts {
                Streak {
                    king: turn.to,
                    moves: before + 1,
                }
            } else {
                Streak::NONE
            };
            let theirs = &mut self.streaks[self.side.opponent() as usize];
            if theirs.moves > 0 && turn.captured.has(theirs.king) {
                *theirs = Streak::NONE;
            }
        }
        self.kings = self.kings & !(from | turn.captured) | to.only_if(turn.ends_as_king);
        (self.own, self.other) = (self.other & !turn.captured, self.own & !from | to);
        self.side = self.side.opponent();
    }

    #[inline]
    fn winner(&self) -> Option<Side> {
        if self.is_broken_through() {
            return Some(if (self.kings & self.other).any() {
                self.side.opponent()
            } else {
                self.side
            });
        }
        let can_move = self.slide_targets(self.free_to_slide()).any() || self.capturers().any();
        (!can_move).then(|| {
            if self.variant.goal == Goal::GiveAway {
                self.side
            } else {
                self.side.opponent()
            }
        })
    }

    #[inline(always)]
    fn state_hash(&self) -> u64 {
        let [white, black] = self.streaks;
        let rest = [
            white.king,
            white.moves,
            black.king,
            black.moves,
            self.side as u8,
            1,
            1,
            1,
        ];
        let words = [self.own, self.other, self.kings]
            .into_iter()
            .flat_map(Bits::words);
        words.fold(key::stir(0, u64::from_le_bytes(rest)), key::stir)
    }
}

impl<B: Bits> Draughts<B> {
    /// Adds the legal moves, and returns how many jumps it tried in a search for captures.
    #[inline(always)]
    pub(super) fn generate(&self, counting: Counting, out: &mut Vec<Turn<B>>) -> u32 {
        if self.is_broken_through() {
            return 0;
        }
        let capturers = self.capturers();
        if !capturers.any() {
            self.add_slides(out);
        } else if self.has_only_single_jumps(capturers) {
            self.add_single_jumps(capturers, out);
        } else {
            return self.add_captures(capturers, counting, out);
        }
        0
    }

    #[inline(always)]
    fn add_slides(&self, out: &mut Vec<Turn<B>>) {
        let empty = self.empty();
        let (up, down) = (
            empty.only_if(self.side == Side::Black),
            empty.only_if(self.side == Side::White),
        );
        let behind_empty = fan(self.variant.lines.of_slides(), up, down, Way::step);
        for from in (self.free_to_slide() & (behind_empty | self.kings)).bits() {
            let targets = if self.kings.has(from) {
                self.slide_targets(B::at(from))
            } else {
                B::narrow(self.layout.steps[usize::from(from) % 128][self.side as usize]) & empty
            };
            for to in targets.bits() {
                out.push(self.slide(from, to));
            }
        }
    }

    /// Whether each capture is one man's jump over another, so that no search is needed.
    #[inline(always)]
    fn has_only_single_jumps(&self, capturers: B) -> bool {
        let jumps =
            |men| self.short_landings(men, false, self.variant.men_take, self.other, self.empty());
        let landings = jumps(capturers);
        // Jumping back over the same piece ends on the start, which is not counted as empty.
        let goes_on =
            jumps(landings) | (landings & self.far_row()).only_if(self.variant.crowns_in_passing);
        !(goes_on | self.kings & (capturers | self.other)).any()
    }

    #[inline(always)]
    fn add_single_jumps(&self, capturers: B, out: &mut Vec<Turn<B>>) {
        for from in capturers.bits() {
            let landings = self.short_landings(
                B::at(from),
                false,
                self.variant.men_take,
                self.other,
                self.empty(),
            );
            for to in landings.bits() {
                out.push(Turn {
                    from,
                    to,
                    captured: B::at(from.midpoint(to)),
                    ends_as_king: self.far_row().has(to),
                });
            }
        }
    }

    #[inline(never)]
    fn add_captures(&self, capturers: B, counting: Counting, out: &mut Vec<Turn<B>>) -> u32 {
        let (first, mut best) = (out.len(), 0);
        let search = self.visit_routes(capturers, self.variant.men_take, |route| {
            let rank = self.rank(route);
            if rank > best {
                best = rank;
                out.truncate(first);
            }
            let outcome = self.outcome(route);
            let is_new = || {
                out.len() - first <= MOST_OUTCOMES
                    && !out[first..]
                        .iter()
                        .any(|known| self.same_position(*known, outcome))
            };
            if rank == best && (counting == Counting::Routes || is_new()) {
                out.push(outcome);
            }
        });
        if search.is_err() || counting == Counting::Outcomes && out.len() - first > MOST_OUTCOMES {
            out.truncate(first);
        }
        search.unwrap_or_default()
    }

    /// Two pieces that each make a round trip over the same pieces leave the same position.
    fn same_position(&self, one: Turn<B>, other: Turn<B>) -> bool {
        let stays =
            |turn: Turn<B>| turn.from == turn.to && turn.ends_as_king == self.kings.has(turn.from);
        one == other || one.captured == other.captured && stays(one) && stays(other)
    }
}
