//! [`Rules`] for Bushi: its options, its tag and its spelling.

use super::cell::Cell;
use super::fen;
use super::position::Position;
use crate::diagnostic::Diagnostic;
use crate::games::{
    self, Conventions, Notation, Play, PlayKind, RuleOption, Rules, Settings, Side, Square,
};
use crate::syntax::SquareName;
use compact_str::CompactString;
use smallvec::SmallVec;
use std::sync::LazyLock;

pub struct Bushi;

const START: &str = "1MMGGGGMM1/3PPPP3/10/10/10/10/10/10/3pppp3/1mmggggmm1 b";

/// The places where the rulebook can be read in two ways. The defaults follow its letter.
/// `docs/reference/bushi.md` says what each value means.
const OPTIONS: &[RuleOption] = &[
    RuleOption {
        key: "repeat-jump",
        values: &["pair", "once", "free"],
        is_rare: false,
    },
    RuleOption {
        key: "bonus",
        values: &["any", "forward"],
        is_rare: false,
    },
    RuleOption {
        key: "far-row",
        values: &["free", "frozen"],
        is_rare: false,
    },
    RuleOption {
        key: "win",
        values: &["off", "across"],
        is_rare: false,
    },
    // The rulebook says only that Black may start.
    RuleOption {
        key: "first",
        values: &["black", "white"],
        is_rare: true,
    },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RepeatJump {
    Pair,
    Once,
    Free,
}

/// [`Settings`] by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Options(pub Settings);

impl Options {
    #[inline]
    pub fn repeat_jump(self) -> RepeatJump {
        match self.0[0] {
            0 => RepeatJump::Pair,
            1 => RepeatJump::Once,
            _ => RepeatJump::Free,
        }
    }

    #[inline]
    pub fn bonus_forward_only(self) -> bool {
        self.0[1] == 1
    }

    #[inline]
    pub fn far_row_frozen(self) -> bool {
        self.0[2] == 1
    }

    #[inline]
    pub fn wins_across(self) -> bool {
        self.0[3] == 1
    }

    pub fn with_free_far_row(mut self) -> Options {
        self.0[2] = 0;
        self
    }
}

impl Rules for Bushi {
    fn name(&self) -> &'static str {
        "bushi"
    }

    fn title(&self) -> &'static str {
        "Bushi"
    }

    fn options(&self) -> &'static [RuleOption] {
        OPTIONS
    }

    fn conventions(&self) -> &'static Conventions {
        &super::conventions::CONVENTIONS
    }

    fn read_tag(&self, value: &str) -> Option<Settings> {
        let letters = || {
            value
                .bytes()
                .filter(u8::is_ascii_alphanumeric)
                .map(|letter| letter.to_ascii_lowercase())
        };
        (letters().eq(*b"bushi") || letters().eq(*b"shingshang")).then(Settings::default)
    }

    fn write_tag(&self, _: Settings) -> String {
        "Bushi".to_owned()
    }

    fn scores_two_points(&self) -> bool {
        false
    }

    fn size(&self) -> (u8, u8) {
        (10, 10)
    }

    fn square(&self, name: SquareName) -> Option<Square> {
        Cell::named(name).map(Cell::square)
    }

    fn name_of(&self, square: Square, _: Notation) -> Option<SquareName> {
        Cell::new(square.file, square.rank).map(Cell::name)
    }

    fn notation(&self, _: Settings) -> Notation {
        Notation::Algebraic
    }

    fn first_mover(&self, settings: Settings) -> Side {
        if settings[4] == 1 {
            Side::White
        } else {
            Side::Black
        }
    }

    fn start(&'static self, settings: Settings) -> games::Position {
        static POSITION: LazyLock<Position> = LazyLock::new(|| {
            fen::read(Options(Settings::default()), START)
                .expect("the start is a position")
                .0
        });
        Position {
            options: Options(settings),
            side: self.first_mover(settings),
            ..POSITION.clone()
        }
        .into()
    }

    fn read_fen(
        &'static self,
        settings: Settings,
        fen: &str,
    ) -> Result<(games::Position, Vec<Diagnostic>), String> {
        fen::read(Options(settings), fen).map(|(position, warnings)| (position.into(), warnings))
    }

    fn tidy_fen(&self, fen: &str, _: &games::Position, _: Notation) -> String {
        fen::tidy(fen)
    }

    fn spell(&self, play: &Play, _: Notation) -> CompactString {
        let mut text = SmallVec::<[u8; 32]>::new();
        for leg in [play].into_iter().chain(play.bonus()) {
            if !text.is_empty() {
                text.push(b'+');
            }
            for (index, square) in leg.path.iter().enumerate() {
                match leg.kind {
                    _ if index == 0 => {}
                    PlayKind::Slide => text.push(b'-'),
                    _ if index == leg.path.len() - 1 && leg.ends_over_opponent => text.push(b'x'),
                    _ => text.push(b':'),
                }
                let name = SquareName::algebraic(square.file, square.rank + 1).text();
                // Pushing two or three bytes is quicker than a call to copy them.
                for &byte in name.as_bytes() {
                    text.push(byte);
                }
            }
            match leg.kind {
                PlayKind::Leave => text.extend_from_slice(b"-off"),
                PlayKind::Pass => text.extend_from_slice(b"--"),
                _ => {}
            }
        }
        CompactString::from_utf8(text).unwrap_or_default()
    }
}
