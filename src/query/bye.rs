//! The words that pairing programs write in the place of a missing opponent.

use crate::tags::fold_to_ascii;

/// In lower-case ASCII letters, as are [`ALSO_SURNAMES`].
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "bye", "byes", "halfbye", "fullbye", "halfpointbye", "fullpointbye", "zeropointbye", "noopponent",
    "notpaired", "unpaired", "dummy", "spielfrei", "freilos", "vrijgeloot", "vrijeronde", "oneven",
    "exempt", "exempte", "riposo", "descanso", "descansa", "folga", "pauza", "volno", "svoboden",
];
/// These mean a bye only in a record with no moves.
const ALSO_SURNAMES: &[&str] = &["vrij", "frei", "free", "libre", "livre", "wolny", "forfait"];

/// Whether a player's name, in a record with so many plies, says that there was no opponent.
pub(super) fn is_bye(name: &str, plies: usize) -> bool {
    /// With room for brackets, and for letters of two bytes.
    const LONGEST: usize = 24;
    if name.len() > LONGEST {
        return false;
    }
    let folded = fold_to_ascii(name);
    // The comma or the initial of `Bye, S.` makes it a name.
    let word = folded.trim_matches(|sign: char| !sign.is_ascii_alphabetic());
    let letters = || word.bytes().filter(|sign| !b" -".contains(sign));
    let is_among = |words: &[&str]| words.iter().any(|known| letters().eq(known.bytes()));
    is_among(WORDS) || plies == 0 && is_among(ALSO_SURNAMES)
}
