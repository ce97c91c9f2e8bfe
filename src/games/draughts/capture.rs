//! Captures: who can make one, every route that it can take, and which routes have priority.

use super::bits::Bits;
use super::position::{Draughts, Turn};
use super::variant::{Kings, MenTake, Priority};
use super::way::{Direction, Way, fan};
use crate::games::Side;
use smallvec::SmallVec;
use std::iter::successors;

/// The most jumps that one search may try. Play never comes near it, but a set-up can be built
/// in which a king has billions of routes.
const MOST_JUMPS: u32 = 200_000;

/// The search gave up.
pub(super) struct TooManyRoutes;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Jump {
    pub over: u8,
    pub landing: u8,
    pub direction: Direction,
}

/// A capture, jump by jump. A king that goes straight on lands right behind the first piece.
#[derive(Clone, Debug)]
pub(super) struct Route<B> {
    pub from: u8,
    pub jumps: SmallVec<[Jump; 16]>,
    pub captured: B,
    /// The piece is a king by now.
    pub king: bool,
}

impl<B: Bits> Route<B> {
    #[inline]
    pub fn to(&self) -> u8 {
        self.jumps.last().map_or(self.from, |jump| jump.landing)
    }

    /// Whether the piece can touch down on `square` after jump `index`.
    fn touches(&self, index: usize, square: u8) -> bool {
        let jump = self.jumps[index];
        square == jump.landing
            || self
                .jumps
                .get(index + 1)
                .filter(|next| next.direction == jump.direction)
                .is_some_and(|next| {
                    let offset = |bit: u8| i32::from(bit) - i32::from(jump.landing);
                    let direction = i32::from(jump.direction);
                    offset(square) % direction == 0
                        && (1..offset(next.over) / direction)
                            .contains(&(offset(square) / direction))
                })
    }

    /// Whether `stops` are, in order, squares where the first `jumps` jumps touch down.
    /// A king that flies may touch down anywhere between two pieces.
    pub fn passes(&self, stops: &[u8], jumps: usize, kings: Kings) -> bool {
        let mut indexes = 0..jumps;
        stops.iter().all(|&stop| {
            indexes.any(|index| {
                if kings == Kings::Flying {
                    self.touches(index, stop)
                } else {
                    self.jumps[index].landing == stop
                }
            })
        })
    }
}

struct Search<'a, B, V> {
    position: &'a Draughts<B>,
    men_take: MenTake,
    route: Route<B>,
    budget: u32,
    visit: V,
}

impl<B: Bits, V: FnMut(&Route<B>)> Search<'_, B, V> {
    /// Tries each jump from `at`, but not along `barred`. False if there is none.
    fn extend(&mut self, at: u8, empty: B, barred: [Direction; 2]) -> bool {
        let position = self.position;
        let targets = position.other & !self.route.captured;
        if self.route.king && position.variant.kings != Kings::Short {
            return self.extend_flying(at, empty, targets, barred);
        }
        let landings =
            position.short_landings(B::at(at), self.route.king, self.men_take, targets, empty);
        for landing in landings.bits() {
            let over = at.midpoint(landing);
            let jump = Jump {
                over,
                landing,
                direction: over.wrapping_sub(at) as i8,
            };
            let was_king = self.route.king;
            self.route.king |=
                position.variant.crowns_in_passing && position.far_row().has(landing);
            if !self.go_on(jump, empty, 0) {
                self.finish(jump);
            }
            self.route.king = was_king;
        }
        landings.any()
    }

    fn extend_flying(&mut self, at: u8, empty: B, targets: B, barred: [Direction; 2]) -> bool {
        let Draughts {
            variant, layout, ..
        } = self.position;
        let first_landings = self.position.flying_landings(at, targets, empty);
        if !first_landings.any() {
            return false;
        }
        let mut found = false;
        for &direction in variant
            .lines
            .directions()
            .iter()
            .filter(|direction| !barred.contains(direction))
        {
            let ray = layout.ray::<B>(at, direction);
            let behind = first_landings & ray;
            if !behind.any() {
                continue;
            }
            found = true;
            let over = behind.lowest().wrapping_add_signed(-direction);
            let further = (empty & ray).only_if(variant.kings != Kings::Thai);
            let landings = successors(Some(behind), |last| {
                Some(last.step(direction) & further).filter(|next| next.any())
            });
            let jumps = landings.map(|landing| Jump {
                over,
                landing: landing.lowest(),
                direction,
            });
            let mut goes_on = false;
            for (beyond, jump) in jumps.clone().enumerate() {
                goes_on |= self.go_on(jump, empty, if beyond == 0 { 0 } else { direction });
            }
            if !goes_on {
                for jump in jumps {
                    self.finish(jump);
                }
            }
        }
        found
    }

    /// Follows every route that goes on after `jump`. False if there is none.
    #[inline]
    fn go_on(&mut self, jump: Jump, empty: B, barred: Direction) -> bool {
        let Some(budget) = self.budget.checked_sub(1) else {
            return true;
        };
        self.budget = budget;
        let variant = self.position.variant;
        let victim = B::at(jump.over);
        let back = if variant.kings == Kings::Thai {
            0
        } else {
            -jump.direction
        };
        self.route.jumps.push(jump);
        self.route.captured |= victim;
        let found = self.extend(
            jump.landing,
            empty | victim.only_if(variant.removes_at_once),
            [back, barred],
        );
        self.route.captured ^= victim;
        self.route.jumps.pop();
        found
    }

    #[inline(always)]
    fn finish(&mut self, jump: Jump) {
        self.route.jumps.push(jump);
        self.route.captured |= B::at(jump.over);
        (self.visit)(&self.route);
        self.route.captured ^= B::at(jump.over);
        self.route.jumps.pop();
    }
}

