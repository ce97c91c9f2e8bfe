//! The board editor, in which a problem is set up before its solution is entered.

use super::app::{App, Mode};
use super::editing::Edited;
use super::move_entry::stepped;
use super::new_record::NewRecord;
use kifu::games::{Arrangement, Conventions};
use kifu::{Game, Piece, Position, Side, Square};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// No square has a longer name.
const LONGEST_NAME: usize = 3;

pub(super) struct Editor {
    pub arrangement: Arrangement,
    /// The piece that is put on the next square.
    pub piece: Piece,
    /// The square that the arrow keys point at.
    pub pointer: Option<Square>,
    /// The name of a square, as far as it has been typed.
    pub typed: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tool {
    Choose(Piece),
    ChangeTurn,
    Clear,
    Reset,
    Finish,
}

/// Their keys are no letters of a board's files.
pub(super) const TOOLS: [(&str, &str, Tool); 4] = [
    ("t", "other side's turn", Tool::ChangeTurn),
    ("w", "wipe the board", Tool::Clear),
    ("s", "starting position", Tool::Reset),
    ("Enter", "on to the solution", Tool::Finish),
];

impl Editor {
    fn new(position: &Position) -> Editor {
        let kind = Conventions::of(position.game()).pieces[0].kind;
        Editor {
            arrangement: Arrangement::of(position),
            piece: Piece::new(Side::White, kind),
            pointer: None,
            typed: String::new(),
        }
    }

    fn game(&self) -> Game {
        self.arrangement.board().game()
    }

    /// Each piece that the game has, White's first.
    pub fn pieces(&self) -> Vec<Piece> {
        let looks = Conventions::of(self.game()).pieces;
        let of_side = |side| looks.iter().map(move |look| Piece::new(side, look.kind));
        of_side(Side::White).chain(of_side(Side::Black)).collect()
    }

    fn choose(&mut self, step: isize) {
        let pieces = self.pieces();
        let index = pieces.iter().position(|&piece| piece == self.piece);
        let next = (index.unwrap_or(0) as isize + step).rem_euclid(pieces.len() as isize);
        self.piece = pieces[next as usize];
    }

    /// Moves the pointer by files and ranks. It first appears in the middle.
    fn point(&mut self, files: i8, ranks: i8) {
        let (width, height) = self.game().size();
        self.typed.clear();
        self.pointer = Some(match self.pointer {
            Some(square) => stepped(self.game(), square, files, ranks),
            None => Square::new(width / 2, height / 2),
        });
    }

    /// The square that was typed, or else the one that is pointed at.
    fn take_square(&mut self) -> Result<Square, String> {
        let name = std::mem::take(&mut self.typed);
        if !name.is_empty() {
            let square = self.game().square(&name);
            self.pointer = Some(square.ok_or(format!("There is no square {name}."))?);
        }
        self.pointer
            .ok_or("Type a square, or point at one with the arrows.".to_owned())
    }

    /// Puts the chosen piece on a square, or takes it off if it is there.
    fn toggle(&mut self, square: Square) -> Edited {
        if self.arrangement.board().piece_at(square) == Some(self.piece) {
            return self.remove(square);
        }
        match self.arrangement.put(square, self.piece) {
            Ok(()) => Ok(String::new()),
            Err(why) => Err(format!("Not placed: {why}.")),
        }
    }

    fn remove(&mut self, square: Square) -> Edited {
        self.arrangement.remove(square);
        Ok(String::new())
    }
}

impl App {
    /// Opens the editor on the position that is shown.
    pub(super) fn begin_setup(&mut self) {
        let record = &self.study.record;
        let shown = record.position_at(&self.study.cursor);
        match shown.or(record.game().map(Game::start)) {
            Some(position) => self.mode = Mode::Setup(Editor::new(&position).into()),
            None => self.status = Err("This record's game is unknown.".to_owned()),
        }
    }

    pub(super) fn begin_setup_on_empty_board(&mut self) {
        self.begin_setup();
        if let Mode::Setup(editor) = &mut self.mode {
            editor.arrangement.clear();
        }
    }

    pub(super) fn press_in_setup(&mut self, mut editor: Box<Editor>, key: KeyEvent) {
        let way = if self.flipped { -1 } else { 1 };
        match key.code {
            _ if key.modifiers.contains(KeyModifiers::CONTROL) => {}
            KeyCode::Enter if editor.typed.is_empty() => {
                return self.use_tool(editor, Tool::Finish);
            }
            KeyCode::Char('t') => return self.use_tool(editor, Tool::ChangeTurn),
            KeyCode::Char('w') => return self.use_tool(editor, Tool::Clear),
            KeyCode::Char('s') => return self.use_tool(editor, Tool::Reset),
            KeyCode::Tab => editor.choose(1),
            KeyCode::BackTab => editor.choose(-1),
            KeyCode::Left => editor.point(-way, 0),
            KeyCode::Right => editor.point(way, 0),
            KeyCode::Up => editor.point(0, way),
            KeyCode::Down => editor.point(0, -way),
            KeyCode::Char(' ' | ',') | KeyCode::Enter => {
                self.status = editor.take_square().and_then(|at| editor.toggle(at));
            }
            KeyCode::Char('x') | KeyCode::Delete => {
                self.status = editor.take_square().and_then(|at| editor.remove(at));
            }
            KeyCode::Backspace => _ = editor.typed.pop(),
            // One character too many is kept, so that a longer text names no square.
            KeyCode::Char(typed @ ('0'..='9' | 'a'..='l'))
                if editor.typed.len() <= LONGEST_NAME =>
            {
                editor.typed.push(typed);
            }
            _ => {}
        }
        self.mode = Mode::Setup(editor);
    }

    pub(super) fn click_in_setup(&mut self, mut editor: Box<Editor>, square: Square) {
        editor.typed.clear();
        editor.pointer = None;
        self.status = editor.toggle(square);
        self.mode = Mode::Setup(editor);
    }

    pub(super) fn use_tool(&mut self, mut editor: Box<Editor>, tool: Tool) {
        match tool {
            Tool::Choose(piece) => editor.piece = piece,
            Tool::ChangeTurn => editor.arrangement.change_turn(),
            Tool::Clear => editor.arrangement.clear(),
            Tool::Reset => editor.arrangement = Arrangement::of(&editor.game().start()),
            Tool::Finish => match editor.arrangement.position() {
                Ok(position) => return self.finish_setup(&position),
                Err(why) => self.status = Err(format!("This can't be played: {why}.")),
            },
        }
        self.mode = Mode::Setup(editor);
    }

    /// A record with moves or a result keeps its start, so the position begins a new one.
    fn finish_setup(&mut self, position: &Position) {
        let record = &self.study.record;
        let line = record.main_line();
        let is_blank = line.moves().is_empty()
            && line.setups().is_empty()
            && record.result().is_none_or(|result| result == "*");
        if !is_blank || !record.is_whole() {
            self.new_record = Some(NewRecord {
                fen: Some(position.fen()),
                ..NewRecord::default()
            });
            return self.begin_record(position.game());
        }
        self.edit(|study| study.set_tag("FEN", &position.to_string()));
        if self.status.is_ok() {
            self.keep_recording();
        }
    }
}
