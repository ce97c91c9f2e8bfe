//! The move list, with variations on indented lines of their own.

use super::{Target, Targets, framed, tinted};
use crate::replayer::app::App;
use kifu::MovePath;
use kifu::unstable::{Look, excerpt, outcome, printable};
use kifu::{Line, MoveNumber};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

struct Item {
    row: usize,
    column: usize,
    text: String,
    style: Style,
    cursor: Option<MovePath>,
}

struct Flow<'a> {
    items: Vec<Item>,
    width: usize,
    row: usize,
    column: usize,
    current: &'a MovePath,
    look: Look,
}

pub(super) fn draw(frame: &mut Frame, area: Rect, app: &App, targets: &mut Targets) {
    let block = framed("Moves", app.look);
    let inner = block.inner(area);
    frame.render_widget(block, area);
    let record = &app.study.record;
    let mut flow = Flow {
        items: Vec::new(),
        width: inner.width.into(),
        row: 0,
        column: 0,
        current: &app.study.cursor,
        look: app.look,
    };
    flow.line(
        record.main_line(),
        MovePath::START,
        MoveNumber::first(record),
    );
    flow.end_row();
    if let Some(result) = outcome(record) {
        flow.push(
            printable(&result).into_owned(),
            0,
            Style::new().bold(),
            None,
        );
    }

    let height = usize::from(inner.height);
    let current = flow
        .items
        .iter()
        .find(|item| item.cursor.as_ref() == Some(flow.current))
        .map_or(0, |item| item.row);
    let top = current
        .saturating_sub(height / 2)
        .min((flow.row + 1).saturating_sub(height));
    for item in flow
        .items
        .into_iter()
        .filter(|item| (top..top + height).contains(&item.row))
    {
        let (x, y) = (
            inner.x + item.column as u16,
            inner.y + (item.row - top) as u16,
        );
        let (end, _) = frame.buffer_mut().set_stringn(
            x,
            y,
            &item.text,
            flow.width.saturating_sub(item.column),
            item.style,
        );
        targets.0.extend(
            item.cursor
                .map(|cursor| (Rect::new(x, y, end - x, 1), Target::Move(cursor))),
        );
    }
}

impl Flow<'_> {
    fn end_row(&mut self) {
        self.row += usize::from(self.column > 0);
        self.column = 0;
    }

    fn push(&mut self, text: String, depth: usize, style: Style, cursor: Option<MovePath>) {
        if self.column + text.width() > self.width {
            self.end_row();
        }
        if self.column == 0 && depth > 0 {
            let rule = if self.look.ascii { "|" } else { "│" }.repeat(depth.min(self.width / 4));
            self.column = rule.width() + 1;
            self.items.push(Item {
                row: self.row,
                column: 0,
                text: rule,
                style: Style::new().dim(),
                cursor: None,
            });
        }
        let column = self.column;
        self.column += text.width() + 1;
        self.items.push(Item {
            row: self.row,
            column,
            text,
            style,
            cursor,
        });
    }

    fn line(&mut self, line: &Line, start: MovePath, first: MoveNumber) {
        let depth = start.branches().len();
        let mut needs_number = true;
        for (index, (count, turn)) in first.along(line.moves()).enumerate() {
            let cursor = start.with_played(index + 1);
            if depth == 0 && !count.is_reply() {
                self.end_row();
            }
            let number = if needs_number || !count.is_reply() {
                format!("{count} ")
            } else {
                String::new()
            };
            let remark = if turn
                .all_comments()
                .any(|comment| !comment.words().is_empty())
            {
                "{}"
            } else {
                ""
            };
            let text = format!(
                "{number}{}{}{remark}",
                printable(&excerpt(turn.text())),
                turn.marks()
            );
            let style = match turn.play() {
                _ if cursor == *self.current => tinted(Color::Green, self.look).reversed().bold(),
                None => tinted(Color::Red, self.look).italic(),
                Some(_) if depth > 0 => tinted(Color::Cyan, self.look),
                Some(_) => Style::new(),
            };
            self.push(text, depth, style, Some(cursor));
            for (variation, line) in turn.variations().iter().enumerate() {
                self.end_row();
                self.line(
                    line,
                    start.with_played(index).into_variation(variation),
                    count,
                );
                self.end_row();
            }
            needs_number = !turn.variations().is_empty();
        }
    }
}
