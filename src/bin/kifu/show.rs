//! `kifu show`

use super::common::{one_file, parse_record_number, status_of};
use super::{Common, Console, Outcome, Status};
use clap::{Args, ValueEnum};
use kifu::diagnostic::words::{count, printable};
use kifu::files::Target;
use kifu::query::first_match;
use kifu::render::{Paint, caption, outcome, painted_diagram, state_of_play};
use kifu::{CheckedRecord, Code, Comment, Diagnostic, Diagram, MoveNumber, Play, Position, Record};
use std::path::PathBuf;

/// Print a position of a record: the first record's last, unless told otherwise
#[derive(Args, Default)]
#[command(
    after_help = "Examples:\n  kifu show games.pdn --record 3 --move 12...\n  kifu show --game bushi --fen start\n  kifu show games.pdn --move 20 --format svg --puzzle -o puzzle.svg"
)]
pub(super) struct Show {
    /// A file [default: standard input]
    path: Option<PathBuf>,
    /// Which record, counted from 1
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_record_number)]
    record: usize,
    /// The position after this many plies; 0 is the start
    #[arg(long, value_name = "N", group = "when")]
    ply: Option<usize>,
    /// The position after the first player's move 12, or with `12...` after the reply
    #[arg(long = "move", value_name = "NUMBER", group = "when")]
    number: Option<MoveNumber>,
    /// Every position, from the start
    #[arg(long, group = "when")]
    all: bool,
    /// A position of `--game`, or `start`, in the place of a record
    #[arg(long, conflicts_with_all = ["path", "record", "when"])]
    fen: Option<String>,
    /// How to print the position
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Draw the board from the other side
    #[arg(long)]
    flip: bool,
    /// With no ply, `all` starts at the first mark of `find --mark`.
    #[arg(skip)]
    starts_at_mark: bool,
    /// Leave these out
    #[arg(long, value_enum, value_name = "PARTS", value_delimiter = ',')]
    omit: Vec<Part>,
    /// Leave out all that could give the answer away: each of the parts of `--omit`
    #[arg(long)]
    puzzle: bool,
    /// Replace this file with the SVG, atomically, instead of printing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// What is shown beside the position and whose turn it is.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// The players or the event
    Title,
    /// How the game ended
    Result,
    /// The last move on the board
    Arrow,
    /// The last move in the caption
    Move,
    /// The comments on the last move
    Comments,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    /// A board, with the last move marked
    #[default]
    Text,
    /// One line
    Fen,
    /// A picture, with the last move drawn as arrows
    Svg,
}

/// A position and what is said with it.
struct Frame<'a> {
    position: &'a Position,
    last: Option<&'a Play>,
    caption: String,
    comments: &'a [Comment],
}

impl<'a> Frame<'a> {
    fn of(position: &'a Position) -> Frame<'a> {
        Frame {
            position,
            last: None,
            caption: state_of_play(position),
            comments: &[],
        }
    }
}

impl Show {
    /// One position: that after a ply or a move, or else the last.
    pub fn at(
        path: Option<PathBuf>,
        record: usize,
        ply: Option<usize>,
        number: Option<MoveNumber>,
    ) -> Show {
        Show {
            path,
            record,
            ply,
            number,
            ..Show::default()
        }
    }

    /// Every position from a ply on, or else from a marked match.
    pub fn all_from(path: Option<PathBuf>, record: usize, ply: Option<usize>) -> Show {
        Show {
            all: true,
            starts_at_mark: true,
            ..Show::at(path, record, ply, None)
        }
    }

    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        if self.all && self.format == Format::Svg {
            return Err(
                "an SVG holds one position; `kifu convert --to html` shows them all".into(),
            );
        }
        if self.output.is_some() && self.format != Format::Svg {
            return Err("`-o` goes with `--format svg`".into());
        }
        let target = common.target(self.output.as_deref(), self.path.as_slice());
        if self.fen.is_some() {
            let position = common.position(self.fen.as_deref())?;
            let frames = [Frame::of(&position)];
            return self.print(position.game().title(), &frames, target, console);
        }
        let (record, fault) = self.read(common, console)?;
        let wanted = self.wanted_ply(&record);
        let frames = frames(&record);
        let shown = match wanted {
            _ if self.all => &frames[self.first_ply(&record).min(frames.len())..],
            Some(ply) => frames.get(ply..=ply).unwrap_or_default(),
            None => &frames[frames.len().saturating_sub(1)..],
        };
        let after_setup = record.end().filter(|end| {
            wanted.is_none() && !self.all && shown.last().is_some_and(|last| last.position != *end)
        });
        let title = record
            .title()
            .unwrap_or_else(|| format!("Record {}", self.record));
        let heading = [
            self.shows(Part::Title).then_some(title),
            record.game().map(|game| game.title().to_owned()),
            self.shows(Part::Result).then(|| outcome(&record)).flatten(),
        ];
        let heading = heading.into_iter().flatten().collect::<Vec<_>>().join(", ");
        match after_setup {
            Some(end) => self.print(&heading, &[Frame::of(end)], target, console)?,
            None => self.print(&heading, shown, target, console)?,
        }
        let reaches_fault = self.all || wanted.is_none_or(|ply| ply >= frames.len());
        if reaches_fault && let Some((report, status)) = fault {
            console.raise(status);
            console.tell(&report);
        }
        Ok(())
    }

