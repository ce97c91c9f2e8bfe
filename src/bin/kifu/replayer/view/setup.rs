//! The board editor's panel: the pieces to choose from, and the keys.

use super::{Target, Targets, framed, tinted};
use crate::replayer::setup::{Editor, TOOLS, Tool};
use kifu::games::PieceLook;
use kifu::render::Look;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

const KEYS: [(&str, &str); 5] = [
    ("Tab", "the next piece"),
    ("click", "put it, or take it off"),
    ("Space", "the same, on a square"),
    ("", "typed or pointed at"),
    ("x", "empty that square"),
];

pub(super) fn draw(
    frame: &mut Frame,
    area: Rect,
    editor: &Editor,
    look: Look,
    targets: &mut Targets,
) {
    let side = editor.arrangement.board().side_to_move();
    let block = framed(&format!("Set-up: {side} to move"), look);
    let key_line = |key: &str, meaning: &'static str| {
        let key = Span::styled(format!("{key:6}"), tinted(Color::Cyan, look));
        Line::from(vec![key, meaning.into()])
    };
    let uncoloured = Look {
        colour: false,
        ..look
    };
    let mut lines = Vec::new();
    for piece in editor.pieces() {
        let noun = PieceLook::of(piece.kind).nouns[piece.side as usize];
        let sign = uncoloured.sign(piece);
        let line = if piece == editor.piece {
            Line::from(format!("> {sign} {noun}")).reversed()
        } else {
            Line::from(format!("  {sign} {noun}"))
        };
        lines.push((line, Some(Tool::Choose(piece))));
    }
    lines.push((Line::default(), None));
    lines.extend(KEYS.map(|(key, meaning)| (key_line(key, meaning), None)));
    lines.push((Line::default(), None));
    lines.extend(TOOLS.map(|(key, meaning, tool)| (key_line(key, meaning), Some(tool))));
    lines.push((key_line("Esc", "cancel"), None));
    for ((line, tool), row) in lines.into_iter().zip(block.inner(area).rows()) {
        frame.render_widget(line, row);
        targets.0.extend(tool.map(|tool| (row, Target::Tool(tool))));
    }
    frame.render_widget(block, area);
}
