//! What can still be read of an unknown move, such as the `31-2` of `31-2?`.

use crate::games::{Game, Notation, Play, Square};

const ILLEGIBLE: char = '?';
const CAPTURE_MARKS: [char; 4] = ['x', 'X', ':', '×'];
const DASHES: [char; 3] = ['-', '–', '—'];

/// Whether an unknown move names no part of a square.
pub(super) fn is_blank(text: &str) -> bool {
    !text.contains(|character: char| character.is_alphanumeric() && !is_mark(character))
}

/// Whether `play` may be what `text` stands for.
pub(super) fn fits(text: &str, play: &Play, game: Game, notation: Notation) -> bool {
    let leg_fits = |leg: &str, play: &Play| {
        let name =
            |square: Option<&Square>| Some(game.rules.name_of(*square?, notation)?.to_string());
        let ends = [name(play.path().first()), name(play.path().last())];
        let has_its_jump = !leg.contains(CAPTURE_MARKS) || !play.over().is_empty();
        has_its_jump && ends_fit(leg, &ends.map(Option::unwrap_or_default))
    };
    match (text.split_once('+'), play.bonus()) {
        (Some((main, rest)), Some(bonus)) => leg_fits(main, play) && leg_fits(rest, bonus),
        (Some(_), None) => false,
        // A bonus may be lost with the end of its move.
        (None, Some(_)) => is_blank(last_part(text)) && leg_fits(text, play),
        (None, None) => leg_fits(text, play),
    }
}

fn is_mark(character: char) -> bool {
    CAPTURE_MARKS.contains(&character) || DASHES.contains(&character)
}

fn last_part(leg: &str) -> &str {
    leg.rsplit(is_mark).next().unwrap_or(leg)
}

/// Only the ends count, since one move may have several routes.
fn ends_fit(leg: &str, [from, to]: &[String; 2]) -> bool {
    if let Some(square) = leg.strip_suffix("off") {
        return from == to && square_fits(square.trim_end_matches(is_mark), from);
    }
    match leg.split_once(is_mark) {
        Some((first, _)) => square_fits(first, from) && square_fits(last_part(leg), to),
        // The mark is lost too, so only what stands before and after the blot can be placed.
        None => {
            let whole = format!("{from}{to}");
            let head = leg.split(ILLEGIBLE).next().unwrap_or_default();
            let tail = leg.rsplit(ILLEGIBLE).next().unwrap_or_default();
            is_blank(leg) || whole.starts_with(head) && whole.ends_with(tail)
        }
    }
}

fn square_fits(written: &str, name: &str) -> bool {
    let written = written.trim();
    let is_sized = written.starts_with(char::is_uppercase)
        && written.chars().nth(1).is_some_and(char::is_lowercase);
    let square = written.chars().skip(usize::from(is_sized));
    let written = square.collect::<String>().to_ascii_lowercase();
    let written = written.trim_start_matches('0');
    match written.split_once(ILLEGIBLE) {
        _ if is_blank(written) => true,
        Some((head, rest)) => {
            let tail = rest.rsplit(ILLEGIBLE).next().unwrap_or(rest);
            name.len() > head.len() + tail.len() && name.starts_with(head) && name.ends_with(tail)
        }
        None => written == name,
    }
}

#[cfg(test)]
mod tests {
    use super::ends_fit;

    fn fit(leg: &str, from: &str, to: &str) -> bool {
        ends_fit(leg, &[from.to_owned(), to.to_owned()])
    }

    #[test]
    fn a_question_mark_stands_for_a_part_of_a_square_or_for_all_of_it() {
        assert!(fit("31-2?", "31", "27") && fit("?-27", "31", "27") && fit("...", "31", "27"));
        assert!(fit("e?:g5", "e3", "g5") && fit("Pe?-e9", "e10", "e9") && fit("31?", "31", "27"));
        assert!(!fit("31-2?", "32", "27") && !fit("7-2?", "7", "2") && !fit("?6", "31", "27"));
    }
}
