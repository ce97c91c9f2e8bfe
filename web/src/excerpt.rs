//! The text around the cursor. It is all that is read again for a keystroke, so typing is as quick
//! in a large file as in a small one.

use crate::changes::{self, Edit};
use crate::fault::Fault;
use crate::offsets::Offsets;
use crate::{Outcome, json, reader, refuse};
use kifu::record::Placing;
use kifu::{Comment, MovePath, Position, Record, RecordFile, Trace};
use std::ops::Range;
use wasm_bindgen::prelude::wasm_bindgen;

/// Offsets are in UTF-16 units, from the start of the excerpt.
#[wasm_bindgen]
pub struct Excerpt {
    text: String,
    name: String,
    guess: Option<String>,
    starts: Vec<usize>,
    file: RecordFile,
    current: Option<Current>,
}

/// The record that the cursor is in.
pub struct Current {
    index: usize,
    pub record: Record,
    /// In the order of the text.
    pub spans: Vec<(MovePath, Range<usize>)>,
    /// The move that the cursor is in or after.
    pub path: MovePath,
}

impl Current {
    /// The cursor's place or, from an illegal move on, the last before it.
    pub fn place(&self) -> MovePath {
        let mut place = self.path.clone();
        while self
            .record
            .move_at(&place)
            .is_some_and(|turn| turn.play().is_none())
        {
            place = place.with_played(place.played() - 1);
        }
        place
    }

    pub fn position(&self) -> Outcome<Position> {
        let position = self.record.position_at(&self.place());
        position.map_or_else(|| refuse("there is no legal position here"), Ok)
    }

    pub fn span_of(&self, path: &MovePath) -> Option<Range<usize>> {
        let found = self.spans.iter().find(|(own, _)| own == path);
        found.map(|(_, span)| span.clone())
    }

    /// Where the cursor stands for a place: after its move, or before the first.
    pub fn cursor_at(&self, path: &MovePath) -> Option<usize> {
        match self.span_of(path) {
            Some(span) => Some(span.end),
            None => Some(self.spans.first()?.1.start),
        }
    }
}

impl Excerpt {
    /// Moves to an offset. It is an error if the text has no record.
    pub(crate) fn at(&mut self, cursor: usize) -> Outcome<&mut Current> {
        let offsets = Offsets::of(&self.text);
        let index = self
            .starts
            .partition_point(|&start| offsets.in_units(start) <= cursor);
        self.select(index.saturating_sub(1))?;
        let current = self.current.as_mut().expect("it has been selected");
        let passed = current.spans.iter().rfind(|(_, span)| span.start < cursor);
        current.path = passed.map_or(MovePath::START, |(path, _)| path.clone());
        Ok(current)
    }

    fn select(&mut self, index: usize) -> Outcome<&mut Current> {
        if index >= self.starts.len() {
            return refuse("there is no record here");
        }
        if self
            .current
            .as_ref()
            .is_none_or(|current| current.index != index)
        {
            let offsets = Offsets::of(&self.text);
            let in_units =
                |span: Range<usize>| offsets.in_units(span.start)..offsets.in_units(span.end);
            let (spans, record) = self.file.with_original(index, |record| {
                (record.move_spans(), record.try_into_record())
            });
            self.current = Some(Current {
                index,
                record: record?,
                spans: spans
                    .into_iter()
                    .map(|(path, span)| (path, in_units(span)))
                    .collect(),
                path: MovePath::START,
            });
        }
        Ok(self.current.as_mut().expect("it has been set"))
    }

    fn reread(&self, text: &str) -> Outcome<Excerpt> {
        Excerpt::new(text.to_owned(), self.name.clone(), self.guess.clone())
    }

    /// The changes that `change` makes in a copy of the file. The cursor goes to `path`.
    fn edit(
        &self,
        path: &MovePath,
        change: impl FnOnce(&mut RecordFile, usize) -> Outcome<()>,
    ) -> Outcome<Edit> {
        let index = self.current.as_ref().map_or(0, |current| current.index);
        let mut file = self.reread(&self.text)?.file;
        change(&mut file, index)?;
        let new = changes::edited_text(&file)?;
        Ok(Edit {
            changes: changes::between(&self.text, &new),
            cursor: self.reread(&new)?.select(index)?.cursor_at(path),
            message: String::new(),
        })
    }

    /// The changes that make the current record into this one.
    pub(crate) fn replace(&self, record: Record, path: &MovePath) -> Outcome<Edit> {
        if !record.is_whole() {
            return Err(kifu::record::EditError::NotWhole.into());
        }
        self.edit(path, |file, index| {
            file.replace(index, record);
            Ok(())
        })
    }
}

