//! One record of a file, replayed: all that a command can ask about it.

use super::Batch;
use super::batch::ParsedBatch;
use crate::check::{self, MoveNumber, Plays, Verdict};
use crate::diagnostic::{Code, Diagnostic, Location, Span};
use crate::document::input::{Body, Lines};
use crate::record::json::{Imported, OwnHeading};
use crate::record::source::{Excerpt, Form, Neighbours, Source, first_number};
use crate::record::{Record, Script, Tag, spell_result};
use crate::render::{Look, report};
use crate::repair::{ReadAs, replay_as};
use crate::syntax::ParsedRecord;
use std::cell::OnceCell;

/// The list of plays keeps room for so many, for the next record.
const PLAYS_KEPT: usize = 4096;

/// A record that has been replayed, with no tree built for it: what [`Reader::map_in_order`] hands
/// out. It borrows the reader's buffers, so [`CheckedRecord::into_record`] is the way to keep it.
///
/// [`Reader::map_in_order`]: crate::Reader::map_in_order
pub struct CheckedRecord<'a> {
    pub(crate) batch: &'a Batch,
    pub(crate) number: usize,
    /// Where it stands in the batch's text.
    pub(crate) span: Span,
    pub(crate) parsed: ParsedRecord<'a>,
    pub(crate) verdict: Verdict,
    pub(crate) lines: &'a Lines<'a>,
    /// Its JSON or its row couldn't be read, so nothing is left of it but the fault.
    pub(crate) is_lost: bool,
    tags: OnceCell<Vec<Tag>>,
    title: OnceCell<Option<String>>,
    /// Its legal moves, if they were kept for a tree.
    plays: Option<&'a mut Plays>,
    /// Tells the game if no tag does.
    parsed_batch: &'a ParsedBatch<'a>,
    json: Option<(Box<Imported>, &'a Script)>,
}

