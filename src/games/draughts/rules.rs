//! [`Rules`] for a variant: its tag, its board and its spelling.

use super::fen::{self, Setup};
use super::position::{Draughts, Streak};
use super::variant::{TURNED_POOL, VARIANTS, Variant};
use crate::diagnostic::Diagnostic;
use crate::games::{
    Conventions, Notation, Play, PlayKind, Position, RuleOption, Rules, Settings, Side, Square,
};
use crate::syntax::SquareName;
use compact_str::CompactString;

/// What the long form of `GameType` can change, for a variant with these defaults.
macro_rules! options {
    ($first:ident $second:ident, $usual:ident $other:ident $(, $more:ident)?) => {
        &[
            RuleOption {
                key: "first",
                values: &[$first, $second],
                is_rare: false,
            },
            RuleOption {
                key: "notation",
                values: &[$usual, $other],
                is_rare: false,
            },
            $($more,)?
        ]
    };
}

const WHITE: &str = "white";
const BLACK: &str = "black";
const NUMERIC: &str = "numeric";
const ALGEBRAIC: &str = "algebraic";
/// Whose men start on rank 1.
const RANK_1: RuleOption = RuleOption {
    key: "rank-1",
    values: &["white", "black"],
    is_rare: true,
};

/// International draughts is also 99 on lidraughts, from a position, and 100 on Chinese sites.
const OTHER_INTERNATIONAL_TYPES: [u8; 2] = [99, 100];
/// The index of the field such as `N2` in a long `GameType`.
const NAMES_FIELD: usize = 4;

/// The notation that a field such as `N2` promises.
fn promised_notation(field: &str) -> Option<Notation> {
    match field.trim().bytes().next()?.to_ascii_uppercase() {
        b'A' | b'S' => Some(Notation::Algebraic),
        b'N' => Some(Notation::Numeric),
        _ => None,
    }
}

/// On a turned board, the last fields of the long form less their letter. The standard draws that
/// board as its mirror image, seen by the starter.
fn turned_corner(first: Side) -> [&'static str; 2] {
    [if first == Side::Black { "1" } else { "3" }, "1"]
}

impl Variant {
    #[inline]
    fn has_type(&self, number: u8) -> bool {
        number == self.game_type
            || OTHER_INTERNATIONAL_TYPES.contains(&number) && self.name == "international"
    }

    fn can_be_turned(&self) -> bool {
        self.game_type == TURNED_POOL.game_type
    }

    /// The end of the long form, such as `N2,0`.
    fn names_and_colour(&self, settings: Settings, notation: Notation) -> String {
        let letter = if notation == Notation::Numeric {
            'N'
        } else {
            'A'
        };
        if settings[2] != 0 {
            return format!(
                "{letter}{}",
                turned_corner(self.first_mover(settings)).join(",")
            );
        }
        let corner = match (notation, self.notation) {
            (Notation::Algebraic, _) => 0,
            (Notation::Numeric, Notation::Algebraic) => 2,
            (Notation::Numeric, Notation::Numeric) => self.corner,
        };
        format!("{letter}{corner},{}", u8::from(self.off_colour))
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
            _ if self.can_be_turned() => options!(BLACK WHITE, NUMERIC ALGEBRAIC, RANK_1),
            (Side::White, Notation::Numeric) => options!(WHITE BLACK, NUMERIC ALGEBRAIC),
            (Side::White, Notation::Algebraic) => options!(WHITE BLACK, ALGEBRAIC NUMERIC),
            (Side::Black, Notation::Numeric) => options!(BLACK WHITE, NUMERIC ALGEBRAIC),
            (Side::Black, Notation::Algebraic) => options!(BLACK WHITE, ALGEBRAIC NUMERIC),
        }
    }

    fn conventions(&self) -> &'static Conventions {
        &super::conventions::CONVENTIONS
    }

    #[inline]
    fn board_under(&self, settings: Settings) -> Option<&'static dyn Rules> {
        match (self.is_turned, settings[2] != 0) {
            (false, true) => Some(&TURNED_POOL),
            (true, false) => Some(VARIANTS.iter().find(|row| row.can_be_turned())?),
            _ => None,
        }
    }

    /// The rest of a long form counts only if it has the variant's size. Its corner tells only
    /// Jamaican draughts: real files get it wrong, and number their squares in the usual way.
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
        let names = fields.next().unwrap_or_default();
        let other_first = first
            == Some(if self.first == Side::White {
                b'B'
            } else {
                b'W'
            });
        let other_names = promised_notation(names).is_some_and(|names| names != self.notation);
        let mut settings = [other_first.into(), other_names.into(), 0, 0, 0];
        let corner = [names.get(1..), fields.next()];
        let is_turned = corner == turned_corner(self.first_mover(settings)).map(Some);
        settings[2] = (self.can_be_turned() && is_turned).into();
        Some(settings)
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
        let names = self.names_and_colour(settings, self.notation(settings));
        format!(
            "{},{first},{},{},{names}",
            self.game_type, self.files, self.ranks
        )
    }

    fn tag_for_notation(&self, value: &str, notation: Notation) -> Option<String> {
        if promised_notation(value.split(',').nth(NAMES_FIELD)?)? == notation {
            return None;
        }
        let names = self.names_and_colour(self.read_tag(value)?, notation);
        let kept = value.split(',').take(NAMES_FIELD);
        Some(kept.chain([names.as_str()]).collect::<Vec<_>>().join(","))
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
