//! Warnings that a whole file shares. Each is shown once, at the file's end, with a count.

use super::Format;
use kifu::diagnostic::words::grouped;
use kifu::render::{Look, add_note};
use kifu::{Code, Game};

/// Whether the warning comes from a writer's habit, so that a whole file tends to share it.
pub(super) fn is_habit(code: Code) -> bool {
    use Code::*;
    matches!(
        code,
        AssumedGame
            | Encoding
            | Overruled
            | WrongMark
            | UpperCase
            | ShortMove
            | Typography
            | LookAlike
            | ForcedMark
            | MoveNumber
            | TagQuotes
            | OddFen
            | WrittenLineEnd
            | Prose
            | Punctuation
            | Label
            | NoTerminator
            | OddResult
            | UnknownField
            | SetupDiffers
    )
}

/// The warnings of one file. A thread keeps its own from batch to batch, to word each only once.
#[derive(Default)]
pub(super) struct RepeatedWarnings {
    file_index: usize,
    warnings: Vec<RepeatedWarning>,
}

struct RepeatedWarning {
    kind: Kind,
    first_report: String,
    count: usize,
}

/// A code, with the game if one is assumed: each such game has a count of its own.
type Kind = (Code, Option<&'static str>);

impl RepeatedWarnings {
    /// Forgets the warnings of any other file.
    #[inline]
    pub fn enter_file(&mut self, file_index: usize) {
        if self.file_index != file_index {
            self.file_index = file_index;
            self.warnings.clear();
        }
    }

    #[inline]
    pub fn add(&mut self, code: Code, game: Option<Game>, report: impl FnOnce() -> String) {
        let assumed = game.filter(|_| code == Code::AssumedGame);
        self.count((code, assumed.map(Game::name)), 1, report);
    }

    #[inline]
    fn count(&mut self, kind: Kind, count: usize, report: impl FnOnce() -> String) {
        match self.warnings.iter_mut().find(|known| known.kind == kind) {
            Some(known) => known.count += count,
            None => self.warnings.push(RepeatedWarning {
                kind,
                first_report: report(),
                count,
            }),
        }
    }

    /// Takes over a batch's counts.
    pub fn absorb(&mut self, batch: &mut RepeatedWarnings) {
        for warning in &mut batch.warnings {
            let count = std::mem::take(&mut warning.count);
            if count > 0 {
                self.count(warning.kind, count, || warning.first_report.clone());
            }
        }
    }

    /// The reports for the end of the file.
    pub fn close(&mut self, format: Format, look: Look) -> String {
        let warnings = self.warnings.drain(..);
        warnings
            .map(|warning| warning.report(format, look))
            .collect()
    }
}

impl RepeatedWarning {
    fn report(self, format: Format, look: Look) -> String {
        let mut report = self.first_report;
        if self.count > 1 {
            let more = format!("{} more like this in the file", grouped(self.count - 1));
            match format {
                Format::Human => add_note(&mut report, &more, look),
                _ => report = format!("{} ({more})\n", report.trim_end()),
            }
        }
        if format == Format::Human {
            report.push('\n');
        }
        report
    }
}
