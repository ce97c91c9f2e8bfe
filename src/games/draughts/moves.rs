//! From a written move to a legal one.

use super::bits::Bits;
use super::capture::Route;
use super::position::{Draughts, Streak, Turn};
use super::variant::{Kings, Priority};
use super::way::{Way, fan};
use crate::games::{Counting, Playable, Reading, Side};
use crate::syntax::{Form, Leg, Oddity, SquareName, WrittenMove};
use smallvec::SmallVec;

/// More readings of one written move than this are of no use to a reader.
const MOST_READINGS: usize = 64;

/// The squares of a written move, as bits.
pub(super) type Stops = SmallVec<[u8; 16]>;

/// How well a route fits a written move. The best fit is the one meant.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Fit {
    SkipsJumps,
    NamesEveryJump,
    Exact,
}

impl<B: Bits> Draughts<B> {
    /// The pieces that may make a plain move, if no capture is due.
    #[inline(always)]
    pub(super) fn free_to_slide(&self) -> B {
        let streak = self.streaks[self.side as usize];
        let held = streak.moves >= Streak::LIMIT && (self.own & !self.kings).any();
        if held {
            self.own & !(B::at(streak.king) & self.kings)
        } else {
            self.own
        }
    }

    /// Where these pieces can go with a plain move.
    #[inline(always)]
    pub(super) fn slide_targets(&self, pieces: B) -> B {
        let kings = pieces & self.kings;
        let up = if self.side == Side::White {
            pieces
        } else {
            kings
        };
        let down = if self.side == Side::Black {
            pieces
        } else {
            kings
        };
        let (lines, empty) = (self.variant.lines.of_slides(), self.empty());
        let mut targets = fan(lines, up, down, Way::step);
        if self.variant.kings != Kings::Short && kings.any() {
            targets |= fan(lines, kings, kings, |way, from| way.flood(from, empty));
        }
        targets & empty
    }

    /// Whether `to` is among the [`Self::slide_targets`] of `from`, without finding the others.
    #[inline(always)]
    pub(super) fn can_slide(&self, from: u8, to: u8) -> bool {
        if self.variant.kings == Kings::Short || !(self.kings & self.free_to_slide()).has(from) {
            return self
                .slide_targets(B::at(from) & self.free_to_slide())
                .has(to);
        }
        let passed = fan(
            self.variant.lines.of_slides(),
            B::NONE,
            B::NONE,
            #[inline(always)]
            |Way { direction, .. }, _| {
                self.layout.ray::<B>(from, direction)
                    & (self.layout.ray::<B>(to, -direction) | B::at(to))
            },
        );
        passed.any() && !(passed & !self.empty()).any()
    }

    #[inline(always)]
    pub(super) fn slide(&self, from: u8, to: u8) -> Turn<B> {
        Turn {
            from,
            to,
            captured: B::NONE,
            ends_as_king: self.kings.has(from) | self.far_row().has(to),
        }
    }

    pub(super) fn stops(&self, squares: &[SquareName]) -> Option<Stops> {
        squares.iter().map(|&name| self.layout.bit(name)).collect()
    }

    #[inline(always)]
    pub(super) fn read(&self, written: WrittenMove) -> Reading<Turn<B>> {
        let Leg { squares, spelling } = written.main;
        let is_draughts =
            written.bonus.is_none() & (spelling.form == Form::Route) & (spelling.piece_letter == 0);
        let ([first, .., last], true) = (squares, is_draughts && !self.is_broken_through()) else {
            return Reading::Illegal;
        };
        let (Some(from), Some(to)) = (self.layout.bit(*first), self.layout.bit(*last)) else {
            return if spelling.has(Oddity::FileOnly) {
                self.clone().read_from_file(*first, *last)
            } else {
                Reading::Illegal
            };
        };
        let capturers = self.capturers();
        if !capturers.any() {
            let step = B::narrow(self.layout.steps[usize::from(from) % 128][self.side as usize])
                & self.empty();
            let is_mans_step = step.has(to) & (self.own & !self.kings).has(from);
            let is_legal = squares.len() == 2 && (is_mans_step || self.can_slide(from, to));
            return if is_legal {
                Reading::One(self.slide(from, to))
            } else {
                Reading::Illegal
            };
        }
        if !capturers.has(from) {
            return Reading::Illegal;
        }
        let rivals = if self.variant.priority == Priority::Free {
            B::at(from)
        } else {
            capturers
        };
        if squares.len() == 2
            && let Some(turn) = self.short_jumps(rivals, from, &[to])
        {
            return Reading::One(turn);
        }
        // On a copy, so that the caller's position need not lie in memory.
        self.clone().read_capture(rivals, squares)
    }

