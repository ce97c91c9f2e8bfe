//! What a game declares beside its rules: its tags, files, move text and the looks of its pieces.

use super::{Game, Notation, Piece, PieceKind, Side, catalogue};
use crate::diagnostic::words::list;

/// Names a game in words. A value that names no game, as in `[Game "12"]`, is somebody's note.
pub const GAME_TAG: &str = "Game";
/// Names a game by its number in the PDN standard. A value that names no game is a fault.
pub const GAME_TYPE_TAG: &str = "GameType";
/// Gives rule options as `key=value`, for a game with [`OptionsIn::RulesTag`].
pub const RULES_TAG: &str = "Rules";

/// How a game is written down and drawn.
pub struct Conventions {
    /// Which of [`GAME_TAG`] and [`GAME_TYPE_TAG`] names the game.
    pub tag: &'static str,
    /// Where its rule options are given.
    pub options_in: OptionsIn,
    /// What ends its records.
    pub terminator: Terminator,
    /// The usual extension of its files, and then other letter cases that are common.
    pub extensions: &'static [&'static str],
    /// The ways in which its squares can be named.
    pub notations: &'static [Notation],
    /// The characters that repair tries where one may have been mistyped in a move with letters.
    pub move_characters: &'static str,
    /// Each kind of piece that it has.
    pub pieces: &'static [PieceLook],
    /// Where pieces go when they leave the board.
    pub lost_pieces: LostPieces,
    /// What to ask players who are about to record a game.
    pub question: Option<RuleQuestion>,
}

/// A question on one rule option that a newcomer can answer.
pub struct RuleQuestion {
    /// The option.
    pub key: &'static str,
    /// The question in plain words.
    pub words: &'static str,
    /// The value for yes, which is the one to propose, and for no. Each has its reason.
    pub answers: [(&'static str, &'static str); 2],
}

/// Where a record gives its rule options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionsIn {
    /// In the value of the tag that names the game.
    NamingTag,
    /// In a [`RULES_TAG`]. The players choose among them, so a fault may be due to another choice.
    RulesTag,
}

/// What is written after a record's last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terminator {
    Result,
    /// `*`, with the result in its tag.
    Asterisk,
}

/// What has become of the pieces that are not on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LostPieces {
    /// They were taken, and are not shown.
    Captured,
    /// They have gone home, and a picture lists them beside the board.
    Departed,
}

/// How one kind of piece is named and drawn.
pub struct PieceLook {
    /// The kind that looks so.
    pub kind: PieceKind,
    /// White's and Black's piece in a sentence.
    pub nouns: [&'static str; 2],
    /// What a FEN that lists squares puts before the square of such a piece.
    pub fen_prefix: &'static str,
    /// White's and Black's sign in ASCII.
    pub letters: [char; 2],
    /// The hollow and the filled sign.
    pub shapes: [char; 2],
    /// The radius of its disc in SVG, on a square of 60 units.
    pub radius: i32,
    /// The radius of each ring on the disc.
    pub rings: &'static [i32],
    /// The diameter of its disc in a terminal, as a part of a low and of a tall square's height.
    pub terminal_sizes: [f32; 2],
    /// If it wears a crown, the letter that stands for the crown on a disc in a terminal.
    pub crown: Option<char>,
}

impl PieceLook {
    /// The look that a game declares for this kind.
    pub fn of(kind: PieceKind) -> &'static PieceLook {
        catalogue()
            .flat_map(|rules| rules.conventions().pieces)
            .find(|look| look.kind == kind)
            .expect("each kind of piece belongs to a game")
    }
}

impl Piece {
    /// Such as `white king` or `small black piece`.
    pub(crate) fn noun(self) -> &'static str {
        PieceLook::of(self.kind).nouns[self.side as usize]
    }
}

impl Conventions {
    /// What `game` declares.
    #[inline]
    pub fn of(game: Game) -> &'static Conventions {
        game.rules.conventions()
    }

    /// The extensions of all games' files, each once, in the order of the games.
    pub fn all_extensions() -> Vec<&'static str> {
        let mut all = Vec::new();
        for &extension in catalogue().flat_map(|rules| rules.conventions().extensions) {
            if !all.contains(&extension) {
                all.push(extension);
            }
        }
        all
    }

    /// The usual extensions as a list in a sentence, each after `prefix`.
    pub fn extensions_in_words(prefix: &str, conjunction: &str) -> String {
        let mut all = Conventions::all_extensions();
        all.dedup_by(|one, other| one.eq_ignore_ascii_case(other));
        let spelled = all.iter().map(|extension| format!("{prefix}{extension}"));
        list(spelled, conjunction)
    }
}

impl Game {
    /// The game whose files have this extension, unless several games share it.
    pub(crate) fn by_extension(extension: &str) -> Option<Game> {
        let mut games =
            Game::all().filter(|&game| Conventions::of(game).extensions.contains(&extension));
        match (games.next(), games.next()) {
            (Some(game), None) => Some(game),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn options_in(self) -> OptionsIn {
        Conventions::of(self).options_in
    }

    /// Its kinds of piece.
    pub(crate) fn piece_kinds(self) -> impl Iterator<Item = PieceKind> {
        Conventions::of(self).pieces.iter().map(|look| look.kind)
    }

    /// Each kind of piece in each colour, White's first.
    pub(crate) fn pieces(self) -> impl Iterator<Item = Piece> {
        let of_side = move |side| self.piece_kinds().map(move |kind| Piece { side, kind });
        of_side(Side::White).chain(of_side(Side::Black))
    }

    pub(crate) fn terminator(self) -> Terminator {
        Conventions::of(self).terminator
    }

    pub(crate) fn can_be_written_in(self, notation: Notation) -> bool {
        Conventions::of(self).notations.contains(&notation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_extension_names_a_game_only_if_no_other_has_it() {
        assert_eq!(Game::by_extension("bushi"), Game::named("bushi"));
        assert_eq!(Game::by_extension("pdn"), None);
        assert_eq!(
            Conventions::extensions_in_words(".", "or"),
            ".pdn or .bushi"
        );
    }

    #[test]
    fn what_each_game_declares_agrees_with_its_rules() {
        for game in Game::all() {
            let conventions = Conventions::of(game);
            assert!(
                [GAME_TAG, GAME_TYPE_TAG].contains(&conventions.tag),
                "{game}"
            );
            let tag = game.rules.write_tag(game.settings);
            assert_eq!(Game::tagged(conventions.tag, &tag), Some(game));
            let has_square_one = game.square("1").is_some();
            assert_eq!(game.can_be_written_in(Notation::Numeric), has_square_one);
        }
    }
}
