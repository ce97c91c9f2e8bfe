//! One record of a file, replayed: all that a command can ask about it.

use super::Batch;
use crate::check::{self, Guess, Plays, Verdict};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::files::input::{Body, Lines};
use crate::record::json::{Imported, OwnHeading};
use crate::record::{Record, Script, Tag, spell_result};
use crate::syntax::ParsedRecord;

pub struct Entry<'a> {
    pub batch: &'a Batch,
    pub number: usize,
    /// Where it stands in the batch's text.
    pub span: Span,
    pub parsed: ParsedRecord<'a>,
    pub verdict: Verdict,
    pub lines: &'a Lines<'a>,
    /// Its JSON couldn't be read, so nothing is left of it but the fault.
    pub is_lost: bool,
    plays: Option<&'a mut Plays>,
    json: Option<(Box<Imported>, &'a Script)>,
}

impl<'a> Entry<'a> {
    #[inline]
    pub(super) fn of_text<'g>(
        batch: &'a Batch,
        number: usize,
        lines: &'a Lines<'a>,
        parsed: ParsedRecord<'a>,
        guess: impl FnOnce() -> &'g Guess,
        mut plays: Option<&'a mut Plays>,
    ) -> Entry<'a> {
        let mut verdict = check::replay(
            parsed,
            &batch.file.options.overrides,
            guess,
            plays.as_deref_mut(),
        );
        if verdict.assumed && parsed.events.is_empty() && !parsed.problems.is_empty() {
            verdict
                .diagnostics
                .retain(|diagnostic| diagnostic.code != Code::AssumedGame);
        }
        if let Some((at, doubt)) = batch.chunk.text.doubt(parsed.span.range()) {
            let span = Span::new(at, parsed.text.ceil_char_boundary(at + 1));
            verdict
                .diagnostics
                .insert(0, Diagnostic::new(Code::Encoding, span, doubt.to_owned()));
        }
        Entry {
            batch,
            number,
            span: parsed.span,
            parsed,
            verdict,
            lines,
            is_lost: false,
            plays,
            json: None,
        }
    }

    #[inline(never)]
    pub(super) fn with_json<T>(
        batch: &Batch,
        number: usize,
        lines: &Lines,
        span: Span,
        imported: Result<Imported, Box<Diagnostic>>,
        visit: impl FnOnce(Entry) -> T,
    ) -> T {
        let is_lost = imported.is_err();
        let mut imported = imported.unwrap_or_else(|fault| Imported {
            diagnostics: vec![*fault],
            ..Imported::default()
        });
        let script = Script::of(&imported.record);
        let mut verdict = if is_lost {
            Verdict::default()
        } else {
            script.replay(&mut imported.record, &batch.file.options.overrides)
        };
        // Until `locate`, these are told from the script's by having a place.
        imported
            .diagnostics
            .iter_mut()
            .for_each(|diagnostic| diagnostic.place = Some(lines.place(diagnostic.span)));
        verdict.diagnostics.append(&mut imported.diagnostics);
        let json = Some((Box::new(imported), &script));
        visit(Entry {
            batch,
            number,
            span,
            parsed: script.parsed(),
            verdict,
            lines,
            is_lost,
            plays: None,
            json,
        })
    }

    /// Only the start of the record is in this batch.
    pub fn is_oversize(&self) -> bool {
        matches!(self.batch.chunk.body, Body::Oversize { .. })
    }

    /// The fault for which a tree would lack the record's text.
    #[inline]
    pub fn loss(&self) -> Option<Diagnostic> {
        let mut faults = self
            .verdict
            .diagnostics
            .iter()
            .filter(|_| self.is_lost || self.is_oversize());
        let mut fault = faults.find(|fault| fault.is_error())?.clone();
        self.locate(&mut fault);
        Some(fault)
    }

    /// Its JSON has fields that writing it again would drop.
    pub fn has_unknown_fields(&self) -> bool {
        self.verdict
            .diagnostics
            .iter()
            .any(|warning| warning.code == Code::UnknownField)
    }

    /// The game that its tags name, if the user has it read as another.
    pub fn overruled_game(&self) -> Option<crate::games::Game> {
        let chosen = self.batch.file.options.overrides.game?;
        self.tags()
            .iter()
            .find_map(Tag::game)
            .filter(|tagged| tagged.name() != chosen.name())
    }

    /// Says what was meant, if anything is wrong and the file as a whole is not to blame.
    #[inline]
    pub fn suggest(&mut self) {
        if !self.verdict.is_valid() && !self.is_lost && self.batch.file.misfit().is_none() {
            crate::repair::suggest(self.parsed, &mut self.verdict);
            if self.number > 1 && self.json.is_none() {
                crate::repair::note_stray_tail(self.parsed, &mut self.verdict);
            }
        }
    }

    /// Gives a diagnostic its lines and columns. Its spans then lie in the batch's text.
    pub fn locate(&self, diagnostic: &mut Diagnostic) {
        if diagnostic.place.is_some() {
            return;
        }
        let text = &self.batch.chunk.text.string;
        let in_file = |span: Span| match &self.json {
            None => span,
            Some((imported, script)) => match script
                .turn_at(span)
                .and_then(|turn| imported.moves.get(turn))
            {
                Some(turn) if span.len() == 0 => Span {
                    end: turn.start,
                    ..*turn
                },
                Some(turn) => *turn,
                None => self.span.find(text, span.of(self.parsed.text)),
            },
        };
        diagnostic.locate(|span| (in_file(span), self.lines.place(in_file(span))));
    }

    pub fn locate_all(&mut self) {
        let mut diagnostics = std::mem::take(&mut self.verdict.diagnostics);
        diagnostics
            .iter_mut()
            .for_each(|diagnostic| self.locate(diagnostic));
        self.verdict.diagnostics = diagnostics;
    }

    pub fn tags(&self) -> Vec<Tag> {
        self.json.as_ref().map_or_else(
            || Tag::all_of(self.parsed),
            |(imported, _)| imported.record.tags.clone(),
        )
    }

    pub fn result(&self) -> Option<&'a str> {
        let tag = self
            .parsed
            .tag("Result")
            .map(|tag| tag.value.of(self.parsed.text));
        spell_result(self.verdict.ending.score, self.verdict.game, tag)
    }

    /// What a JSON record says of itself, which it keeps when its file is rewritten.
    pub fn json_heading(&self) -> OwnHeading {
        self.json
            .as_ref()
            .map(|(imported, _)| imported.heading.clone())
            .unwrap_or_default()
    }

    pub fn into_record(self) -> Record {
        let Some((mut imported, _)) = self.json else {
            let overridden = !self.batch.file.options.overrides.is_empty();
            return Record::build(
                self.parsed,
                self.verdict,
                self.plays.expect("the entry was made for a tree"),
                overridden,
            );
        };
        imported.record.take_findings(self.verdict);
        imported.record
    }

    /// The tree, having learnt whether its game may be written into it.
    pub fn into_record_for_text(self) -> Record {
        let parsed = self.parsed;
        let mut record = self.into_record();
        record.prove_game(parsed);
        record
    }

    /// The tree with all that is known of it.
    pub fn into_full_record(mut self) -> Record {
        self.suggest();
        self.locate_all();
        let is_partial = self.loss().is_some() || self.has_unknown_fields();
        Record {
            is_partial,
            ..self.into_record_for_text()
        }
    }
}