impl<B: Bits> Draughts<B> {
    /// The union of `reach` over the directions in which these pieces capture.
    #[inline(always)]
    fn capture_fan(&self, forward_only: B, any_way: B, reach: impl Fn(Way, B) -> B) -> B {
        let up = any_way | forward_only.only_if(self.side == Side::White);
        let down = any_way | forward_only.only_if(self.side == Side::Black);
        fan(self.variant.lines, up, down, reach)
    }

    /// Where pieces that don't fly can land after one jump.
    #[inline(always)]
    pub(super) fn short_landings(
        &self,
        pieces: B,
        king: bool,
        men_take: MenTake,
        targets: B,
        empty: B,
    ) -> B {
        let targets = targets & !self.kings.only_if(!king & !self.variant.men_take_kings);
        let hop = |way: Way, from: B| way.step(way.step(from) & targets);
        self.capture_fan(
            pieces,
            pieces.only_if(king | (men_take == MenTake::AnyWay)),
            hop,
        ) & empty
    }

    /// The squares right behind the pieces that a flying king on `from` can jump.
    #[inline(always)]
    fn flying_landings(&self, from: u8, targets: B, empty: B) -> B {
        empty
            & self.capture_fan(
                B::NONE,
                B::NONE,
                #[inline(always)]
                |way, _| {
                    way.step(
                        (self.layout.ray::<B>(from, way.direction) & !empty).nearest(way.direction)
                            & targets,
                    )
                },
            )
    }

    /// The pieces of the side to move that can capture.
    #[inline(always)]
    pub(super) fn capturers(&self) -> B {
        let variant = self.variant;
        let empty = self.empty();
        let kings = self.own & self.kings;
        let adjacent_to = |targets: B| {
            move |way: Way, from: B| way.back().step(way.back().step(empty) & targets) & from
        };
        let any_way = if variant.men_take == MenTake::AnyWay {
            self.own
        } else {
            kings
        };
        let mut found = if variant.men_take_kings {
            self.capture_fan(self.own, any_way, adjacent_to(self.other))
        } else {
            self.capture_fan(self.own, any_way, adjacent_to(self.other & !self.kings))
                | self.capture_fan(B::NONE, kings, adjacent_to(self.other))
        };
        if variant.kings != Kings::Short {
            for king in kings.bits() {
                found |= B::at(king).only_if(self.flying_landings(king, self.other, empty).any());
            }
        }
        found
    }

    /// Visits every finished capture by `pieces`, whatever its priority. Returns the jumps tried.
    #[inline]
    pub(super) fn visit_routes(
        &self,
        pieces: B,
        men_take: MenTake,
        visit: impl FnMut(&Route<B>),
    ) -> Result<u32, TooManyRoutes> {
        let route = Route {
            from: 0,
            jumps: SmallVec::new(),
            captured: B::NONE,
            king: false,
        };
        let mut search = Search {
            position: self,
            men_take,
            route,
            budget: MOST_JUMPS,
            visit,
        };
        for from in pieces.bits() {
            search.route.from = from;
            search.route.king = self.kings.has(from);
            search.extend(from, self.empty() | B::at(from), [0; 2]);
        }
        if search.budget == 0 {
            Err(TooManyRoutes)
        } else {
            Ok(MOST_JUMPS - search.budget)
        }
    }

    /// The captures that may be played.
    pub(super) fn legal_routes(&self, pieces: B) -> Result<Vec<Route<B>>, TooManyRoutes> {
        let (mut routes, mut best) = (Vec::new(), 0);
        self.visit_routes(pieces, self.variant.men_take, |route| {
            let rank = self.rank(route);
            if rank > best {
                best = rank;
                routes.clear();
            }
            if rank == best {
                routes.push(route.clone());
            }
        })?;
        Ok(routes)
    }

    /// The variant's tests of priority in order, each a figure where more is better.
    #[inline(always)]
    pub(super) fn tests(&self, route: &Route<B>) -> [(Test, u64); 4] {
        let pieces = (Test::Pieces, route.jumps.len() as u64);
        let by_king = (Test::ByKing, self.kings.has(route.from).into());
        let kings = || {
            (
                Test::Kings,
                u64::from((route.captured & self.kings).count()),
            )
        };
        let none = (Test::Pieces, 0);
        match self.variant.priority {
            Priority::Free => [none; 4],
            Priority::Most => [pieces, none, none, none],
            Priority::Spanish => [pieces, kings(), none, none],
            Priority::Czech => [by_king, none, none, none],
            Priority::Frisian => [
                (Test::Value, 100 * pieces.1 + 99 * kings().1),
                by_king,
                none,
                none,
            ],
            Priority::Italian => {
                let order = route.jumps.iter().fold(0, |order, jump| {
                    order << 1 | u64::from(self.kings.has(jump.over))
                });
                [pieces, by_king, kings(), (Test::KingFirst, order)]
            }
        }
    }

    /// All the tests in one figure. Only the captures of the highest rank are legal.
    #[inline(always)]
    pub(super) fn rank(&self, route: &Route<B>) -> u64 {
        let [first, second, third, fourth] = self.tests(route).map(|(_, figure)| figure);
        first << 48 | second << 40 | third << 32 | fourth
    }

    #[inline(always)]
    pub(super) fn outcome(&self, route: &Route<B>) -> Turn<B> {
        let to = route.to();
        Turn {
            from: route.from,
            to,
            captured: route.captured,
            ends_as_king: route.king | self.far_row().has(to),
        }
    }
}

/// One test of priority.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Test {
    Pieces,
    Kings,
    ByKing,
    KingFirst,
    Value,
}
