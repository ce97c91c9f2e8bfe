//! A repair as a suggestion, in words.

use super::Stretch;
use crate::diagnostic::words::{count, list, quoted};
use crate::diagnostic::{Suggestion, SuggestionKind};
use crate::games::{Conventions, LostPieces, Position};
use crate::repair::line::legal_to_the_end;
use crate::repair::retrial::edit_of_setup;
use crate::repair::search::{Change, Repair, Rival};

impl Stretch<'_> {
    pub(super) fn suggestion(&self, repair: &Repair) -> Suggestion {
        let (changes, edits, unchanged_from) = match repair.rival.as_deref() {
            Some(Rival::Setup { fen, .. }) => {
                let edit = self
                    .fen
                    .map(|span| edit_of_setup(self.line.record, span, &fen.text));
                (fen.in_words.clone(), edit.into_iter().collect(), 0)
            }
            Some(Rival::Stood(moves)) => {
                let edits = moves
                    .iter()
                    .map(|(at, after)| self.setup_for(*at, after))
                    .collect::<Option<_>>();
                (
                    self.stood_in_words(moves),
                    edits.unwrap_or_default(),
                    moves.last().map_or(0, |(at, _)| at + 1),
                )
            }
            None => (
                list(
                    repair.changes.iter().map(|change| self.in_words(change)),
                    "and",
                ),
                repair
                    .changes
                    .iter()
                    .flat_map(|change| self.edits(change))
                    .collect(),
                repair
                    .changes
                    .last()
                    .map_or(0, |last| last.at + last.removed),
            ),
        };
        let after = (self.recorded.len() - repair.remaining).saturating_sub(unchanged_from);
        let outcome = match repair.remaining {
            0 => legal_to_the_end(after),
            _ => format!(
                "the line goes on for {} before another fault",
                count(after, "ply")
            ),
        };
        Suggestion {
            reading: None,
            kind: if repair.has_stood() {
                SuggestionKind::Stood
            } else {
                SuggestionKind::Edit
            },
            message: format!("{changes}, {outcome}"),
            rest_legal: repair.remaining == 0,
            certain: false,
            edits,
        }
    }

    fn stood_in_words(&self, moves: &[(usize, Position)]) -> String {
        let played = list(moves.iter().map(|(at, _)| self.move_and_place(*at)), "and");
        let [once, often] = match Conventions::of(self.line.game).lost_pieces {
            LostPieces::Captured => ["missed a capture", "missed captures"],
            LostPieces::Departed => ["was played", "were played"],
        };
        match moves {
            [(_, after)] => {
                let fen = after.fen_in(self.line.notation);
                format!("if {played} {once} and stood: with `/FEN \"{fen}\"/` for it")
            }
            _ => format!("if {played} {often} and stood: with a `/FEN \"...\"/` for each"),
        }
    }

    fn in_words(&self, change: &Change) -> String {
        let old = &self.recorded[change.at..change.at + change.removed];
        let found = quoted(
            &old.iter()
                .map(|original| original.turn.text.as_str())
                .collect::<Vec<_>>()
                .join(" "),
        );
        let meant = quoted(&change.text());
        let place = self.line.ply_in_words(change.at);
        let next = quoted(&self.recorded[change.at].turn.text);
        match (old, &change.inserted[..]) {
            ([], _) if change.replaces_stray => {
                format!("with {meant} for the stray text at {place}, before {next}")
            }
            ([], _) => format!("with {meant} inserted at {place}, before {next}"),
            (_, []) => format!("without {found} at {place}"),
            ([_, .., _], [_, _, ..]) => format!(
                "with {} and {} swapped",
                self.move_and_place(change.at),
                self.move_and_place(change.at + change.removed - 1)
            ),
            _ => format!("with {meant} for {found} at {place}"),
        }
    }

    fn move_and_place(&self, at: usize) -> String {
        format!(
            "{} at {}",
            quoted(&self.recorded[at].turn.text),
            self.line.ply_in_words(at)
        )
    }
}
