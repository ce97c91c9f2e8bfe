//! A tree to JSON. Moves are nearly all of the output, so they are written directly: serde would
//! scan every key and square for characters to escape. A test holds the output to the schema.

use super::{DiagnosticJson, TagMap, VERSION, write_value};
use crate::games::{Game, OptionsIn, PerGame, Play, PlayKind, Position, Side, Square};
use crate::record::wrap::append_short;
use crate::record::{Comment, Line, Move, Notes, Record, Setup};
use serde::Serialize;
use std::borrow::Cow;

/// What is written besides the record itself.
#[derive(Clone, Default)]
pub struct Heading<'a> {
    pub file: Option<Cow<'a, str>>,
    pub number: Option<usize>,
    pub positions: bool,
}

/// The heading that a record was read with.
pub type OwnHeading = Heading<'static>;

impl OwnHeading {
    /// That of a record that is added to a file.
    pub const NEW: OwnHeading = OwnHeading {
        file: None,
        number: None,
        positions: true,
    };

    /// Writes a record in the place of the one that had this heading. Its diagnostics have no
    /// places, since those would change as the file does.
    pub fn rewrite(&self, mut record: Record, out: &mut Vec<u8>) {
        record.recheck();
        record.write_json(self, out);
    }
}

impl Record {
    pub(crate) fn write_json(&self, heading: &Heading, out: &mut Vec<u8>) {
        let names = self.game.map(Names::of);
        let mut writer = Writer {
            out,
            game: self.game,
            names,
            positions: heading.positions,
        };
        writer.raw("{\"version\":");
        writer.raw(itoa::Buffer::new().format(VERSION));
        writer.field("file", &heading.file);
        writer.field("record", &heading.number);
        writer.field("game", &self.game.map(Game::name));
        if self.is_game_guessed() {
            writer.field("assumed_game", &self.game.map(Game::name));
        }
        writer.field("rules", &Rules(self.game));
        writer.field("tags", &TagMap(&self.tags));
        if TagMap(&self.tags).firsts().count() < self.tags.len() {
            writer.field("tag_list", &self.tags().collect::<Vec<_>>());
        }
        writer.raw(",\"board\":");
        writer.raw(names.map_or("null", |names| &names.board));
        writer.field("start", &self.start.as_ref().map(Position::fen));
        writer.rare_comments("comments_before", &self.preamble);
        writer.raw(",");
        writer.line(&self.main, 1);
        writer.field("result", &self.result());
        writer.field("winner", &self.winner().map(|side| side.name()));
        writer.rare_comments("comments_after", &self.closing);
        writer.line_comments(&[&self.preamble, &self.main.comments, &self.closing]);
        if let Some(text) = &self.verbatim {
            writer.field("unread", text);
        }
        writer.field("valid", &self.is_valid());
        writer.field(
            "diagnostics",
            &DiagnosticJson::all(&self.diagnostics_with_suggestions()),
        );
        writer.raw("}");
    }
}

/// All of Bushi's options, but of a draughts variant's only those that its tag changes.
struct Rules(Option<Game>);

impl Serialize for Rules {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(game) if game.options_in() == OptionsIn::RulesTag => {
                serializer.collect_map(game.rules())
            }
            game => serializer.collect_map(game.into_iter().flat_map(Game::chosen_rules)),
        }
    }
}

/// A board's JSON, made once.
struct Names {
    board: String,
    /// Each square's name in quotes and with a comma, padded, and its length.
    quoted: [([u8; 8], u8); 256],
}

impl Names {
    fn of(game: Game) -> &'static Names {
        static NAMES: PerGame<Names> = PerGame::new();
        NAMES.get(game, || Names::new(game))
    }

    fn new(game: Game) -> Names {
        let mut squares: Vec<_> = game
            .squares()
            .filter_map(|square| Some((game.name_of(square)?, square)))
            .collect();
        squares.sort_by_key(|(name, _)| name.index());
        let mut quoted = [([0; 8], 0); 256];
        for &(name, square) in &squares {
            let text = format!("\"{name}\",");
            let (bytes, length) = &mut quoted[Names::index(square)];
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            *length = text.len() as u8;
        }
        let places: Vec<_> = squares
            .iter()
            .map(|(name, at)| format!("\"{name}\":[{},{}]", at.file, at.rank))
            .collect();
        let (files, ranks) = game.size();
        Names {
            board: format!(
                "{{\"files\":{files},\"ranks\":{ranks},\"squares\":{{{}}}}}",
                places.join(",")
            ),
            quoted,
        }
    }

    #[inline]
    fn index(square: Square) -> usize {
        usize::from(square.file << 4 | square.rank)
    }
}

fn texts(comments: &[Comment]) -> Vec<&str> {
    comments.iter().map(Comment::text).collect()
}

struct Writer<'a> {
    out: &'a mut Vec<u8>,
    game: Option<Game>,
    names: Option<&'static Names>,
    positions: bool,
}

