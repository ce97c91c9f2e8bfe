//! The members of a tar archive.

use super::archive::{Content, Index, Member, is_hidden};
use super::may_hold_records;
use crate::document::input::{Stream, describe};
use crate::files::paths::{Counted, Progress};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek};
use tar::{EntryType, Header};

/// The size of a header, and the unit to which data is padded.
pub const BLOCK: usize = 512;

/// The oldest archives have no signature, so a header is known by its checksum.
pub fn is_header(bytes: &[u8]) -> bool {
    if bytes.len() != BLOCK || !bytes.contains(&0) {
        return false;
    }
    let mut header = Header::from_byte_slice(bytes).clone();
    let Ok(stored) = header.cksum() else {
        return false;
    };
    header.set_cksum();
    header.cksum().is_ok_and(|sum| sum == stored)
}

/// A tar archive has no index, so the members that may be read are put in a temporary file.
pub fn index(stream: Stream) -> io::Result<Index> {
    let (mut file, mut members) = (tempfile::tempfile()?, Vec::new());
    let trouble = match copy_members(stream, &mut file, &mut members) {
        Ok(()) => None,
        Err(error) => Some(format!(
            "this tar archive is damaged or cut off: {}",
            describe(&error)
        )),
    };
    Ok(Index {
        file,
        members,
        trouble,
    })
}

fn copy_members(stream: Stream, file: &mut File, members: &mut Vec<Member>) -> io::Result<()> {
    let read = Progress::default();
    let mut archive = tar::Archive::new(Counted(stream, read.clone()));
    // Archives may have been joined, and the checksum of a compressed one comes after its end mark.
    archive.set_ignore_zeros(true);
    let mut end_of_members = 0;
    for entry in archive.entries()? {
        let mut entry = entry?;
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let is_seen = !is_hidden(&name) && !name.ends_with('/');
        match entry.header().entry_type() {
            EntryType::Link | EntryType::Symlink if is_seen => {
                let target = String::from_utf8_lossy(&entry.link_name_bytes().unwrap_or_default())
                    .into_owned();
                let content = Content::Refused(format!("this member is only a link to {target}"));
                members.push(Member { name, content });
            }
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse if is_seen => {
                let start = file.stream_position()?;
                // The first may be the only one, which is read whatever its name.
                let size = if members.is_empty() || may_hold_records(&name) {
                    entry.size()
                } else {
                    0
                };
                let copied = io::copy(&mut entry.by_ref().take(size), file);
                let length = file.stream_position()? - start;
                members.push(Member {
                    name,
                    content: Content::Plain { start, length },
                });
                if copied? < size {
                    return Err(ErrorKind::UnexpectedEof.into());
                }
            }
            _ => {}
        }
        io::copy(&mut entry, &mut io::sink())?;
        end_of_members = read.bytes().next_multiple_of(BLOCK as u64);
    }
    let has_end_mark = read.bytes() > end_of_members;
    if has_end_mark {
        Ok(())
    } else {
        Err(ErrorKind::UnexpectedEof.into())
    }
}
