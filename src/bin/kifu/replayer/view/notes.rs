//! The tags, and what there is to say at this point: the move, clocks, comments, choices and
//! faults.

use super::{framed, tinted};
use crate::replayer::annotating::symbols;
use crate::replayer::app::{App, Mode};
use crate::replayer::cursor::Navigate;
use crate::replayer::solving::{Search, sentence};
use crate::replayer::study::Scene;
use kifu::compare::Conflict;
use kifu::diagnostic::words::printable;
use kifu::record::mark_meanings;
use kifu::render::{Look, state_of_play};
use kifu::{Game, Move, MoveNumber, Play, PlayKind, TagRole};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use unicode_width::UnicodeWidthChar;

/// Paragraphs, each in one style.
pub(super) type Notes = Vec<(String, Style)>;

pub(super) fn tags(app: &App) -> Vec<Line<'static>> {
    const FIRST: [&str; 6] = ["Black", "White", "Event", "Rules", "Date", "Round"];
    let mut tags: Vec<_> = app
        .study
        .record
        .tags()
        .filter(|(_, value)| kifu::tags::is_known(value))
        .filter(|(name, _)| !app.hides_moves() || tells_nothing_of_the_moves(name))
        .take(100)
        .collect();
    tags.sort_by_key(|(name, _)| {
        FIRST
            .iter()
            .position(|first| first == name)
            .map_or(FIRST.len(), |rank| rank.max(1))
    });
    tags.into_iter()
        .map(|(name, value)| {
            Line::from(vec![
                format!("{} ", printable(name)).dim(),
                printable(value).into_owned().into(),
            ])
        })
        .collect()
}

/// Any tag that kifu doesn't know may hold a solution, a length or the way that the game ended.
fn tells_nothing_of_the_moves(name: &str) -> bool {
    match TagRole::of(name) {
        Some(role) => role != TagRole::Result,
        None => name.eq_ignore_ascii_case("Rules"),
    }
}

/// Such as `12... 19-23! +-`.
fn caption(number: MoveNumber, turn: &Move, look: Look) -> String {
    format!("{number} {}{}", turn.text(), symbols(look).marks(turn))
}

pub(super) fn text(app: &App, scene: Option<&Scene>) -> Notes {
    let (look, plain) = (app.look, Style::new());
    let mut notes = Notes::new();
    if let Mode::Move(entry) = &app.mode {
        notes.extend(
            app.status
                .clone()
                .err()
                .map(|why| (why, tinted(Color::Red, look).bold())),
        );
        let candidates = entry.candidates();
        let is_bonus = entry.field.text.contains('+');
        if is_bonus {
            notes.push((
                "Enter a bonus move, or decline it with Enter.".to_owned(),
                plain.bold(),
            ));
        }
        let texts: Vec<_> = candidates
            .iter()
            .filter_map(|candidate| candidate.text.rsplit('+').next())
            .collect();
        if !texts.is_empty() {
            notes.push((format!("Legal: {}", texts.join(" ")), plain));
        }
        return notes;
    }
    if app.hides_moves() {
        notes.extend(app.study.task().map(|task| (task, plain)));
    } else {
        notes.extend(search(app));
        notes.extend(annotations(app));
    }
    if let Some((play, game)) =
        scene.and_then(|scene| Some((scene.last.as_ref()?, scene.position.game())))
    {
        if !play.over().is_empty()
            && let Some(route) = route(play, game)
        {
            notes.push((route, plain.dim()));
        }
        notes.extend(
            play.bonus()
                .and_then(|bonus| route(bonus, game))
                .map(|route| (format!("Bonus: {route}"), tinted(Color::LightBlue, look))),
        );
    }
    notes
}