impl Writer<'_> {
    #[inline(always)]
    fn raw(&mut self, json: &str) {
        self.out.extend_from_slice(json.as_bytes());
    }

    #[inline]
    fn field(&mut self, name: &str, value: &(impl Serialize + ?Sized)) {
        for piece in [",\"", name, "\":"] {
            self.raw(piece);
        }
        write_value(self.out, value);
    }

    /// Ends a list whose items each left a comma.
    #[inline(always)]
    fn close_list(&mut self) {
        self.out.pop_if(|last| *last == b',');
        self.out.push(b']');
    }

    fn comments(&mut self, comments: &[Comment]) {
        self.raw("\"comments\":");
        write_value(self.out, &texts(comments));
    }

    fn rare_comments(&mut self, name: &str, comments: &[Comment]) {
        if !comments.is_empty() {
            self.field(name, &texts(comments));
        }
    }

    fn line_comments(&mut self, lists: &[&[Comment]]) {
        let by_line: Vec<_> = lists
            .iter()
            .copied()
            .flatten()
            .filter(|comment| comment.is_line)
            .cloned()
            .collect();
        self.rare_comments("line_comments", &by_line);
    }

    fn setups(&mut self, setups: &[Setup]) {
        if setups.is_empty() {
            return;
        }
        self.raw(",\"setups\":[");
        for setup in setups {
            self.raw("{");
            self.comments(&setup.comments);
            self.field("fen", &setup.fen);
            self.line_comments(&[&setup.comments]);
            self.raw("},");
        }
        self.close_list();
    }

    fn line(&mut self, line: &Line, first_ply: usize) {
        self.comments(&line.comments);
        self.setups(&line.setups);
        self.raw(",\"moves\":[");
        for (turn, ply) in line.moves.iter().zip(first_ply..) {
            self.turn(turn, ply);
        }
        self.close_list();
    }

    #[inline]
    fn turn(&mut self, turn: &Move, ply: usize) {
        self.raw("{\"ply\":");
        append_short(self.out, itoa::Buffer::new().format(ply));
        match &turn.played {
            Some(played) => self.played(&turn.text, &played.play, &played.position),
            None => {
                self.field("text", turn.text());
                // The field tells a reader that the `?` of `37-3?` is no mark.
                if turn.text.ends_with('?') && turn.notes().marks.is_empty() {
                    self.raw(",\"marks\":[]");
                }
            }
        }
        match &turn.notes {
            Some(notes) => self.notes(notes, ply),
            None => self.raw(",\"nags\":[],\"comments\":[],\"commands\":{},\"variations\":[]},"),
        }
    }

    #[inline]
    fn played(&mut self, text: &str, play: &Play, position: &Position) {
        match play.side() {
            Side::White => self.raw(",\"side\":\"white\",\"text\":\""),
            Side::Black => self.raw(",\"side\":\"black\",\"text\":\""),
        }
        self.route(text, play);
        self.raw(",\"captured\":[");
        self.squares(play.captured());
        if play.crowns {
            self.raw(",\"crowns\":true");
        }
        if let (Some(bonus), Some(game)) = (play.bonus(), self.game) {
            self.raw(",\"bonus\":{\"text\":\"");
            self.route(&bonus.text(game), bonus);
            self.raw("}");
        }
        if self.positions {
            self.raw(",\"position\":\"");
            position.write_fen(self.out);
            self.raw("\"");
        }
    }

    #[inline(always)]
    fn route(&mut self, text: &str, play: &Play) {
        append_short(self.out, text);
        match play.kind() {
            PlayKind::Slide => self.raw("\",\"kind\":\"slide\",\"path\":["),
            PlayKind::Capture => self.raw("\",\"kind\":\"capture\",\"path\":["),
            kind => {
                for piece in ["\",\"kind\":\"", kind.name(), "\",\"path\":["] {
                    self.raw(piece);
                }
            }
        }
        self.squares(play.path());
        self.raw(",\"over\":[");
        self.squares(play.over());
    }

    #[inline(always)]
    fn squares(&mut self, squares: &[Square]) {
        for (bytes, length) in self
            .names
            .iter()
            .flat_map(|names| squares.iter().map(|&at| names.quoted[Names::index(at)]))
        {
            // A copy of fixed length needs no call.
            let end = self.out.len() + usize::from(length);
            self.out.extend_from_slice(&bytes);
            self.out.truncate(end);
        }
        self.close_list();
    }

    fn notes(&mut self, notes: &Notes, ply: usize) {
        if let Some(number) = notes.number {
            self.field("number", &number);
        }
        if let Some(reply) = notes.reply {
            self.field("reply", &reply);
        }
        self.rare_comments("comments_before", &notes.before);
        self.field("nags", &notes.nags);
        if !notes.marks.is_empty() {
            self.field("marks", &notes.marks);
        }
        self.raw(",");
        self.comments(&notes.comments);
        self.line_comments(&[&notes.before, &notes.comments]);
        self.field("commands", &notes.commands());
        self.raw(",\"variations\":[");
        for variation in &notes.variations {
            self.raw("{");
            self.line(variation, ply);
            self.rare_comments("comments_after", &variation.after);
            self.line_comments(&[&variation.comments, &variation.after]);
            self.raw("},");
        }
        self.close_list();
        self.setups(&notes.setups);
        self.raw("},");
    }
}
