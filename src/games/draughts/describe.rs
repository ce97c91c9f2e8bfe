//! From a turn to a [`Play`], which has the whole route.

use super::bits::Bits;
use super::capture::Route;
use super::position::{Draughts, Turn};
use crate::games::{Play, PlayKind, Squares};
use crate::syntax::WrittenMove;
use std::hint::select_unpredictable;

impl<B: Bits> Draughts<B> {
    #[inline(always)]
    pub(super) fn play_of(&self, turn: Turn<B>, written: Option<WrittenMove>) -> Play {
        let crowns = turn.ends_as_king && !self.kings.has(turn.from);
        if turn.captured.without_lowest().any() {
            return Play {
                crowns,
                ..self.play_of_chain(turn, written)
            };
        }
        let kind = select_unpredictable(turn.is_capture(), PlayKind::Capture, PlayKind::Slide);
        let over = Squares::from_buf_and_len(
            [self.layout.square(turn.captured.lowest()); _],
            turn.is_capture().into(),
        );
        Play {
            over,
            ends_over_opponent: turn.is_capture(),
            crowns,
            ..Play::new(self.side, kind, self.ends(turn))
        }
    }

    #[inline(always)]
    fn ends(&self, turn: Turn<B>) -> Squares {
        Squares::from_buf_and_len(
            std::array::from_fn(|index| {
                self.layout
                    .square(if index == 0 { turn.from } else { turn.to })
            }),
            2,
        )
    }

    #[inline(never)]
    fn play_of_chain(&self, turn: Turn<B>, written: Option<WrittenMove>) -> Play {
        let stops = written
            .and_then(|written| self.stops(written.main.squares))
            .unwrap_or_default();
        let routes = self.legal_routes(B::at(turn.from)).unwrap_or_default();
        let candidates = || routes.iter().filter(|route| self.outcome(route) == turn);
        match candidates()
            .find(|route| self.fit(route, &stops).is_some())
            .or_else(|| candidates().next())
        {
            Some(route) => self.play_of_route(route, &routes),
            None => Play::new(self.side, PlayKind::Capture, self.ends(turn)),
        }
    }

    /// `legal` are the routes from which this one's spelling must tell it apart.
    fn play_of_route(&self, route: &Route<B>, legal: &[Route<B>]) -> Play {
        let landings = route.jumps.iter().map(|jump| jump.landing);
        let path = std::iter::once(route.from)
            .chain(landings)
            .map(|bit| self.layout.square(bit))
            .collect();
        let is_rival = |other: &Route<B>| {
            other.from == route.from
                && other.to() == route.to()
                && self.outcome(other) != self.outcome(route)
        };
        Play {
            over: route
                .jumps
                .iter()
                .map(|jump| self.layout.square(jump.over))
                .collect(),
            needs_route: legal.iter().any(is_rival),
            ends_over_opponent: true,
            ..Play::new(self.side, PlayKind::Capture, path)
        }
    }

    /// A capture that is spelled with every landing.
    pub(super) fn play_spelled_whole(&self, route: &Route<B>) -> Play {
        Play {
            needs_route: true,
            ..self.play_of_route(route, &[])
        }
    }
}
