//! The fields of a record in JSON. Reading and `grammar/record.schema.json` both come from these types.

use super::DiagnosticJson;
use super::derived::{Contents, Derived};
use crate::record::Tag;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

/// One game record. On input, `game` and `moves` are enough.
#[derive(Deserialize)]
#[serde(expecting = "a record, such as {\"game\": \"english\", \"moves\": [\"11-15\"]}")]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "kifu record"))]
pub(super) struct RecordJson<'a> {
    /// The format's version.
    #[serde(default, rename = "version")]
    pub _version: Option<Version>,
    /// The file that the record was read from.
    pub file: Option<String>,
    /// Its number in that file, from 1.
    pub record: Option<usize>,
    /// A name that `--game` takes. Null if the tags name a game that kifu doesn't know.
    #[serde(borrow)]
    pub game: Option<Text<'a>>,
    /// Equal to `game` when no tag names the game and the moves told it.
    pub assumed_game: Option<String>,
    /// Rule options and their values.
    pub rules: Option<Pairs>,
    /// The first value of each tag.
    pub tags: Option<Pairs>,
    /// Every tag's name and value in order, when a name repeats.
    pub tag_list: Option<Vec<(String, String)>>,
    #[serde(default)]
    pub board: Derived<Option<BoardJson>>,
    /// The position before the first move, as a FEN.
    #[serde(borrow)]
    pub start: Option<Text<'a>>,
    /// Comments above the tags.
    pub comments_before: Option<Vec<String>>,
    /// Comments before the first move.
    pub comments: Option<Vec<String>>,
    /// Set-ups before the first move.
    pub setups: Option<Vec<SetupJson>>,
    #[serde(borrow)]
    #[cfg_attr(test, schemars(with = "Vec<MoveOrText>"))]
    pub moves: Moves<'a>,
    /// Such as `1-0`, `1-1` or `*`. The first figure is the first mover's.
    pub result: Option<String>,
    /// `white` or `black`, by the result.
    #[serde(default)]
    pub winner: Derived<Option<String>>,
    /// Comments after the result.
    pub comments_after: Option<Vec<String>>,
    /// Those of this object's comments that are written after `%`.
    pub line_comments: Option<Vec<String>>,
    /// The record's whole text, when some of it couldn't be read. It is written back as it is.
    pub unread: Option<String>,
    /// There is no error.
    #[serde(default)]
    pub valid: Derived<bool>,
    #[serde(default)]
    pub diagnostics: Derived<Vec<DiagnosticJson<'static>>>,
    #[serde(flatten)]
    #[cfg_attr(test, schemars(skip))]
    pub unknown: BTreeMap<String, Value>,
}

/// One ply. From a fault onward it lacks the fields that replaying gives.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Move"))]
pub(super) struct MoveJson<'a> {
    /// Counted from 1 at the record's start.
    #[serde(default)]
    pub ply: Derived<u64>,
    /// `white` or `black`.
    #[serde(default)]
    pub side: Derived<String>,
    /// The whole turn, bonus included.
    #[serde(borrow)]
    pub text: Text<'a>,
    /// `slide`, `jump`, `capture`, `leave` or `pass`.
    #[serde(default)]
    pub kind: Derived<String>,
    /// The first square and each landing.
    #[serde(default)]
    pub path: Derived<Vec<String>>,
    /// The squares jumped.
    #[serde(default)]
    pub over: Derived<Vec<String>>,
    /// The squares whose pieces are taken.
    #[serde(default)]
    pub captured: Derived<Vec<String>>,
    /// Present when the move makes a king.
    #[serde(default)]
    pub crowns: Derived<bool>,
    #[serde(default)]
    pub bonus: Derived<BonusJson>,
    /// The FEN after the ply.
    #[serde(default)]
    pub position: Derived<String>,
    /// The move's number, where the count starts afresh after a set-up or a fault.
    pub number: Option<Figure>,
    /// From a fault onward, whether `number` was written as a reply's, as in `12...`.
    pub reply: Option<bool>,
    /// Comments between the move's number and the move.
    pub comments_before: Option<Vec<String>>,
    /// Numeric annotation glyphs. 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub nags: Option<Vec<Figure>>,
    /// Runs of `!` and `?` that have no NAG.
    pub marks: Option<Vec<Mark>>,
    pub comments: Option<Vec<String>>,
    /// The first value of each command embedded in the comments. One that no comment has is added.
    pub commands: Option<Pairs>,
    /// Lines that replace this move.
    #[serde(borrow)]
    pub variations: Option<Vec<VariationJson<'a>>>,
    /// Set-ups after this move.
    pub setups: Option<Vec<SetupJson>>,
    /// Those of this object's comments that are written after `%`.
    pub line_comments: Option<Vec<String>>,
    #[serde(flatten)]
    #[cfg_attr(test, schemars(skip))]
    pub unknown: Unknown,
}

