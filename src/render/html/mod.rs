//! Records as one page that needs no network. Its script is given every position, and knows no rules.

use super::captions::{caption, departures, outcome, state_of_play};
use super::{BoardView, Look, svg};
use crate::games::{Game, Piece, Play, Position, Side};
use crate::record::json::write_value;
use crate::record::{Comment, Line, MoveNumber, Record, Setup, tags};
use serde::Serialize;
use std::collections::BTreeMap;

/// One HTML page on which to play through the records, as `kifu convert --to html` writes it.
/// It needs no network and no other file.
///
/// ```
/// use kifu::{Game, Record};
///
/// let mut record = Record::new(Game::named("bushi").unwrap());
/// record.set_tag("Event", Some("Club night"));
/// let page = kifu::web_page(&[record]);
/// assert!(page.contains("Club night") && page.ends_with("</html>\n"));
/// ```
pub fn web_page(records: &[Record]) -> String {
    let (mut page, mut games) = (page_opening().into_bytes(), Vec::new());
    for (record, number) in records.iter().zip(1..) {
        if number > 1 {
            page.extend(b",\n");
        }
        write_page_record(record, number, &mut page);
        if let Some(start) = record.start()
            && !games.contains(&start.game())
        {
            games.push(start.game());
        }
    }
    page.extend(page_closing(&games));
    String::from_utf8(page).unwrap_or_default()
}

/// What comes before the records, which are the items of a JSON array.
pub fn page_opening() -> String {
    include_str!("page.html").replace("/* page.css */", include_str!("page.css"))
        + "<script type=\"application/json\" id=\"records\">[\n"
}

/// What comes after them. `games` are those whose boards they need.
pub fn page_closing(games: &[Game]) -> Vec<u8> {
    let boards: BTreeMap<_, _> = games
        .iter()
        .map(|&game| (board_name(game), PageBoard::of(game)))
        .collect();
    let mut out = b"\n]</script>\n<script type=\"application/json\" id=\"boards\">".to_vec();
    write_data(&boards, &mut out);
    out.extend(
        format!(
            "</script>\n<script>\n{}</script>\n</body>\n</html>\n",
            include_str!("page.js")
        )
        .bytes(),
    );
    out
}

/// One item of the array. `number` is its title if its tags give none.
pub fn write_page_record(record: &Record, number: usize, out: &mut Vec<u8>) {
    let diagnostics = record.diagnostics_with_suggestions();
    let errors = diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.is_error());
    let faults = errors.flat_map(|fault| {
        [fault.message.as_ref()]
            .into_iter()
            .chain(fault.suggestions.first().map(|best| best.message.as_str()))
    });
    let mut line = PageLine::of(&record.main, MoveNumber::first(record));
    line.comments.splice(0..0, texts(&record.preamble));
    line.after.extend(texts(&record.closing));
    let page_record = PageRecord {
        title: tags::title(&record.tags, record.game).unwrap_or_else(|| format!("Record {number}")),
        game: record.game.map(Game::title),
        board: record.start.as_ref().map(|start| board_name(start.game())),
        tags: record.tags().collect(),
        start: record
            .start
            .as_ref()
            .map(|start| PagePosition::of(start, None)),
        line,
        result: outcome(record),
        faults: faults.collect(),
    };
    write_data(&page_record, out);
}

/// JSON with no `<`, so that no text can end its element.
fn write_data(value: &impl Serialize, out: &mut Vec<u8>) {
    let mut json = Vec::new();
    write_value(&mut json, value);
    out.extend(
        String::from_utf8_lossy(&json)
            .replace('<', "\\u003c")
            .replace('>', "\\u003e")
            .bytes(),
    );
}

fn board_name(game: Game) -> String {
    format!("{game:?}")
}

fn texts(comments: &[Comment]) -> Vec<String> {
    comments
        .iter()
        .map(|comment| comment.text.clone())
        .collect()
}

fn setup_texts(setups: &[Setup]) -> impl Iterator<Item = String> {
    setups.iter().flat_map(|setup| {
        [format!("Play goes on from {}", setup.fen)]
            .into_iter()
            .chain(texts(&setup.comments))
    })
}

#[derive(Serialize)]
struct PageBoard {
    size: (i32, i32),
    svg: String,
    /// The centre of each playing square, in the order of [`PagePosition::pieces`].
    centres: Vec<(i32, i32)>,
    pieces: BTreeMap<char, String>,
}

impl PageBoard {
    fn of(game: Game) -> PageBoard {
        let start = game.start();
        let view = BoardView::of(&start);
        let pieces = game
            .rules
            .piece_kinds()
            .iter()
            .flat_map(|&kind| [Side::White, Side::Black].map(|side| Piece { side, kind }));
        PageBoard {
            size: svg::size(view),
            svg: svg::board(view),
            centres: game
                .squares()
                .map(|square| svg::centre(view, square))
                .collect(),
            pieces: pieces
                .map(|piece| (Look::ASCII.sign(piece), svg::piece(piece)))
                .collect(),
        }
    }
}

#[derive(Serialize)]
struct PageRecord<'a> {
    title: String,
    game: Option<&'static str>,
    board: Option<String>,
    tags: Vec<(&'a str, &'a str)>,
    start: Option<PagePosition>,
    line: PageLine,
    result: Option<String>,
    faults: Vec<&'a str>,
}

/// What the board shows after a move.
#[derive(Serialize)]
struct PagePosition {
    /// A letter or a dot for each playing square.
    pieces: String,
    route: String,
    state: String,
    fen: String,
}

impl PagePosition {
    fn of(position: &Position, last: Option<&Play>) -> PagePosition {
        let letter = |square| {
            position
                .piece_at(square)
                .map_or('.', |piece| Look::ASCII.sign(piece))
        };
        PagePosition {
            pieces: position.game().squares().map(letter).collect(),
            route: svg::route(BoardView {
                last,
                ..BoardView::of(position)
            }),
            state: [state_of_play(position)]
                .into_iter()
                .chain(departures(position))
                .collect::<Vec<_>>()
                .join(" · "),
            fen: position.fen(),
        }
    }
}

#[derive(Serialize)]
struct PageLine {
    comments: Vec<String>,
    moves: Vec<PageMove>,
    after: Vec<String>,
}

#[derive(Serialize)]
struct PageMove {
    caption: String,
    reply: bool,
    /// `None` from a fault onward.
    view: Option<PagePosition>,
    before: Vec<String>,
    comments: Vec<String>,
    variations: Vec<PageLine>,
}

impl PageLine {
    fn of(line: &Line, first: MoveNumber) -> PageLine {
        let moves = first.along(&line.moves).map(|(count, turn)| PageMove {
            caption: caption(count, turn),
            reply: count.is_reply(),
            view: turn
                .position()
                .map(|position| PagePosition::of(position, turn.play())),
            before: texts(&turn.notes().before),
            comments: texts(turn.comments())
                .into_iter()
                .chain(setup_texts(&turn.notes().setups))
                .collect(),
            variations: turn
                .variations()
                .iter()
                .map(|variation| PageLine::of(variation, count))
                .collect(),
        });
        let comments = texts(&line.comments)
            .into_iter()
            .chain(setup_texts(&line.setups))
            .collect();
        PageLine {
            comments,
            moves: moves.collect(),
            after: texts(&line.after),
        }
    }
}
