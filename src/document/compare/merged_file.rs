//! Two files merged into the bytes of one.

use super::Edition;
use crate::compare::RecordList;
use crate::compare::merge::{Kin, Lists, MergedRecord, Preference, Provenance, doubts_in_words};
use crate::document::write::{
    Assembled, Digest, Ending, Frame, Reencoding, SaveError, Writer, Written, seam,
};

/// Two files merged as by [`merge_all`](crate::merge_all), in the format and encoding of ours.
pub struct MergedFile {
    pub(crate) assembled: Assembled,
    conflicts: usize,
}

struct Merge<'a> {
    base: Option<&'a Edition>,
    sides: [&'a Edition; 2],
    lists: Lists<'a>,
    /// The edition whose file the result replaces.
    replaced: Option<&'a Edition>,
    conflicts: usize,
    /// A record has lost fields of its JSON that kifu doesn't know.
    has_lost_fields: [bool; 2],
}

impl MergedFile {
    /// Merges the files in memory, and settles the conflicts that `preference` covers.
    pub fn new(
        base: Option<&Edition>,
        sides: [&Edition; 2],
        preference: Preference,
    ) -> Result<MergedFile, SaveError> {
        MergedFile::of(base, sides, preference, None, false)
    }

    /// If the result will replace one of the editions, it has the format and encoding of that.
    pub(crate) fn of(
        base: Option<&Edition>,
        sides @ [ours, theirs]: [&Edition; 2],
        preference: Preference,
        replaced: Option<&Edition>,
        is_guarded: bool,
    ) -> Result<MergedFile, SaveError> {
        let lists = Lists {
            base: base.map(|base| base as &dyn RecordList),
            sides: [ours, theirs],
            preference,
        };
        let mut merge = Merge {
            base,
            sides,
            lists,
            replaced,
            conflicts: 0,
            has_lost_fields: [false; 2],
        };
        let is_blank = |edition: &Edition| edition.document.text.string.trim().is_empty();
        let model = replaced
            .into_iter()
            .chain([ours])
            .find(|edition| !is_blank(edition))
            .unwrap_or(theirs);
        let is_all_theirs = base
            .is_some_and(|base| base.document.text.string == ours.document.text.string)
            && theirs.document.file.format() == model.document.file.format();
        let (kin, doubts) = if is_all_theirs {
            Default::default()
        } else {
            lists.find_kin()
        };
        let reencoding = if replaced.is_some() {
            Reencoding::IfNamed
        } else {
            Reencoding::IfNeeded
        };
        let mut assembled =
            Frame::assemble(&model.document, reencoding, is_guarded, |frame, writer| {
                if !is_all_theirs {
                    return merge.join(&kin, frame, writer);
                }
                writer.margins = frame.margins(&theirs.document);
                (0..theirs.len())
                    .try_for_each(|index| writer.push(&frame.keep(&theirs.document, index, &[])))
            })?;
        let warnings = &mut assembled.warnings;
        warnings.extend(doubts_in_words(&doubts, sides.map(Edition::name)));
        for (side, _) in sides
            .iter()
            .zip(merge.has_lost_fields)
            .filter(|(_, has_lost)| *has_lost)
        {
            warnings.push(format!(
                "{} has fields that kifu doesn't know; records that were rewritten lack them",
                side.name()
            ));
        }
        for edition in sides.into_iter().chain(base) {
            let text = &edition.document.text;
            if let Some((_, doubt)) = text.doubt(0..text.string.len()) {
                warnings.push(format!("{}: {doubt}", edition.name()));
            }
        }
        Ok(MergedFile {
            assembled,
            conflicts: merge.conflicts,
        })
    }

    /// The merged file.
    pub fn bytes(&self) -> &[u8] {
        &self.assembled.bytes
    }

    /// How many conflicts are marked in it.
    pub fn conflicts(&self) -> usize {
        self.conflicts
    }

    /// What the user should know of the merge.
    pub fn warnings(&self) -> &[String] {
        &self.assembled.warnings
    }
}

impl Merge<'_> {
    fn join(
        &mut self,
        all_kin: &[Kin],
        frame: &Frame,
        writer: &mut Writer,
    ) -> Result<(), SaveError> {
        self.conflicts = 0;
        // A record that would take something from the next one is safe at the end of the file.
        let (mut last, mut open_ended) = (None::<Written>, Vec::new());
        for &kin in all_kin {
            let (records, conflicts) = self.lists.merge(kin);
            self.conflicts += conflicts;
            for merged in records {
                let next = self.written(merged, kin, frame)?;
                writer.warnings.extend_from_slice(next.warnings());
                match last.take() {
                    Some(open) if takes_from(&open, &next) => open_ended.push(open),
                    Some(closed) => writer.push(&closed)?,
                    None => {}
                }
                last = Some(next);
            }
        }
        last.iter()
            .chain(&open_ended)
            .try_for_each(|record| writer.push(record))
    }

    fn written(
        &mut self,
        merged: MergedRecord,
        kin: Kin,
        frame: &Frame,
    ) -> Result<Written, SaveError> {
        let is_json = frame.layout.format.is_json();
        let mut written = match merged.provenance {
            Provenance::Kept(side, index)
                if let document = &side.of(self.sides[0], self.sides[1]).document
                    && document.file.is_json() == is_json
                    && !(is_json && merged.mark.is_some()) =>
            {
                let start = document.range(index).start;
                let mark = merged
                    .mark
                    .as_ref()
                    .map(|mark| (start..start, format!("{{{}}}\n", mark.text())));
                let mut written = frame.keep(document, index, mark.as_slice());
                if mark.is_some() {
                    written.digest = Digest::of(&merged.into_record(self.lists));
                }
                written
            }
            _ => {
                self.note_lost_fields(kin)?;
                frame.options.write_record(&merged.into_record(self.lists))
            }
        };
        // Editions of one file hold one game, even where too few moves make the guesses differ.
        if self.base.is_some_and(|base| base.guessed_game.is_some())
            && written.ending == Ending::Plain
        {
            written.forget_guess();
        }
        Ok(written)
    }

    /// It is an error if the file that is replaced would lose them.
    fn note_lost_fields(&mut self, kin: Kin) -> Result<(), SaveError> {
        for (side, edition) in self.sides.into_iter().enumerate() {
            let is_lost = |index: &usize| edition.with_unknown_fields.binary_search(index).is_ok();
            if let Some(index) = kin.sides[side].filter(is_lost) {
                if self
                    .replaced
                    .is_some_and(|replaced| std::ptr::eq(replaced, edition))
                {
                    return Err(SaveError::of_unknown_fields(index + 1));
                }
                self.has_lost_fields[side] = true;
            }
        }
        Ok(())
    }
}

/// Whether something that `open` never closes would take in some of `next`.
fn takes_from(open: &Written, next: &Written) -> bool {
    open.ending == Ending::Open
        && open.distance_to(next) != Some(1)
        && seam::between(&open.text, "\n\n", &next.text).is_none()
}