/// That a search is under way, or what it found.
fn search(app: &App) -> Notes {
    let style = tinted(Color::Yellow, app.look);
    if app.is_searching() {
        return vec![("Searching...".to_owned(), style.bold())];
    }
    let Some(solution) = app.search.as_ref().and_then(Search::found) else {
        return Notes::new();
    };
    let spelled = |plays: Vec<&Play>| {
        plays
            .iter()
            .map(|play| solution.position().spell(play))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let line = solution.line().iter().map(|step| &step.play).collect();
    let mut notes = vec![(sentence(solution), style.bold()), (spelled(line), style)];
    if let [_, others @ ..] = solution.keys()
        && !others.is_empty()
    {
        notes.push((
            format!("As good: {}", spelled(others.iter().collect())),
            style,
        ));
    }
    notes
}

/// What the record says here, and what is wrong with it.
fn annotations(app: &App) -> Notes {
    let (study, look, plain) = (&app.study, app.look, Style::new());
    let record = &study.record;
    let mut notes = Notes::new();
    let conflict = study.conflict();
    let alert = tinted(Color::Magenta, look);
    if app.is_removed() {
        notes.push((
            "This record is left out when you save.".to_owned(),
            alert.bold(),
        ));
    } else if let Some((conflict, number, all)) = &conflict {
        notes.push((format!("Conflict {number} of {all}"), alert.bold()));
        notes.push((conflict.words(), alert));
        notes.push(("o ours, T theirs, B both".to_owned(), alert.bold()));
    }
    if let Some(fault) = study.fault() {
        let turn = study
            .cursor
            .upcoming(record)
            .map(|turn| format!("{}: ", caption(study.cursor.counts(record).1, turn, look)));
        notes.push((
            format!(
                "{}{} [{}]",
                turn.unwrap_or_default(),
                fault.message(),
                fault.code()
            ),
            tinted(Color::Red, look).bold(),
        ));
        notes.extend(fault.notes().iter().map(|note| (note.clone(), plain)));
        notes.extend(study.suggestions().iter().map(|suggestion| {
            (
                format!("help: {}", suggestion.message()),
                tinted(Color::Cyan, look),
            )
        }));
    }
    let continuations = study.continuations();
    if continuations.len() > 1 {
        let line = |(index, next): (usize, &kifu::MovePath)| {
            let text = caption(next.counts(record).0?, record.move_at(next)?, look);
            Some(if index == study.choice {
                (format!("> {text}"), tinted(Color::Green, look).bold())
            } else {
                (format!("  {text}"), plain)
            })
        };
        notes.extend(continuations.iter().enumerate().filter_map(line));
    }
    let clocks: Vec<_> = study
        .clocks()
        .into_iter()
        .map(|(side, time)| format!("{side} {time}"))
        .collect();
    if !clocks.is_empty() {
        notes.push((clocks.join(" "), tinted(Color::Yellow, look)));
    }
    let meanings = record.move_at(&study.cursor).map(mark_meanings);
    notes.extend(meanings.map(|meanings| (meanings.join("; "), plain.dim())));
    for (place, comment) in study.comments() {
        if Conflict::is_mark(comment) {
            continue;
        }
        if let Some((conflict, ..)) = &conflict
            && let Some(side) = conflict.side_of(&place)
        {
            notes.push((format!("{side}: {}", comment.text()), plain));
            continue;
        }
        let others = comment
            .commands()
            .filter(|(name, _)| *name != "clk")
            .map(|(name, value)| (format!("{name} {value}"), plain.dim()));
        let paragraphs: Vec<_> = comment
            .words()
            .split("\n\n")
            .filter(|words| !words.is_empty())
            .map(|words| (words.to_owned(), plain))
            .collect();
        notes.extend(paragraphs.into_iter().chain(others));
    }
    notes
}

fn route(play: &Play, game: Game) -> Option<String> {
    let names = |squares: &[_], joint| {
        squares
            .iter()
            .filter_map(|&square| game.square_name(square))
            .collect::<Vec<_>>()
            .join(joint)
    };
    let (path, over) = (names(play.path(), " to "), names(play.over(), ", "));
    match play.kind() {
        PlayKind::Capture => Some(format!("{path}, taking {over}")),
        PlayKind::Jump => Some(format!("{path}, over {over}")),
        PlayKind::Leave => Some(format!("{path} leaves")),
        PlayKind::Slide => Some(path),
        _ => None,
    }
}

/// Wrapped here rather than by the widget, since the layout and the scrolling need the number of
/// lines.
pub(super) fn wrapped(notes: &Notes, width: u16) -> Vec<Line<'static>> {
    const MOST_LINES: usize = 5000;
    let mut lines = Vec::new();
    for (text, style) in notes {
        let text = printable(text);
        let mut rest = text.trim_end();
        while !rest.is_empty() && lines.len() < MOST_LINES {
            let mut used = 0;
            let overflow = rest.char_indices().find(|&(at, character)| {
                used += character.width().unwrap_or(0);
                used > width.into() && at > 0
            });
            let space_before = |at: usize| {
                rest[..rest.ceil_char_boundary(at + 1)]
                    .rfind(' ')
                    .filter(|&space| space > 2)
            };
            let end = overflow.map_or(rest.len(), |(at, _)| space_before(at).unwrap_or(at));
            lines.push(Line::styled(rest[..end].to_owned(), *style));
            rest = rest[end..].trim_start();
        }
    }
    lines
}

pub(super) fn draw(frame: &mut Frame, area: Rect, notes: &Notes, app: &mut App) {
    let (study, record) = (&app.study, &app.study.record);
    let title = match study
        .cursor
        .counts(record)
        .0
        .zip(record.move_at(&study.cursor))
    {
        _ if study.hops > 0 && app.hides_moves() => format!("Hop {}", study.hops),
        _ if study.hops > 0 => format!("Hop {} of {}", study.hops, study.hops_ahead()),
        Some((count, turn)) if app.hides_moves() => format!("{count} {}", turn.text()),
        Some((count, turn)) => caption(count, turn, app.look),
        None => "Start".to_owned(),
    };
    let position = match &app.mode {
        Mode::Move(entry) => Some(entry.position.clone()),
        _ => record.position_at(&study.cursor),
    };
    let state = position.map(|position| format!(" {} ", state_of_play(&position)));
    let mut block =
        framed(&title, app.look).title_bottom(Line::from(state.unwrap_or_default()).not_dim());
    let inner = block.inner(area);
    let lines = wrapped(notes, inner.width);
    let hidden = (lines.len() as u16).saturating_sub(inner.height);
    app.scroll = app.scroll.min(hidden);
    if app.scroll < hidden && matches!(app.mode, Mode::Board) {
        block = block.title_bottom(Line::from(" PgDn ").right_aligned());
    }
    frame.render_widget(
        Paragraph::new(lines).block(block).scroll((app.scroll, 0)),
        area,
    );
}
