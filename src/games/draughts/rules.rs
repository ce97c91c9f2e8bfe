//! [`Rules`] for a variant: its tag, its board and its spelling.

use super::fen::{self, Setup};
use super::position::{Draughts, Streak};
use super::variant::Variant;
use crate::diagnostic::Diagnostic;
use crate::games::{
    Conventions, Notation, Play, PlayKind, Position, RuleOption, Rules, Settings, Side, Square,
};
use crate::syntax::SquareName;
use compact_str::CompactString;

/// What the long form of `GameType` can change, for a variant with these defaults.
macro_rules! options {
    ($first:ident $second:ident, $usual:ident $other:ident) => {
        &[
            RuleOption {
                key: "first",
                values: &[$first, $second],
            },
            RuleOption {
                key: "notation",
                values: &[$usual, $other],
            },
        ]
    };
}

const WHITE: (&str, &str) = ("white", "White moves first");
const BLACK: (&str, &str) = ("black", "Black moves first");
const NUMERIC: (&str, &str) = ("numeric", "squares are written as numbers");
const ALGEBRAIC: (&str, &str) = ("algebraic", "squares are written as file and rank");

/// lidraughts' type for a game of international draughts from a position.
const FROM_POSITION: u8 = 99;

impl Variant {
    #[inline]
    fn has_type(&self, number: u8) -> bool {
        number == self.game_type || number == FROM_POSITION && self.name == "international"
    }

    fn position(&'static self, settings: Settings, setup: Setup) -> Position {
        if u64::try_from(self.layout().board).is_ok() {
            Draughts::<u64>::new(self, settings, setup).into()
        } else {
            Draughts::<u128>::new(self, settings, setup).into()
        }
    }
}

impl Rules for Variant {
    fn name(&self) -> &'static str {
        self.name
    }

    fn title(&self) -> &'static str {
        self.title
    }

    fn options(&self) -> &'static [RuleOption] {
        match (self.first, self.notation) {
            (Side::White, Notation::Numeric) => options!(WHITE BLACK, NUMERIC ALGEBRAIC),
            (Side::White, Notation::Algebraic) => options!(WHITE BLACK, ALGEBRAIC NUMERIC),
            (Side::Black, Notation::Numeric) => options!(BLACK WHITE, NUMERIC ALGEBRAIC),
            (Side::Black, Notation::Algebraic) => options!(BLACK WHITE, ALGEBRAIC NUMERIC),
        }
    }

    fn conventions(&self) -> &'static Conventions {
        &super::conventions::CONVENTIONS
    }

    /// The rest of a long form counts only if it has the variant's size. Its corner never does:
    /// real files get it wrong, and number their squares in the usual way.
    fn read_tag(&self, value: &str) -> Option<Settings> {
        // Every variant is asked in turn, and nearly every value is two digits.
        if let &[tens @ b'0'..=b'9', ones @ b'0'..=b'9'] = value.as_bytes() {
            return self
                .has_type(10 * (tens - b'0') + ones - b'0')
                .then(Settings::default);
        }
        let (number, rest) = value.split_once(',').unwrap_or((value, ""));
        if !number
            .trim()
            .parse()
            .is_ok_and(|number| self.has_type(number))
            && !number.trim().eq_ignore_ascii_case(self.name)
        {
            return None;
        }
        let initial = |field: Option<&str>| Some(field?.bytes().next()?.to_ascii_uppercase());
        let mut fields = rest.split(',').map(str::trim);
        let first = initial(fields.next());
        let mut size = || fields.next().and_then(|field| field.parse().ok());
        if (size(), size()) != (Some(self.files), Some(self.ranks)) {
            return Some(Settings::default());
        }
        let names = initial(fields.next());
        let other_first = first
            == Some(if self.first == Side::White {
                b'B'
            } else {
                b'W'
            });
        let other_names = match self.notation {
            Notation::Numeric => matches!(names, Some(b'A' | b'S')),
            Notation::Algebraic => names == Some(b'N'),
        };
        Some([other_first.into(), other_names.into(), 0, 0])
    }

    fn write_tag(&self, settings: Settings) -> String {
        if settings == Settings::default() {
            return self.game_type.to_string();
        }
        let first = if self.first_mover(settings) == Side::White {
            'W'
        } else {
            'B'
        };
        let names = match (self.notation(settings), self.notation) {
            (Notation::Algebraic, _) => "A0".to_owned(),
            (Notation::Numeric, Notation::Algebraic) => "N2".to_owned(),
            (Notation::Numeric, Notation::Numeric) => format!("N{}", self.corner),
        };
        format!(
            "{},{first},{},{},{names},{}",
            self.game_type,
            self.files,
            self.ranks,
            u8::from(self.off_colour)
        )
    }

    fn scores_two_points(&self) -> bool {
        self.two_points
    }

    fn size(&self) -> (u8, u8) {
        (self.files, self.ranks)
    }

    fn square(&self, name: SquareName) -> Option<Square> {
        self.layout().bit(name).map(|bit| self.layout().square(bit))
    }

    #[inline]
    fn name_of(&self, square: Square, notation: Notation) -> Option<SquareName> {
        self.layout()
            .bit_at(square)
            .map(|bit| self.layout().name(bit, notation))
    }

    fn notation(&self, settings: Settings) -> Notation {
        match (self.notation, settings[1]) {
            (usual, 0) => usual,
            (Notation::Numeric, _) => Notation::Algebraic,
            (Notation::Algebraic, _) => Notation::Numeric,
        }
    }

    fn first_mover(&self, settings: Settings) -> Side {
        if settings[0] == 0 {
            self.first
        } else {
            self.first.opponent()
        }
    }

    fn start(&'static self, settings: Settings) -> Position {
        self.position(
            settings,
            Setup {
                side: self.first_mover(settings),
                pieces: self.layout().men,
                kings: 0,
                streaks: [Streak::NONE; 2],
            },
        )
    }

    fn read_fen(
        &'static self,
        settings: Settings,
        fen: &str,
    ) -> Result<(Position, Vec<Diagnostic>), String> {
        let (setup, mut warnings) = fen::read(self, fen)?;
        warnings.extend(setup.warnings(self.layout(), self.notation(settings)));
        Ok((self.position(settings, setup), warnings))
    }

    fn tidy_fen(&self, fen: &str, position: &Position, notation: Notation) -> String {
        fen::tidy(fen, &position.fen_in(notation))
    }

    fn spell(&self, play: &Play, notation: Notation) -> CompactString {
        let layout = self.layout();
        let bit = |square: &Square| layout.bit_at(*square).unwrap_or_default();
        let joined = |squares: &[Square]| {
            let mark = match play.kind {
                PlayKind::Capture => char::from(self.capture_mark),
                _ => '-',
            };
            let mut text = CompactString::default();
            for square in squares {
                if !text.is_empty() {
                    text.push(mark);
                }
                text.push_str(layout.name(bit(square), notation).text().as_str());
            }
            text
        };
        match &play.path[..] {
            [from, .., to] if !play.needs_route => layout
                .spelling(notation, bit(from), bit(to), play.kind)
                .get_or_init(|| joined(&[*from, *to]))
                .clone(),
            whole_route => joined(whole_route),
        }
    }
}
