//! The move list, with variations on indented lines of their own.

use super::{Target, Targets, framed, material, tinted};
use crate::replayer::annotating::{first_words, symbols};
use crate::replayer::app::App;
use crate::replayer::cursor::Navigate;
use crate::replayer::study::Scene;
use kifu::MovePath;
use kifu::compare::Conflict;
use kifu::diagnostic::words::{excerpt, printable};
use kifu::render::{Look, outcome};
use kifu::{Comment, Line, Move, MoveNumber, Record, Setup};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use std::iter::successors;
use unicode_width::UnicodeWidthStr;

/// How many columns of a comment the list shows, at most and at least.
const WIDEST_REMARK: usize = 28;
const NARROWEST_REMARK: usize = 12;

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

pub(super) fn draw(
    frame: &mut Frame,
    area: Rect,
    scene: Option<&Scene>,
    app: &App,
    targets: &mut Targets,
) {
    let title = if app.hides_moves() {
        "Moves: the rest is hidden"
    } else {
        "Moves"
    };
    let mut block = framed(title, app.look);
    let inner = block.inner(area);
    if let Some(scene) = scene {
        let caption = material::caption(&scene.position, inner.width.saturating_sub(2).into());
        block = block.title_bottom(format!(" {caption} ").not_dim());
    }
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
    if app.hides_moves() {
        flow.moves_so_far(record);
    } else {
        flow.whole(record);
    }

    let height = usize::from(inner.height);
    let current = flow
        .items
        .iter()
        .find(|item| item.cursor.as_ref() == Some(flow.current))
        .map_or(0, |item| item.row);
    let top = super::overlays::top_row(current, flow.row + 1, inner.height);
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

    /// Shows that there is a conflict among some comments, or else their first words.
    /// False if there is nothing to show.
    fn remarks<'c>(
        &mut self,
        comments: impl Iterator<Item = &'c Comment>,
        place: &MovePath,
    ) -> bool {
        let (marks, others): (Vec<_>, Vec<_>) = comments.partition(|one| Conflict::is_mark(one));
        let depth = place.branches().len();
        let (text, style) = if !marks.is_empty() {
            (
                "<conflict>".to_owned(),
                tinted(Color::Magenta, self.look).bold(),
            )
        } else if let Some(words) = others
            .iter()
            .map(|one| one.words())
            .find(|words| !words.is_empty())
        {
            let left = self.width.saturating_sub(self.column);
            let room = if left >= NARROWEST_REMARK && self.column > 0 {
                left
            } else {
                self.width.saturating_sub(depth + 1)
            };
            (
                first_words(&words, room.min(WIDEST_REMARK)),
                Style::new().dim().italic(),
            )
        } else {
            return false;
        };
        self.push(text, depth, style, Some(place.clone()));
        true
    }

    fn whole(&mut self, record: &Record) {
        let opening = record
            .comments_before()
            .iter()
            .chain(record.main_line().comments());
        self.remarks(opening, &MovePath::START);
        self.line(
            record.main_line(),
            MovePath::START,
            MoveNumber::first(record),
        );
        self.end_row();
        if let Some(result) = outcome(record) {
            self.push(
                printable(&result).into_owned(),
                0,
                Style::new().bold(),
                None,
            );
        }
    }

    /// The bare moves that lead to the current place. Any annotation could tell what comes next.
    fn moves_so_far(&mut self, record: &Record) {
        let mut places: Vec<_> =
            successors(Some(self.current.clone()), MovePath::previous).collect();
        places.retain(|place| place.played() > 0);
        let (mut due, mut depth) = (MoveNumber::first(record), None);
        for (turn, place) in self
            .current
            .moves(record)
            .into_iter()
            .zip(places.iter().rev())
        {
            let starts_line = depth.replace(place.branches().len()) != Some(place.branches().len());
            if starts_line {
                self.end_row();
            }
            let count = due.of(turn);
            self.turn(turn, "", count, starts_line, place);
            due = count.next();
        }
    }

    fn turn(
        &mut self,
        turn: &Move,
        marks: &str,
        count: MoveNumber,
        needs_number: bool,
        cursor: &MovePath,
    ) {
        let depth = cursor.branches().len();
        if depth == 0 && !count.is_reply() {
            self.end_row();
        }
        let number = if needs_number || !count.is_reply() {
            format!("{count} ")
        } else {
            String::new()
        };
        let text = format!("{number}{}{marks}", printable(&excerpt(turn.text())));
        let style = match turn.play() {
            _ if cursor == self.current => tinted(Color::Green, self.look).reversed().bold(),
            None => tinted(Color::Red, self.look).italic(),
            Some(_) if depth > 0 => tinted(Color::Cyan, self.look),
            Some(_) => Style::new(),
        };
        self.push(text, depth, style, Some(cursor.clone()));
    }

    fn setups(&mut self, setups: &[Setup], place: &MovePath) {
        for _ in setups {
            let style = tinted(Color::Yellow, self.look);
            self.push("<set-up>".to_owned(), place.branches().len(), style, None);
        }
    }

    fn line(&mut self, line: &Line, start: MovePath, first: MoveNumber) {
        let depth = start.branches().len();
        let mut needs_number = true;
        self.setups(line.setups(), &start.with_played(0));
        for (index, (count, turn)) in first.along(line.moves()).enumerate() {
            let cursor = start.with_played(index + 1);
            let marks = symbols(self.look).marks(turn);
            self.turn(turn, &marks, count, needs_number, &cursor);
            let introduction = if depth > 0 && index == 0 {
                line.comments()
            } else {
                &[]
            };
            let has_remark = self.remarks(introduction.iter().chain(turn.all_comments()), &cursor);
            for (variation, line) in turn.variations().iter().enumerate() {
                self.end_row();
                self.line(
                    line,
                    start.with_played(index).into_variation(variation),
                    count,
                );
                self.end_row();
            }
            self.setups(turn.setups(), &cursor);
            needs_number = has_remark || !turn.variations().is_empty() || !turn.setups().is_empty();
        }
    }
}
