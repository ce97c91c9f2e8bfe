//! Trying a record as some game, without asking why a move fails.

use super::header::{Header, Overrides};
use super::numbering::DueNumber;
use super::walk::{Observer, walk};
use crate::diagnostic::Diagnostic;
use crate::games::{Engine, Game, with_engine};

/// How far a record is legal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Probe {
    /// The main line's legal plies.
    pub plies: usize,
    /// The main line is legal to its end.
    pub legal: bool,
    /// So is every variation.
    pub wholly_legal: bool,
}

pub fn probe(header: Header, game: Game, overrides: &Overrides) -> Probe {
    let Some(start) = header.start_as(game, overrides) else {
        return Probe::default();
    };
    let mut prober = Prober::default();
    with_engine!(start, engine => {
        let reached = walk(header.record, engine, DueNumber::first(header, engine), &mut prober);
        Probe {
            plies: reached.plies,
            legal: reached.is_legal,
            wholly_legal: !prober.has_fault,
        }
    })
}

#[derive(Default)]
struct Prober {
    has_fault: bool,
    main_line_fails: bool,
}

impl<E: Engine> Observer<E> for Prober {
    #[inline(always)]
    fn is_done(&self) -> bool {
        self.main_line_fails
    }

    fn illegal_turn(&mut self, _: usize, _: &E, depth: usize) {
        self.has_fault = true;
        self.main_line_fails = depth == 0;
    }

    fn bad_setup(&mut self, _: Diagnostic) {
        self.has_fault = true;
    }
}
