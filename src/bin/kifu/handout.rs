//! `kifu convert --to handout`

use super::export::tell;
use super::{Common, Console, Outcome, signals};
use crate::common::names_a_file;
use kifu::unstable::{Export, count};
use std::path::{Path, PathBuf};

/// Writes the problems of all paths as one page. Returns how many of the records have a fault.
pub(super) fn write(
    export: &Export,
    title: Option<&str>,
    paths: &[PathBuf],
    output: Option<&Path>,
    common: &Common,
    console: &mut Console,
) -> Outcome<usize> {
    let output = output.filter(|path| names_a_file(path));
    let target = output.map(|output| common.target(output, paths));
    let (handout, faulty) = common.read(paths, console, |reader, console| {
        export.handout(reader, target.as_ref(), |event| {
            tell(event, export, console)
        })
    })?;
    if handout.bare_records > 0 {
        let records = count(handout.bare_records, "record");
        console.note(format_args!("{records} had no position to show"));
    }
    if handout.lost_marks > 0 {
        let marks = count(handout.lost_marks, "mark");
        console.warn(format_args!(
            "left out {marks} after a fault, where the position is unknown"
        ));
    }
    if handout.guesses > 0 {
        let diagrams = count(handout.guesses, "diagram");
        console.warn(format_args!(
            "the game of {diagrams} is a guess, since no tag names it; `--game` settles it"
        ));
    }
    let page = handout.to_html(title).ok_or(
        "the handout would be empty: it shows records with a FEN tag, \
         and positions that `kifu find --mark` has marked",
    )?;
    let Some(target) = target else {
        console.print(page)?;
        return Ok(faulty);
    };
    signals::clean_up_on_termination();
    let name = target.name().to_owned();
    console.replaced(name, target.write_other_text(page.as_bytes()))?;
    Ok(faulty)
}
