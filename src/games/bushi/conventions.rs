//! How Bushi is written down and drawn.

use crate::games::{
    Conventions, GAME_TAG, LostPieces, Notation, OptionsIn, PieceKind, PieceLook, RuleQuestion,
    Terminator,
};

pub(super) static CONVENTIONS: Conventions = Conventions {
    tag: GAME_TAG,
    options_in: OptionsIn::RulesTag,
    terminator: Terminator::Result,
    extensions: &["bushi"],
    notations: &[Notation::Algebraic],
    move_characters: "0123456789abcdefghij-x:+o",
    lost_pieces: LostPieces::Departed,
    question: Some(RuleQuestion {
        key: "repeat-jump",
        words: "May a piece jump the same opposing piece twice in a game?",
        answers: [
            ("free", "nobody has to remember who has jumped whom"),
            ("pair", "we play by the letter of the rulebook"),
        ],
    }),
    pieces: &[
        PieceLook {
            kind: PieceKind::Small,
            nouns: ["small white piece", "small black piece"],
            fen_prefix: "",
            letters: ['P', 'p'],
            shapes: ['△', '▲'],
            radius: 12,
            rings: &[],
            terminal_sizes: [0.42, 0.42],
            crown: None,
        },
        PieceLook {
            kind: PieceKind::Medium,
            nouns: ["medium white piece", "medium black piece"],
            fen_prefix: "",
            letters: ['M', 'm'],
            shapes: ['○', '●'],
            radius: 19,
            rings: &[10],
            terminal_sizes: [0.72, 0.72],
            crown: None,
        },
        PieceLook {
            kind: PieceKind::Large,
            nouns: ["large white piece", "large black piece"],
            fen_prefix: "",
            letters: ['G', 'g'],
            shapes: ['□', '■'],
            radius: 26,
            rings: &[18, 10],
            terminal_sizes: [1.0, 1.0],
            crown: None,
        },
    ],
};
