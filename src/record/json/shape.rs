//! The fields of a record in JSON. Reading and `grammar/record.schema.json` both come from these types.

use super::DiagnosticJson;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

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
    #[serde(default, rename = "board")]
    pub _board: Derived<Option<BoardJson>>,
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
    #[serde(default, rename = "winner")]
    pub _winner: Derived<Option<String>>,
    /// Comments after the result.
    pub comments_after: Option<Vec<String>>,
    /// Those of this object's comments that are written after `%`.
    pub line_comments: Option<Vec<String>>,
    /// The record's whole text, when some of it couldn't be read. It is written back as it is.
    pub unread: Option<String>,
    /// There is no error.
    #[serde(default, rename = "valid")]
    pub _valid: Derived<bool>,
    #[serde(default, rename = "diagnostics")]
    pub _diagnostics: Derived<Vec<DiagnosticJson<'static>>>,
    #[serde(flatten)]
    #[cfg_attr(test, schemars(skip))]
    pub unknown: Unknown,
}

/// One ply. From a fault onward it lacks the fields that replaying gives.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Move"))]
pub(super) struct MoveJson<'a> {
    /// Counted from 1 at the record's start.
    #[serde(default, rename = "ply")]
    pub _ply: Derived<u64>,
    /// `white` or `black`.
    #[serde(default, rename = "side")]
    pub _side: Derived<String>,
    /// The whole turn, bonus included.
    #[serde(borrow)]
    pub text: Text<'a>,
    /// `slide`, `jump`, `capture`, `leave` or `pass`.
    #[serde(default, rename = "kind")]
    pub _kind: Derived<String>,
    /// The first square and each landing.
    #[serde(default, rename = "path")]
    pub _path: Derived<Vec<String>>,
    /// The squares jumped.
    #[serde(default, rename = "over")]
    pub _over: Derived<Vec<String>>,
    /// The squares whose pieces are taken.
    #[serde(default, rename = "captured")]
    pub _captured: Derived<Vec<String>>,
    /// Present when the move makes a king.
    #[serde(default, rename = "crowns")]
    pub _crowns: Derived<bool>,
    #[serde(default)]
    pub bonus: Derived<BonusJson>,
    /// The FEN after the ply.
    #[serde(default, rename = "position")]
    pub _position: Derived<String>,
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

pub(super) type Unknown = BTreeMap<String, IgnoredAny>;

/// A field that is written, and worked out again rather than read.
#[derive(Default, Deserialize)]
#[serde(transparent, bound = "")]
pub(super) struct Derived<T> {
    pub value: Option<IgnoredAny>,
    #[serde(skip)]
    shape: PhantomData<T>,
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
        while let Some((name, value)) = map.next_entry::<String, serde_json::Value>()? {
            match value {
                serde_json::Value::String(value) => self.0.push((name, value)),
                serde_json::Value::Number(value) => self.0.push((name, value.to_string())),
                serde_json::Value::Null => {}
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
