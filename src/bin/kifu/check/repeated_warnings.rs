//! Warnings that a whole file shares. Each is shown once, at the file's end, with a count.

use super::Format;
use kifu::Code;
use kifu::Game;
use kifu::files::read::File;
use kifu::render::report;
use kifu::unstable::{Look, grouped};
use std::sync::Arc;

/// A thread remembers the repeated_warnings that it has met in a file, and words each only once.
#[derive(Default)]
pub(super) struct RepeatedWarnings {
    file: Option<Arc<File>>,
    repeated_warnings: Vec<Habit>,
}

struct Habit {
    code: Code,
    /// Each assumed game is a habit of its own.
    game: Option<&'static str>,
    first_report: String,
    count: usize,
}

impl RepeatedWarnings {
    pub fn enter(&mut self, file: &Arc<File>) {
        if !self
            .file
            .replace(file.clone())
            .is_some_and(|last| Arc::ptr_eq(&last, file))
        {
            self.repeated_warnings.clear();
        }
    }

    #[inline]
    pub fn add(&mut self, code: Code, game: Option<Game>, report: impl FnOnce() -> String) {
        self.count(
            code,
            game.filter(|_| code == Code::AssumedGame).map(Game::name),
            1,
            report,
        );
    }

    #[inline]
    fn count(
        &mut self,
        code: Code,
        game: Option<&'static str>,
        count: usize,
        report: impl FnOnce() -> String,
    ) {
        match self
            .repeated_warnings
            .iter_mut()
            .find(|habit| (habit.code, habit.game) == (code, game))
        {
            Some(habit) => habit.count += count,
            None => self.repeated_warnings.push(Habit {
                code,
                game,
                first_report: report(),
                count,
            }),
        }
    }

    pub fn absorb(&mut self, batch: &mut RepeatedWarnings) {
        for habit in &mut batch.repeated_warnings {
            self.count(
                habit.code,
                habit.game,
                std::mem::take(&mut habit.count),
                || habit.first_report.clone(),
            );
        }
    }

    pub fn close(&mut self, format: Format, look: Look) -> String {
        let report = |Habit {
                          mut first_report,
                          count,
                          ..
                      }| {
            let more = format!("{} more like this in the file", grouped(count - 1));
            match format {
                Format::Human if count > 1 => report::add_note(&mut first_report, &more, look),
                Format::Human => {}
                _ if count > 1 => return format!("{} ({more})\n", first_report.trim_end()),
                _ => return first_report,
            }
            first_report + "\n"
        };
        self.repeated_warnings.drain(..).map(report).collect()
    }
}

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
            | Prose
            | NoTerminator
            | OddResult
            | UnknownField
    )
}
