//! Listing the legal moves of a position, and playing one.

use super::bits::Bits;
use super::position::{Draughts, Streak, Turn};
use super::variant::{Goal, Lines, MenTake, Priority};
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
        self.generate(self.capturers(), counting, out);
    }

    #[inline(always)]
    fn apply(&mut self, turn: Turn<B>) {
        *self = self.after(turn);
    }

    /// It makes each field anew. A copy of the whole would wait for the writes of the last move.
    #[inline(always)]
    fn after(&self, turn: Turn<B>) -> Self {
        let (from, to) = (B::at(turn.from), B::at(turn.to));
        Draughts {
            own: self.other & !turn.captured,
            other: self.own & !from | to,
            kings: self.kings & !(from | turn.captured) | to.only_if(turn.ends_as_king),
            side: self.side.opponent(),
            streaks: if self.variant.lines == Lines::Frisian {
                self.streaks_after(turn)
            } else {
                [Streak::NONE; 2]
            },
            ..*self
        }
    }

    #[inline(always)]
    fn winner(&self) -> Option<Side> {
        if self.is_broken_through() {
            return Some(if (self.kings & self.other).any() {
                self.side.opponent()
            } else {
                self.side
            });
        }
        // A man can nearly always move, which is quicker to see than a king's moves.
        let can_move =
            self.slide_targets(self.own & !self.kings).any() || self.can_move_otherwise();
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
    #[inline(never)]
    fn can_move_otherwise(&self) -> bool {
        self.slide_targets(self.free_to_slide()).any() || self.capturers().any()
    }

    /// In Frisian draughts, a king may make only so many plain moves in a row while its side has men.
    #[inline(always)]
    fn streaks_after(&self, turn: Turn<B>) -> [Streak; 2] {
        let mut streaks = self.streaks;
        let counts =
            self.kings.has(turn.from) && !turn.is_capture() && (self.own & !self.kings).any();
        let own = &mut streaks[self.side as usize];
        let before = if own.king == turn.from { own.moves } else { 0 };
        *own = if counts {
            Streak {
                king: turn.to,
                moves: before + 1,
            }
        } else {
            Streak::NONE
        };
        let theirs = &mut streaks[self.side.opponent() as usize];
        if theirs.moves > 0 && turn.captured.has(theirs.king) {
            *theirs = Streak::NONE;
        }
        streaks
    }

    /// Adds the legal moves, and returns how many jumps it tried in a search for captures.
    #[inline(always)]
    pub(super) fn generate(&self, capturers: B, counting: Counting, out: &mut Vec<Turn<B>>) -> u32 {
        if self.is_broken_through() {
            return 0;
        }
        if !capturers.any() {
            self.add_slides(out);
        } else if !self.add_short_captures(capturers, out) {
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
        let far_row = self.far_row();
        for from in (self.free_to_slide() & (behind_empty | self.kings)).bits() {
            let is_king = self.kings.has(from);
            let targets = if is_king {
                self.slide_targets(B::at(from))
            } else {
                B::narrow(self.layout.steps[usize::from(from) % 128][self.side as usize]) & empty
            };
            for to in targets.bits() {
                out.push(Turn {
                    from,
                    to,
                    captured: B::NONE,
                    ends_as_king: is_king | far_row.has(to),
                });
            }
        }
    }

    /// Adds the commonest captures without a search: up to three short jumps along the diagonals,
    /// where at most their number gives priority. False, with nothing added, for any others.
    #[inline(always)]
    fn add_short_captures(&self, capturers: B, out: &mut Vec<Turn<B>>) -> bool {
        let variant = self.variant;
        if variant.lines != Lines::Diagonal || self.kings_need_a_search(capturers) {
            return false;
        }
        let takes_most = !matches!(variant.priority, Priority::Free | Priority::Czech);
        let (first, far_row, mut most, mut is_plain) = (out.len(), self.far_row(), 0, true);
        let crowning = far_row.only_if(variant.crowns_in_passing);
        for from in capturers.bits() {
            let (is_king, empty) = (self.kings.has(from), self.empty() | B::at(from));
            let any_way = is_king | (variant.men_take == MenTake::AnyWay);
            let up = (!B::NONE).only_if(any_way | (self.side == Side::White));
            let down = (!B::NONE).only_if(any_way | (self.side == Side::Black));
            let landings = |at: u8, captured: B| {
                let hop = |way: Way, from: B| way.step(way.step(from) & self.other & !captured);
                fan(Lines::Diagonal, B::at(at) & up, B::at(at) & down, hop) & empty
            };
            // Where the piece can go on to after a jump. If nowhere, the capture is added.
            let mut jump = |at: u8, to: u8, captured: B, count: u8| {
                let captured = captured | B::at(at.midpoint(to));
                let further = landings(to, captured);
                is_plain &= !crowning.has(to) & !(count == 3 && further.any());
                if !further.any() && (count >= most || !takes_most) {
                    if count > most && takes_most {
                        out.truncate(first);
                    }
                    most = count;
                    out.push(Turn {
                        from,
                        to,
                        captured,
                        ends_as_king: is_king | far_row.has(to),
                    });
                }
                (further, captured)
            };
            for one in landings(from, B::NONE).bits() {
                let (further, captured) = jump(from, one, B::NONE, 1);
                for two in further.bits() {
                    let (further, captured) = jump(one, two, captured, 2);
                    for three in further.bits() {
                        jump(two, three, captured, 3);
                    }
                }
            }
        }
        if !is_plain {
            out.truncate(first);
        }
        is_plain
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Game, Wrapped};

    #[test]
    fn short_captures_are_those_that_a_search_finds() {
        let (mut rng, mut compared) = (fastrand::Rng::with_seed(22), 0);
        for game in Game::all().flat_map(|game| [game; 30]) {
            let Some(mut position) = Draughts::<u64>::from_position(game.start()) else {
                continue;
            };
            for _ in 0..120 {
                let (capturers, mut quick, mut turns) =
                    (position.capturers(), Vec::new(), Vec::new());
                if capturers.any() && position.add_short_captures(capturers, &mut quick) {
                    position.add_captures(capturers, Counting::Routes, &mut turns);
                    let is_same =
                        quick.len() == turns.len() && turns.iter().all(|turn| quick.contains(turn));
                    assert!(is_same, "{position:?}");
                    compared += 1;
                }
                turns.clear();
                position.legal_moves(Counting::Outcomes, &mut turns);
                let Some(turn) = rng.choice(turns) else { break };
                position.apply(turn);
            }
        }
        assert!(compared > 3000, "{compared}");
    }
}
