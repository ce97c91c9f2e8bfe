//! The board, as large as there is room for.

use super::{Target, Targets, disc};
use crate::replayer::app::{App, Mode};
use crate::replayer::study::Scene;
use kifu::games::{Conventions, LostPieces, PieceLook};
use kifu::render::{BoardView, FAINT_COLOUR, Look, PIECE_COLOURS, Role};
use kifu::{Game, Notation, Piece, Side, Square};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

const LABEL_WIDTH: u16 = 3;
/// Of the terminal's 256 colours.
const CHOICE_COLOUR: u8 = 73;
const POINTER_COLOUR: u8 = 170;
const CROWN_COLOURS: [u8; 2] = [130, 220];

/// The size of a square, and of the board with its labels.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    cell: (u16, u16),
    pub width: u16,
    height: u16,
}

impl Fit {
    pub fn largest(game: Game, width: u16, height: u16, look: Look) -> Option<Fit> {
        let (files, ranks) = game.size();
        let is_numbered = game.notation() == Notation::Numeric;
        // A single character in a very large square would only be lost.
        let tallest = if look.colour && !look.ascii { 8 } else { 3 };
        let cells = (1..=tallest)
            .rev()
            .flat_map(|rows| [(2 * rows + 1, rows), ((2 * rows).max(3), rows)]);
        let fit = |cell: (u16, u16)| Fit {
            cell,
            width: cell.0 * u16::from(files)
                + LABEL_WIDTH
                + if is_numbered && cell.1 == 1 {
                    LABEL_WIDTH + 1
                } else {
                    1
                },
            height: cell.1 * u16::from(ranks)
                + u16::from(!is_numbered)
                + u16::from(lists_departed(game)),
        };
        cells
            .map(fit)
            .find(|fit| fit.width <= width && fit.height <= height)
    }
}

/// Whether a line under the board lists the pieces that have gone home.
fn lists_departed(game: Game) -> bool {
    Conventions::of(game).lost_pieces == LostPieces::Departed
}

pub(super) fn draw(
    buffer: &mut Buffer,
    area: Rect,
    fit: Fit,
    scene: &Scene,
    app: &App,
    targets: &mut Targets,
) {
    let (entry, fault, pointer) = match &app.mode {
        Mode::Move(entry) => (Some(entry), None, entry.pointer),
        Mode::Setup(editor) => (None, None, editor.pointer),
        _ if app.hides_moves() => (None, None, None),
        _ => (None, app.study.fault(), None),
    };
    let earner = entry.and_then(|entry| entry.earner());
    let (position, last) = match &earner {
        Some(earner) => (&earner.position, Some(&earner.play)),
        None => (&scene.position, scene.last.as_ref()),
    };
    let view = BoardView {
        position,
        last,
        marked: fault.map_or(&[], |fault| fault.squares()),
        flipped: app.flipped,
        changes: &scene.changes,
    };
    let choices = entry.map(|entry| entry.squares()).unwrap_or_default();
    let painter = Painter {
        view,
        look: app.look,
        choices: &choices,
        pointer,
    };

    let (width, height) = fit.cell;
    let (left, mut top) = (
        area.x + LABEL_WIDTH,
        area.y + (area.height - fit.height) / 2,
    );
    let faint = Style::new().dim();
    let rows = view.rows();
    for row in &rows {
        let [first, last] = view.row_labels(row);
        buffer.set_string(area.x, top + (height - 1) / 2, format!("{first:>2}"), faint);
        if height == 1 && view.is_numbered() {
            buffer.set_string(left + width * row.len() as u16 + 1, top, last, faint);
        }
        for (&square, column) in row
            .iter()
            .zip(0..)
            .filter(|(square, _)| view.exists(**square))
        {
            let cell = Rect::new(left + width * column, top, width, height);
            painter.square(buffer, cell, square);
            targets.0.push((cell, Target::Square(square)));
        }
        top += height;
    }
    if !view.is_numbered() {
        for (square, column) in rows[0].iter().zip(0..) {
            buffer.set_string(
                left + width * column + (width - 1) / 2,
                top,
                char::from(b'a' + square.file()).to_string(),
                faint,
            );
        }
        top += 1;
    }
    if lists_departed(view.game()) {
        let uncoloured = Look {
            colour: false,
            ..app.look
        };
        let signs = |side| {
            view.position
                .departed(side)
                .into_iter()
                .map(|kind| uncoloured.sign(Piece::new(side, kind)))
                .collect::<String>()
        };
        let [black, white] = [Side::Black, Side::White].map(|side| {
            Some(signs(side))
                .filter(|signs| !signs.is_empty())
                .unwrap_or("-".to_owned())
        });
        let text = if fit.width < 44 {
            format!("Off: {black} {white}")
        } else {
            format!("Off: Black {black}  White {white}")
        };
        buffer.set_stringn(
            area.x + 1,
            top,
            text,
            usize::from(area.width) - 1,
            Style::new(),
        );
    }
}