#[wasm_bindgen]
impl Excerpt {
    #[wasm_bindgen(constructor)]
    pub fn new(text: String, name: String, guess: Option<String>) -> Outcome<Excerpt> {
        let mut starts = Vec::new();
        let reader = reader(&text, &name, guess.as_deref());
        let file = crate::file::whole(reader, |record| starts.push(record.range().start))?;
        Ok(Excerpt {
            text,
            name,
            guess,
            starts,
            file,
            current: None,
        })
    }

    /// The faults and warnings of the record at the cursor.
    pub fn faults(&mut self, cursor: usize, suggests: bool) -> Outcome {
        if suggests {
            self.at(cursor)?.record.suggest();
        }
        let diagnostics = self.at(cursor)?.record.diagnostics().to_vec();
        let offsets = Offsets::of(&self.text);
        let faults = diagnostics
            .iter()
            .map(|found| Fault::of(found, 0, &offsets));
        json(&faults.collect::<Vec<_>>())
    }

    /// Makes a suggestion, which is named by its index and by that of its fault.
    pub fn repair(&mut self, cursor: usize, fault: usize, suggestion: usize) -> Outcome {
        let current = self.at(cursor)?;
        current.record.suggest();
        let mut record = current.record.clone();
        let fault = record.diagnostics().get(fault).cloned();
        let Some((suggestion, fault)) = fault
            .as_ref()
            .and_then(|it| Some((it.suggestions().get(suggestion)?, it)))
        else {
            return refuse("that suggestion no longer applies");
        };
        let path = fault.path().cloned().unwrap_or_default();
        if let Some(game) = suggestion.game() {
            record.set_game(game);
            return json(&self.replace(record, &path)?);
        }
        json(&self.edit(&path, |file, index| {
            let summary = file.mend_with(Trace::Comment, |faulty, mending| {
                if faulty
                    .origin()
                    .is_some_and(|origin| origin.number() == index + 1)
                {
                    mending.force_repair(fault, suggestion);
                }
            })?;
            match summary.repairs_made() {
                0 => refuse("that repair can't be made in this record"),
                _ => Ok(()),
            }
        })?)
    }

    /// Plays a move at the cursor. One that the record has there is only followed.
    pub fn play(&mut self, cursor: usize, text: &str) -> Outcome {
        let current = self.at(cursor)?;
        let (place, position) = (current.place(), current.position()?);
        let play = position.read_play(text)?;
        if let Some(known) = current
            .record
            .continuation_to(&place, &position.after(&play)?)
        {
            return json(&Edit {
                cursor: current.cursor_at(&known),
                ..Edit::default()
            });
        }
        let mut record = current.record.clone();
        let entered = record.enter(&place, &play, Placing::Next)?;
        let message = entered
            .replaced
            .map(|old| format!("`{text}` takes the place of the illegal `{old}`."));
        json(&Edit {
            message: message.unwrap_or_default(),
            ..self.replace(record, &entered.path)?
        })
    }

    /// Adds a record after the last, which may need a terminator for that. The cursor goes into it.
    pub fn append(&self, text: &str) -> Outcome {
        let mut file = self.reread(&self.text)?.file;
        file.push(text.parse()?);
        let new = changes::edited_text(&file)?;
        json(&Edit {
            changes: changes::between(&self.text, &new),
            cursor: new.rfind('*').map(|end| Offsets::of(&new).in_units(end)),
            message: String::new(),
        })
    }

    pub fn set_result(&mut self, cursor: usize, result: &str) -> Outcome {
        let current = self.at(cursor)?;
        let (mut record, path) = (current.record.clone(), current.path.clone());
        record.set_score(result.parse()?);
        json(&self.replace(record, &path)?)
    }

    /// Marks the position at the cursor for a handout, as `kifu find --mark` does.
    pub fn mark(&mut self, cursor: usize) -> Outcome {
        let current = self.at(cursor)?;
        let (mut record, place) = (current.record.clone(), current.place());
        let comments = match record.move_at(&place) {
            Some(turn) => turn.comments(),
            None => record.main_line().comments(),
        };
        if comments.iter().any(kifu::query::is_mark) {
            return refuse("this position is marked already");
        }
        record.add_comment(&place, Comment::new(kifu::query::MATCH_COMMENT));
        json(&self.replace(record, &place)?)
    }
}
