//! The stable name of each kind of fault and warning. `docs/reference/codes.md` explains them.

use super::Severity;

macro_rules! codes {
    ($($severity:ident { $($variant:ident = $name:literal,)* })*) => {
        /// What kind of thing a [`Diagnostic`](super::Diagnostic) reports.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[doc = concat!("`", $name, "`")] $variant,)*)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$($(Code::$variant,)*)*];

            /// The name that `kifu explain` takes, such as `must-capture`.
            pub fn name(self) -> &'static str {
                match self { $($(Code::$variant => $name,)*)* }
            }

            /// Whether this is an error or a warning.
            pub fn severity(self) -> Severity {
                match self { $($(Code::$variant)|* => Severity::$severity,)* }
            }
        }
    };
}

codes! {
    Error {
        Syntax = "syntax",
        Unclosed = "unclosed",
        Limit = "limit",
        BadFen = "bad-fen",
        UnknownGame = "unknown-game",
        BadRule = "bad-rule",
        BadJson = "bad-json",
        BadRow = "bad-row",
        CutOff = "cut-off",
        Unreadable = "unreadable",
        UnknownMove = "unknown-move",
        GameOver = "game-over",
        NoSuchSquare = "no-such-square",
        NoPiece = "no-piece",
        WrongSide = "wrong-side",
        Occupied = "occupied",
        Unreachable = "unreachable",
        WrongResult = "wrong-result",
        Ambiguous = "ambiguous",
        MustCapture = "must-capture",
        KingMoves = "king-moves",
        CaptureMore = "capture-more",
        UnfinishedCapture = "unfinished-capture",
        Backward = "backward",
        WrongPiece = "wrong-piece",
        JumpEmpty = "jump-empty",
        JumpLarger = "jump-larger",
        MustStop = "must-stop",
        Revisit = "revisit",
        RepeatJump = "repeat-jump",
        Frozen = "frozen",
        NotAcross = "not-across",
        NoBonus = "no-bonus",
        BonusSamePiece = "bonus-same-piece",
        BonusJump = "bonus-jump",
        CannotPass = "cannot-pass",
    }
    Warning {
        AssumedGame = "assumed-game",
        AssumedRoute = "assumed-route",
        AssumedSide = "assumed-side",
        Encoding = "encoding",
        WrongMark = "wrong-mark",
        UpperCase = "upper-case",
        ShortMove = "short-move",
        Typography = "typography",
        LookAlike = "look-alike",
        ForcedMark = "forced-mark",
        MoveNumber = "move-number",
        LoneNumber = "lone-number",
        UnknownMoves = "unknown-moves",
        TagQuotes = "tag-quotes",
        TagDiffers = "tag-differs",
        Prose = "prose",
        GluedText = "glued-text",
        StrayText = "stray-text",
        NestedComment = "nested-comment",
        NoTerminator = "no-terminator",
        OddResult = "odd-result",
        ResultDiffers = "result-differs",
        UnknownResult = "unknown-result",
        Uncrowned = "uncrowned",
        UnusedMemory = "unused-memory",
        Conflict = "conflict",
        Replaced = "replaced",
        UnknownField = "unknown-field",
        Overruled = "overruled",
        BadDate = "bad-date",
        PlyCount = "ply-count",
        SetupDiffers = "setup-differs",
        OddFen = "odd-fen",
        WrittenLineEnd = "written-line-end",
        Punctuation = "punctuation",
        Label = "label",
    }
}

impl Code {
    /// The code with this name.
    pub fn named(name: &str) -> Option<Code> {
        Code::ALL
            .iter()
            .copied()
            .find(|code| code.name().eq_ignore_ascii_case(name))
    }
}

impl std::str::FromStr for Code {
    type Err = crate::board::ParseNameError;

    /// Like [`Code::named`].
    fn from_str(name: &str) -> Result<Code, Self::Err> {
        Code::named(name).ok_or_else(|| Self::Err::new(name, "code"))
    }
}

crate::diagnostic::words::display_by_name!(Code);