impl<'a> CheckedRecord<'a> {
    /// A record of text that has been replayed.
    #[inline]
    pub(super) fn of_text(
        parsed_batch: &'a ParsedBatch<'a>,
        number: usize,
        parsed: ParsedRecord<'a>,
        mut verdict: Verdict,
        plays: Option<&'a mut Plays>,
    ) -> CheckedRecord<'a> {
        let ParsedBatch { batch, lines, .. } = parsed_batch;
        batch.file.options.note_game(verdict.game);
        if verdict.assumed && parsed.events.is_empty() && !parsed.problems.is_empty() {
            verdict
                .diagnostics
                .retain(|diagnostic| diagnostic.code != Code::AssumedGame);
        }
        if let Some((at, why)) = batch.encoding_warning(parsed.span) {
            let span = Span::new(at, parsed.text.ceil_char_boundary(at + 1));
            verdict
                .diagnostics
                .insert(0, Diagnostic::new(Code::Encoding, span, why));
        }
        let is_bad_row = |fault: &Diagnostic| fault.code == Code::BadRow;
        CheckedRecord {
            batch,
            number,
            span: parsed.span,
            parsed,
            verdict,
            lines,
            is_lost: parsed.broken && parsed.problems.iter().any(is_bad_row),
            tags: OnceCell::new(),
            title: OnceCell::new(),
            plays,
            parsed_batch,
            json: None,
        }
    }

    #[inline(never)]
    pub(super) fn with_json<T>(
        parsed_batch: &ParsedBatch,
        number: usize,
        span: Span,
        imported: Result<Imported, Box<Diagnostic>>,
        visit: impl FnOnce(CheckedRecord) -> T,
    ) -> T {
        let ParsedBatch { batch, lines, .. } = parsed_batch;
        let is_lost = imported.is_err();
        let mut imported = imported.unwrap_or_else(|fault| Imported {
            diagnostics: vec![*fault],
            span,
            ..Imported::default()
        });
        let script = Script::of(&imported.record);
        let mut verdict = if is_lost {
            Verdict::default()
        } else {
            script.replay(&mut imported.record, &batch.file.options.overrides)
        };
        batch.file.options.note_game(verdict.game);
        // The JSON reader's spans are in the file's text, and the replay's are in the script's.
        // Placing these now keeps `locate` from looking for them in the script.
        for diagnostic in &mut imported.diagnostics {
            diagnostic.location = Some(lines.locate(diagnostic.span));
        }
        verdict.diagnostics.append(&mut imported.diagnostics);
        let json = Some((Box::new(imported), &script));
        visit(CheckedRecord {
            batch,
            number,
            span,
            parsed: script.parsed(),
            verdict,
            lines,
            is_lost,
            tags: OnceCell::new(),
            title: OnceCell::new(),
            plays: None,
            parsed_batch,
            json,
        })
    }

    /// Plays a JSON record once more, for a listener.
    pub(crate) fn replay_json(&self, listener: &mut impl check::Listener) {
        if let Some((imported, _)) = &self.json {
            let overrides = &self.batch.file.options.overrides;
            let script = Script::with_comments(&imported.record);
            replay_as(script.parsed(), self.verdict.game, overrides, listener);
        }
    }

    /// Where [`CheckedRecord::text`] starts in the batch's text.
    pub(crate) fn text_start(&self) -> usize {
        let text = self.span.of(self.lines.text());
        self.span.end as usize - text.trim_start().len()
    }

    /// Whether its game matters: it has moves, a set-up or a winner.
    pub(crate) fn needs_game(&self) -> bool {
        has_play(self.parsed) || self.winner().is_some()
    }

    /// Its game, if its record text doesn't name that, and it has moves or a winner.
    pub(crate) fn guess(&self) -> Option<crate::games::Game> {
        let is_guessed = self.verdict.assumed && self.json.is_none();
        self.game().filter(|_| is_guessed && self.needs_game())
    }

    pub(super) fn guess_of_file(&self) -> crate::games::Game {
        self.parsed_batch.guess_for(self.span).game
    }

    /// Only the start of the record is in this batch.
    pub(crate) fn is_oversize(&self) -> bool {
        matches!(self.batch.chunk.body, Body::Oversize { .. })
    }

    /// The fault for which a tree would lack the record's text.
    #[inline]
    pub(crate) fn loss(&self) -> Option<Diagnostic> {
        if !self.is_lost && !self.is_oversize() {
            return None;
        }
        let mut faults = self.verdict.diagnostics.iter();
        let mut fault = faults.find(|fault| fault.is_error())?.clone();
        self.locate(&mut fault);
        Some(fault)
    }

    /// Its JSON has fields that writing it again would drop.
    pub(crate) fn has_unknown_fields(&self) -> bool {
        self.verdict
            .diagnostics
            .iter()
            .any(|warning| warning.code == Code::UnknownField)
    }

    /// Whether a finding only names the guess that [`Reader::on_guess`] tells of.
    ///
    /// [`Reader::on_guess`]: crate::Reader::on_guess
    pub fn is_guess_of_encoding(&self, finding: &Diagnostic) -> bool {
        finding.code == Code::Encoding && self.batch.chunk.text.doubt(self.span.range()).is_none()
    }

    /// The game that its tags name, if the user has it read as another.
    pub fn overruled_game(&self) -> Option<crate::games::Game> {
        let chosen = self.batch.file.options.overrides.game?;
        self.tag_list()
            .iter()
            .find_map(Tag::game)
            .filter(|tagged| tagged.name() != chosen.name())
    }

    /// Searches for what each faulty move meant, unless most of the file fails.
    #[inline]
    pub fn suggest(&mut self) {
        if !self.verdict.is_valid() && !self.is_lost && self.batch.file.misfit().is_none() {
            crate::repair::suggest(self.parsed, &mut self.verdict);
            if self.number > 1 && self.json.is_none() && !self.batch.file.is_table() {
                crate::repair::note_stray_tail(self.parsed, &mut self.verdict.diagnostics);
            }
        }
    }

    /// Gives a diagnostic its lines and columns.
    pub(crate) fn locate(&self, diagnostic: &mut Diagnostic) {
        if diagnostic.location.is_some() {
            return;
        }
        diagnostic.locate(|span| self.locate_span(span));
    }

    pub(super) fn locate_span(&self, span: Span) -> Location {
        let text = &self.batch.chunk.text.string;
        match &self.json {
            None => self.lines.locate(span),
            Some((imported, script)) => self.lines.locate(imported.find(span, script, text)),
        }
    }

    /// One of its diagnostics with the source line, the rule and the board.
    pub fn report(&self, diagnostic: &Diagnostic, look: Look) -> String {
        let mut diagnostic = diagnostic.clone();
        self.locate(&mut diagnostic);
        let (start, own) = (self.start(), std::slice::from_ref(&diagnostic));
        let first_number = first_number(self.parsed, start, own);
        report::human(&self.subject(first_number), &diagnostic, look)
    }

    pub(super) fn subject(&self, first_number: Option<MoveNumber>) -> report::Subject<'_> {
        let title = || crate::record::tags::title(self.tag_list(), self.verdict.game);
        report::Subject {
            origin: Some((&self.batch.file.origin.name, self.number)),
            title: self.title.get_or_init(title).clone(),
            first_number,
            game: self.start().map(|start| start.game()),
            text: self.lines.text(),
            offset: self.lines.start().offset,
        }
    }

    /// One of its diagnostics on one line, as editors read it.
    pub fn short_report(&self, diagnostic: &Diagnostic) -> String {
        let mut diagnostic = diagnostic.clone();
        self.locate(&mut diagnostic);
        report::short(self.file(), &diagnostic)
    }

    pub(crate) fn locate_all(&mut self) {
        let mut diagnostics = std::mem::take(&mut self.verdict.diagnostics);
        for diagnostic in &mut diagnostics {
            self.locate(diagnostic);
        }
        self.verdict.diagnostics = diagnostics;
    }

    pub(crate) fn tag_list(&self) -> &[Tag] {
        match &self.json {
            Some((imported, _)) => &imported.record.tags,
            None => self.tags.get_or_init(|| Tag::all_of(self.parsed)),
        }
    }

    /// The result on the game's own scale, such as `1-0`, `1-1` or `*`.
    pub fn result(&self) -> Option<&'a str> {
        let tag = self
            .parsed
            .tag("Result")
            .map(|tag| tag.value.of(self.parsed.text));
        spell_result(self.verdict.ending.score, self.verdict.game, tag)
    }

    /// What a JSON record says of itself, which it keeps when its file is rewritten.
    pub(crate) fn json_heading(&self) -> OwnHeading {
        self.json
            .as_ref()
            .map_or(OwnHeading::NEW, |(imported, _)| imported.heading.clone())
    }

    /// The bare tree: its diagnostics have no places, and it has no origin.
    pub(crate) fn into_tree(self) -> Record {
        if let Some(stand_in) = self.stand_in() {
            return stand_in;
        }
        let mut record = if let Some((mut imported, _)) = self.json {
            imported.record.take_findings(self.verdict);
            imported.record
        } else {
            let overrides = &self.batch.file.options.overrides;
            let mut replayed = Plays::new();
            if self.plays.is_none() {
                let guess = || self.parsed_batch.guess_for(self.span);
                check::replay(self.parsed, overrides, guess, Some(&mut replayed));
            }
            let plays = self.plays.unwrap_or(&mut replayed);
            let record = Record::build(self.parsed, self.verdict, plays, !overrides.is_empty());
            plays.shrink_to(PLAYS_KEPT);
            record
        };
        record.day_order = self.batch.day_order;
        record
    }

    /// The tree, having learnt whether its game may be written into it.
    pub(crate) fn into_record_for_text(self) -> Record {
        let parsed = self.parsed;
        let mut record = self.into_tree();
        record.prove_game(parsed);
        record
    }

    /// What a later search or report needs.
    pub(super) fn source(&self) -> Source {
        let excerpt = Excerpt::around(self.span, self.lines);
        let is_misread = !self.verdict.is_valid() && self.batch.file.misfit().is_some();
        let neighbours = match self.batch.chunk.body {
            Body::Records { more } => Neighbours {
                before: self.number > 1,
                after: more || (self.span.end as usize) < self.lines.text().len(),
            },
            _ => Neighbours {
                before: false,
                after: false,
            },
        };
        let form = if is_misread || self.is_lost || self.is_oversize() {
            Form::Unmendable(excerpt)
        } else if self.json.is_some() {
            Form::Json(excerpt)
        } else {
            Form::Text {
                excerpt,
                neighbours,
            }
        };
        Source {
            form,
            read_as: ReadAs {
                game: self.verdict.game,
                overrides: self.batch.file.options.overrides.clone(),
            },
            first_number: first_number(self.parsed, self.start(), self.findings()),
        }
    }
}

/// Whether a record has a move or a set-up, which need a game.
pub fn has_play(record: ParsedRecord) -> bool {
    record.events.iter().any(|event| event.kind.is_turn()) || record.tag("FEN").is_some()
}
