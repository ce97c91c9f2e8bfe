//! Reading new text as any later command would, and comparing it with the records that were meant.

use super::{Target, Warnings};
use crate::document::input::Source;
use crate::document::read::{Batches, Folded, Keep, Loaded, NO_RECORD};
use crate::document::write::{Difference, Digest, SaveError, name_record};
use crate::files::threads;
use crate::record::tags;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;
use tempfile::SpooledTempFile;

/// The digests of the records that were meant. Those of a huge file wait on disk, so that memory
/// stays flat.
pub(super) struct Ledger {
    digests: BufWriter<SpooledTempFile>,
    length: usize,
}

impl Ledger {
    pub fn in_folder(folder: &Path) -> Ledger {
        const MOST_IN_MEMORY: usize = 1 << 20;
        Ledger {
            digests: BufWriter::new(tempfile::spooled_tempfile_in(MOST_IN_MEMORY, folder)),
            length: 0,
        }
    }

    pub fn add(&mut self, digest: Digest) -> io::Result<()> {
        self.length += 1;
        self.digests.write_all(&digest.to_bytes())
    }

    fn into_digests(self) -> io::Result<impl Iterator<Item = io::Result<Digest>>> {
        let mut file = self.digests.into_inner()?;
        file.rewind()?;
        let mut reader = BufReader::new(file);
        Ok((0..self.length).map(move |_| {
            let mut bytes = [0; Digest::BYTES];
            reader
                .read_exact(&mut bytes)
                .map(|()| Digest::from_bytes(bytes))
        }))
    }
}

/// A record of the new text.
struct Found {
    digest: Digest,
    title: Option<String>,
}

pub(super) fn compare(
    new_text: File,
    ledger: Ledger,
    target: &Target,
) -> Result<Warnings, SaveError> {
    let mut expected = ledger.into_digests()?;
    let mut number = 0;
    let mut other_guess = None;
    let mut check = |found: &Found| {
        number += 1;
        let record = || name_record(number, found.title.as_deref());
        let Some(meant) = expected.next().transpose()? else {
            return Err(SaveError::differs(&record(), Difference::Added));
        };
        match meant.difference(found.digest) {
            None => Ok(()),
            // An extract lacks the evidence of its source, which itself stays as it is.
            Some(Difference::Guess)
                if !target.is_input && (found.digest.is_valid() || !meant.is_valid()) =>
            {
                other_guess.get_or_insert_with(|| format!("{} {}", record(), Difference::Guess));
                Ok(())
            }
            Some(difference) => Err(SaveError::differs(&record(), difference)),
        }
    };
    let batches = Batches::new(Source::only(&target.name, new_text), target.options.clone());
    threads::run(batches, target.threads, read_batch, |step| match step {
        Folded::Records(_, records) => records.iter().try_for_each(&mut check),
        Folded::End { trouble, .. } => match trouble {
            None | Some(NO_RECORD) => Ok(()),
            Some(reason) => Err(SaveError::Unreadable {
                reason: reason.to_owned(),
            }),
        },
    })?;
    if expected.next().is_some() {
        let record = name_record(number + 1, None);
        return Err(SaveError::differs(&record, Difference::Missing));
    }
    Ok(other_guess.into_iter().collect())
}

fn read_batch(loaded: &mut Loaded, records: &mut Vec<Found>) {
    records.clear();
    loaded.check_each(Keep::Moves, |checked| {
        let (digest, record) = Digest::of_checked(checked);
        let title = tags::title(&record.tags, record.game);
        records.push(Found { digest, title });
    });
}