#[derive(Deserialize)]
#[serde(expecting = "a variation, such as {\"moves\": [\"11-15\"]}")]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Variation"))]
pub(super) struct VariationJson<'a> {
    /// Comments before the first move.
    pub comments: Option<Vec<String>>,
    /// Set-ups before the first move.
    pub setups: Option<Vec<SetupJson>>,
    #[serde(borrow)]
    pub moves: Vec<MoveOrText<'a>>,
    /// Comments after the closing parenthesis.
    pub comments_after: Option<Vec<String>>,
    /// Those of this object's comments that are written after `%`.
    pub line_comments: Option<Vec<String>>,
    #[serde(flatten)]
    #[cfg_attr(test, schemars(skip))]
    pub unknown: Unknown,
}

/// A position from which play goes on.
#[derive(Deserialize)]
#[serde(expecting = "a set-up, such as {\"fen\": \"W:W32:B19\"}")]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Setup"))]
pub(super) struct SetupJson {
    pub fen: String,
    pub comments: Option<Vec<String>>,
    /// Those of this object's comments that are written after `%`.
    pub line_comments: Option<Vec<String>>,
    #[serde(flatten)]
    #[cfg_attr(test, schemars(skip))]
    pub unknown: Unknown,
}

/// The bonus move of a Bushi turn.
#[derive(Default)]
#[expect(dead_code, reason = "only the schema is made of it")]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Bonus"))]
pub(super) struct BonusJson {
    text: String,
    kind: String,
    path: Vec<String>,
    over: Vec<String>,
}

/// What a script needs to draw the board.
#[expect(dead_code, reason = "only the schema is made of it")]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Board"))]
pub(super) struct BoardJson {
    files: u8,
    ranks: u8,
    /// Each playing square's file and rank, from 0 at the bottom left.
    squares: BTreeMap<String, [u8; 2]>,
}

type Unknown = BTreeMap<String, IgnoredAny>;

impl Contents for BonusJson {
    fn has_field(name: &str) -> bool {
        ["text", "kind", "path", "over"].contains(&name)
    }
}

impl Contents for Option<BoardJson> {
    const MAY_BE_A_TAG: bool = true;

    fn has_field(name: &str) -> bool {
        let number = name.strip_prefix(|file: char| file.is_ascii_lowercase());
        let is_square = number.unwrap_or(name).parse::<u8>().is_ok();
        is_square || ["files", "ranks", "squares"].contains(&name)
    }
}

/// The winner.
impl Contents for Option<String> {
    const MAY_BE_A_TAG: bool = true;
}

impl Contents for Vec<DiagnosticJson<'_>> {
    #[rustfmt::skip]
    fn has_field(name: &str) -> bool {
        [
            "severity", "code", "message", "ply", "line", "column", "end_line", "end_column",
            "variation", "related", "notes", "suggestions", "kind", "rest_legal", "certain",
            "edits", "found", "replacement",
        ]
        .contains(&name)
    }
}

impl RecordJson<'_> {
    /// Takes as tags the unknown fields that hold a string or a number, as a table's columns.
    pub fn take_tags(&mut self) -> Vec<Tag> {
        let mut tags = Vec::new();
        self.unknown.retain(|name, value| {
            match value {
                Value::String(value) => tags.push(Tag::new(name, value)),
                Value::Number(value) => tags.push(Tag::new(name, &value.to_string())),
                Value::Null => {}
                _ => return true,
            }
            false
        });
        let is_derived =
            |winner: &&str| self.result.is_some() && ["white", "black"].contains(winner);
        let winner = self.winner.tag_value().filter(|winner| !is_derived(winner));
        for (name, value) in [("board", self.board.tag_value()), ("winner", winner)] {
            tags.extend(value.map(|value| Tag::new(name, value)));
        }
        tags
    }

    /// The first field that has no place in a record, apart from those of its moves.
    pub fn unknown_field(&self) -> Option<&str> {
        let within = [
            self.board.unknown_field(),
            self.winner.unknown_field(),
            self.valid.unknown_field(),
            self.diagnostics.unknown_field(),
        ];
        first_name(&self.unknown)
            .or(within.into_iter().flatten().next())
            .or(unknown_field_in(&self.setups))
    }
}

