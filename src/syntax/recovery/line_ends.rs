//! Line ends that a program has written out as `\r` or `\n`.

use crate::diagnostic::{Code, Span};
use crate::syntax::grammar::terminals::written_line_ends;
use crate::syntax::parser::{LOOKBACK, Parser};

impl Parser<'_, '_> {
    /// False if none stands here. A record gets one warning for them all.
    #[cold]
    pub fn skip_written_line_ends(&mut self) -> bool {
        let start = self.offset();
        let Ok((rest, _)) = written_line_ends(self.rest) else {
            return false;
        };
        self.rest = rest;
        let mut own_problems = self.out.problems[self.start.problems..]
            .iter()
            .take(LOOKBACK);
        if !own_problems.any(|problem| problem.code == Code::WrittenLineEnd) {
            let span = Span::new(start, self.offset());
            let message = "a line end is written out here; it is read as one";
            self.report(Code::WrittenLineEnd, span, message);
        }
        true
    }
}