    /// The record, and the fault that stops its main line. One that lacks the ply is an error.
    fn read(
        &self,
        common: &Common,
        console: &mut Console,
    ) -> Outcome<(Record, Option<(String, Status)>)> {
        let error_look = console.error_look;
        let visit = |mut checked: CheckedRecord| {
            checked.require_room_for_tree()?;
            checked.suggest();
            let status = status_of(&checked);
            let fault = checked.findings().iter().find(|it| stops_main_line(it));
            let fault = fault.map(|fault| (checked.report(fault, error_look), status));
            Ok::<_, kifu::ReadError>((checked.into_record(), fault))
        };
        let path = self.path.as_deref().map(one_file).transpose()?;
        let (record, fault) = common.read(path.as_slice(), console, |reader, console| {
            Ok(reader.find_record(self.record, visit, || console.show_progress())??)
        })?;
        let wanted = self.wanted_ply(&record);
        if fault.is_none() && wanted.is_some_and(|ply| ply > record.main_line().moves().len()) {
            return Err(self.no_such_ply(&record).into());
        }
        Ok((record, fault))
    }

    /// The position that would be shown. `None` if a fault comes first, which is reported.
    pub fn position(&self, common: &Common, console: &mut Console) -> Outcome<Option<Position>> {
        let (record, fault) = self.read(common, console)?;
        let position = match self.wanted_ply(&record) {
            Some(ply) => frames(&record).get(ply).map(|frame| frame.position),
            None if fault.is_none() => record.end(),
            None => None,
        };
        if position.is_none()
            && let Some((report, status)) = fault
        {
            console.raise(status);
            console.tell(&report);
        }
        Ok(position.cloned())
    }

    fn first_ply(&self, record: &Record) -> usize {
        match (self.ply, first_match(record)) {
            (Some(ply), _) => ply,
            (None, Some(mark)) if self.starts_at_mark && mark.is_main_line() => mark.ply(),
            (None, _) => 0,
        }
    }

    fn wanted_ply(&self, record: &Record) -> Option<usize> {
        match self.number {
            Some(number) => Some(record.ply_of(number).unwrap_or(usize::MAX)),
            None => self.ply,
        }
    }

    fn no_such_ply(&self, record: &Record) -> String {
        let moves = record.main_line().moves();
        let what = if self.number.is_some() { "move" } else { "ply" };
        let plies = count(moves.len(), "ply");
        let mut message = format!("record {} has no such {what}: it has {plies}", self.record);
        if let Some((number, turn)) = MoveNumber::first(record).along(moves).last() {
            message += &format!(", and ends with {}", caption(number, turn));
        }
        message
    }

    fn shows(&self, part: Part) -> bool {
        !self.puzzle && !self.omit.contains(&part)
    }

    fn print(
        &self,
        heading: &str,
        frames: &[Frame],
        target: Option<Target>,
        console: &mut Console,
    ) -> Outcome {
        let look = console.look;
        if self.format == Format::Text && !frames.is_empty() {
            console.print(look.paint(Paint::Strong, printable(heading)) + "\n")?;
        }
        for frame in frames {
            let mut diagram = Diagram::new(frame.position);
            if self.shows(Part::Move) {
                diagram = diagram.with_caption(&frame.caption);
            }
            if self.shows(Part::Comments) {
                diagram = diagram.with_comments(frame.comments);
            }
            if self.shows(Part::Arrow)
                && let Some(play) = frame.last
            {
                diagram = diagram.with_last_play(play);
            }
            if self.flip {
                diagram = diagram.flipped();
            }
            let text = match self.format {
                Format::Text => format!("\n{}", painted_diagram(&diagram, look)),
                Format::Fen => frame.position.fen() + "\n",
                Format::Svg => diagram.with_title(heading).to_svg(),
            };
            if let Some(target) = target {
                return console.write_file(target, text.as_bytes());
            }
            console.print(text)?;
        }
        Ok(())
    }
}

fn stops_main_line(diagnostic: &Diagnostic) -> bool {
    diagnostic.is_error()
        && diagnostic.variation().is_empty()
        && diagnostic.code() != Code::WrongResult
}

/// The start, and the position after each legal ply of the main line.
fn frames(record: &Record) -> Vec<Frame<'_>> {
    let start = record.start().into_iter().map(|start| Frame {
        comments: record.main_line().comments(),
        ..Frame::of(start)
    });
    let moves = MoveNumber::first(record)
        .along(record.main_line().moves())
        .map_while(|(count, turn)| {
            let position = turn.position()?;
            let caption = format!(
                "After {}: {}",
                caption(count, turn),
                state_of_play(position)
            );
            Some(Frame {
                position,
                last: turn.play(),
                caption,
                comments: turn.comments(),
            })
        });
    start.chain(moves).collect()
}