impl MoveJson<'_> {
    /// The first field that has no place in a move, apart from those of its variations.
    pub fn unknown_field(&self) -> Option<&str> {
        let within = [
            self.ply.unknown_field(),
            self.side.unknown_field(),
            self.kind.unknown_field(),
            self.path.unknown_field(),
            self.over.unknown_field(),
            self.captured.unknown_field(),
            self.crowns.unknown_field(),
            self.bonus.unknown_field(),
            self.position.unknown_field(),
        ];
        first_name(&self.unknown)
            .or(within.into_iter().flatten().next())
            .or(unknown_field_in(&self.setups))
    }
}

impl VariationJson<'_> {
    /// The first field that has no place in a variation, apart from those of its moves.
    pub fn unknown_field(&self) -> Option<&str> {
        first_name(&self.unknown).or(unknown_field_in(&self.setups))
    }
}

fn unknown_field_in(setups: &Option<Vec<SetupJson>>) -> Option<&str> {
    let mut setups = setups.iter().flatten();
    setups.find_map(|setup| first_name(&setup.unknown))
}

fn first_name<V>(fields: &BTreeMap<String, V>) -> Option<&str> {
    fields.keys().next().map(String::as_str)
}

/// A string that, if it has no escapes, still lies in the input and so knows its place.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline, description = ""))]
pub(super) struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

#[derive(Deserialize)]
#[serde(try_from = "u64")]
pub(super) struct Version;

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(version: u64) -> Result<Version, String> {
        match version {
            0 => Err("there is no version 0".to_owned()),
            _ if version <= super::VERSION.into() => Ok(Version),
            _ => Err(format!(
                "this is version {version} of kifu's JSON, and this kifu reads version {}",
                super::VERSION
            )),
        }
    }
}

/// A number that the notation has room for.
#[derive(Deserialize)]
#[serde(try_from = "u32")]
pub(super) struct Figure(pub u32);

impl TryFrom<u32> for Figure {
    type Error = String;

    fn try_from(figure: u32) -> Result<Figure, String> {
        if figure < 100_000_000 {
            Ok(Figure(figure))
        } else {
            Err(format!("{figure} is too large"))
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Mark(pub String);

impl TryFrom<String> for Mark {
    type Error = &'static str;

    fn try_from(mark: String) -> Result<Mark, &'static str> {
        if crate::syntax::is_strength(&mark) {
            Ok(Mark(mark))
        } else {
            Err("a mark is a run of `!` and `?`")
        }
    }
}

/// An object of strings, in its order. People give a round or a year as a number, so that is read too.
#[derive(Default)]
pub(super) struct Pairs(pub Vec<(String, String)>);

impl<'de> Deserialize<'de> for Pairs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Pairs, D::Error> {
        deserializer.deserialize_map(Pairs::default())
    }
}

impl<'de> Visitor<'de> for Pairs {
    type Value = Pairs;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object of strings")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Pairs, A::Error> {
        while let Some((name, value)) = map.next_entry::<String, Value>()? {
            match value {
                Value::String(value) => self.0.push((name, value)),
                Value::Number(value) => self.0.push((name, value.to_string())),
                Value::Null => {}
                _ => {
                    return Err(A::Error::custom(format!(
                        "the value of `{name}` must be a string"
                    )));
                }
            }
        }
        Ok(self)
    }
}

/// A record's moves, which on input may be one string of record text.
#[derive(Default)]
pub(super) struct Moves<'a> {
    pub list: Vec<MoveOrText<'a>>,
    pub text: Option<String>,
}

impl<'de: 'a, 'a> Deserialize<'de> for Moves<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Moves::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Moves<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a sequence of moves, or one string of them")
    }

    fn visit_unit<E: Error>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_str<E: Error>(mut self, text: &str) -> Result<Self, E> {
        self.text = Some(text.to_owned());
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, list: A) -> Result<Self, A::Error> {
        self.list = Vec::deserialize(SeqAccessDeserializer::new(list))?;
        Ok(self)
    }
}

/// A move, which on input may be just its text.
#[derive(Default)]
pub(super) struct MoveOrText<'a>(pub Box<MoveJson<'a>>);

impl<'de: 'a, 'a> Deserialize<'de> for MoveOrText<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(MoveOrText::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for MoveOrText<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a move, such as \"11-15\" or {\"text\": \"11-15\"}")
    }

    fn visit_borrowed_str<E: Error>(mut self, text: &'de str) -> Result<Self, E> {
        self.0.text = Text(text.into());
        Ok(self)
    }

    fn visit_str<E: Error>(mut self, text: &str) -> Result<Self, E> {
        self.0.text = Text(text.to_owned().into());
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, map: A) -> Result<Self, A::Error> {
        *self.0 = MoveJson::deserialize(MapAccessDeserializer::new(map))?;
        Ok(self)
    }
}
