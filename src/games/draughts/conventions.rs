//! How draughts is written down and drawn, in every variant.

use crate::games::{
    Conventions, GAME_TYPE_TAG, LostPieces, Notation, OptionsIn, PieceKind, PieceLook, Terminator,
};

pub(super) static CONVENTIONS: Conventions = Conventions {
    tag: GAME_TYPE_TAG,
    options_in: OptionsIn::NamingTag,
    terminator: Terminator::Asterisk,
    extensions: &["pdn", "PDN"],
    notations: &[Notation::Numeric, Notation::Algebraic],
    move_characters: "0123456789abcdefghijkl-x:",
    lost_pieces: LostPieces::Captured,
    question: None,
    pieces: &[
        PieceLook {
            kind: PieceKind::Man,
            nouns: ["white man", "black man"],
            fen_prefix: "",
            letters: ['w', 'b'],
            shapes: ['○', '●'],
            radius: 22,
            rings: &[14],
            terminal_sizes: [1.0, 0.9],
            crown: None,
        },
        PieceLook {
            kind: PieceKind::King,
            nouns: ["white king", "black king"],
            fen_prefix: "K",
            letters: ['W', 'B'],
            shapes: ['♔', '♚'],
            radius: 22,
            rings: &[],
            terminal_sizes: [1.0, 0.9],
            crown: Some('K'),
        },
    ],
};