struct Painter<'a> {
    view: BoardView<'a>,
    look: Look,
    /// The squares that can be picked.
    choices: &'a [Square],
    pointer: Option<Square>,
}

impl Painter<'_> {
    fn square(&self, buffer: &mut Buffer, cell: Rect, square: Square) {
        let (view, look) = (self.view, self.look);
        let (role, piece) = (view.role(square), view.piece_at(square));
        let (is_choice, is_pointed_at) =
            (self.choices.contains(&square), self.pointer == Some(square));
        let background = match (is_pointed_at, is_choice) {
            (true, _) => POINTER_COLOUR,
            (_, true) => CHOICE_COLOUR,
            _ => view.background(square),
        };
        let ink = |colour| match look.colour {
            true => Style::new()
                .fg(Color::Indexed(colour))
                .bg(Color::Indexed(background)),
            false if is_pointed_at => Style::new().reversed(),
            false => Style::new(),
        };
        buffer.set_style(cell, ink(FAINT_COLOUR));
        if !view.is_playing(square) {
            let shade = if look.colour || look.ascii || cell.height == 1 {
                ' '
            } else {
                '░'
            };
            for at in cell.positions() {
                buffer[at].set_char(shade);
            }
            return;
        }
        let middle = (
            cell.x + (cell.width - 1) / 2,
            cell.y + (cell.height - 1) / 2,
        );
        let piece_ink = ink(piece.map_or(FAINT_COLOUR, |piece| PIECE_COLOURS[piece.side as usize]));
        let has_discs = look.colour && !look.ascii && cell.height > 1;
        match piece {
            Some(piece) if has_discs => {
                for at in cell.positions() {
                    buffer[at]
                        .set_char(disc::character(
                            piece.kind,
                            (cell.width, cell.height),
                            at.x - cell.x,
                            at.y - cell.y,
                        ))
                        .set_style(piece_ink);
                }
                if let Some(letter) = PieceLook::of(piece.kind).crown {
                    let [body, crown] = [PIECE_COLOURS, CROWN_COLOURS]
                        .map(|colours| Color::Indexed(colours[piece.side as usize]));
                    buffer.set_string(
                        middle.0,
                        middle.1,
                        letter.to_string(),
                        Style::new().fg(crown).bg(body).bold(),
                    );
                }
            }
            None if has_discs && role == Role::None && !is_choice => {}
            _ => {
                let [left, right] = if is_choice && !look.colour {
                    ['*', ' ']
                } else {
                    role.brackets()
                };
                buffer.set_string(
                    middle.0 - 1,
                    middle.1,
                    String::from_iter([left, view.sign(square, look), right]),
                    piece_ink.bold(),
                );
            }
        }
        let corner = (cell.x, cell.bottom() - 1);
        let has_room = cell.height > 1 && (piece.is_none() || !has_discs || cell.height > 3);
        if has_room
            && view.is_numbered()
            && let Some(number) = view.game().square_name(square)
        {
            buffer.set_string(
                if has_discs { corner.0 } else { middle.0 - 1 },
                corner.1,
                number,
                if look.colour {
                    ink(FAINT_COLOUR)
                } else {
                    Style::new().dim()
                },
            );
        }
    }
}