    pub(super) fn fit(&self, route: &Route<B>, stops: &[u8]) -> Option<Fit> {
        let [from, between @ .., to] = stops else {
            return None;
        };
        if route.from != *from || route.to() != *to {
            return None;
        }
        let turns = route.jumps.len() - 1;
        if between.len() == turns && route.passes(between, turns, Kings::Short) {
            return Some(Fit::Exact);
        }
        let fit = if between.len() == turns {
            Fit::NamesEveryJump
        } else {
            Fit::SkipsJumps
        };
        route
            .passes(between, turns, self.variant.kings)
            .then_some(fit)
    }

    #[inline(never)]
    fn read_capture(&self, rivals: B, squares: &[SquareName]) -> Reading<Turn<B>> {
        let Some(stops) = self.stops(squares) else {
            return Reading::Illegal;
        };
        if let [from, landings @ ..] = &stops[..]
            && landings.len() > 1
            && let Some(turn) = self.short_jumps(rivals, *from, landings)
        {
            return Reading::One(turn);
        }
        self.search_capture(rivals, &stops)
    }

    /// Compares every capture by `rivals` with the squares that were written.
    pub(super) fn search_capture(&self, rivals: B, stops: &[u8]) -> Reading<Turn<B>> {
        let mut outcomes = SmallVec::<[Turn<B>; 2]>::new();
        let (mut best_rank, mut best_fit) = (0, None);
        let search = self.visit_routes(rivals, self.variant.men_take, |route| {
            let rank = self.rank(route);
            if rank > best_rank {
                (best_rank, best_fit) = (rank, None);
                outcomes.clear();
            }
            let fit = if rank == best_rank {
                self.fit(route, stops)
            } else {
                None
            };
            if fit > best_fit {
                best_fit = fit;
                outcomes.clear();
            }
            let outcome = self.outcome(route);
            if fit.is_some()
                && fit == best_fit
                && outcomes.len() < MOST_READINGS
                && !outcomes.contains(&outcome)
            {
                outcomes.push(outcome);
            }
        });
        if search.is_ok() {
            reading(&outcomes)
        } else {
            Reading::Illegal
        }
    }

    /// A plain move where a capture is due, a lesser capture, or one that stops too soon.
    #[cold]
    pub(super) fn read_ignoring_duty(&self, written: WrittenMove) -> Option<Turn<B>> {
        let Leg { squares, spelling } = written.main;
        let is_draughts =
            written.bonus.is_none() && spelling.form == Form::Route && spelling.piece_letter == 0;
        let stops = self.stops(squares)?;
        let &[from, .., to] = &stops[..] else {
            return None;
        };
        if !is_draughts || !self.own.has(from) || self.is_broken_through() {
            return None;
        }
        if stops.len() == 2 && self.can_slide(from, to) {
            return Some(self.slide(from, to));
        }
        let mut outcome = None;
        let search = self.visit_routes(B::at(from), self.variant.men_take, |route| {
            let mut part = Route {
                from,
                jumps: SmallVec::new(),
                captured: B::NONE,
                king: self.kings.has(from),
            };
            for &jump in &route.jumps {
                part.jumps.push(jump);
                part.captured |= B::at(jump.over);
                part.king |= self.variant.crowns_in_passing && self.far_row().has(jump.landing);
                if outcome.is_none() && self.fit(&part, &stops).is_some() {
                    outcome = Some(self.outcome(&part));
                }
            }
        });
        search.ok().and(outcome)
    }

    /// Short Russian, `ed4`: any legal move from that file to that square.
    #[cold]
    fn read_from_file(&self, file: SquareName, to: SquareName) -> Reading<Turn<B>> {
        let mut turns = Vec::new();
        self.legal_moves(Counting::Outcomes, &mut turns);
        turns.retain(|turn| {
            Some(self.layout.square(turn.from).file) == file.lone_file()
                && Some(turn.to) == self.layout.bit(to)
        });
        reading(&turns)
    }
}

fn reading<B: Bits>(outcomes: &[Turn<B>]) -> Reading<Turn<B>> {
    match outcomes {
        [] => Reading::Illegal,
        [only] => Reading::One(*only),
        _ => Reading::Several(outcomes.to_vec()),
    }
}
