//! A program written against release d9b628c, which uses every public item of it.
//! `answers.txt` is what it gave there. Neither file may be edited.

use kifu::{
    Code, Comment, Diagnostic, Game, Line, Move, Piece, PieceKind, Place, Play, PlayKind, Position,
    ReadError, Reader, Record, Severity, Side, Square,
};
use std::collections::HashSet;
use std::fmt::Debug;
use std::hash::Hash;

const GAMES: &str = r#"[Event "Sample"]
[GameType "20"]
[Result "2-0"]

{Start [%clk 1:00]} 1. 32-28! (1. 31-27 $14) 19-23 2. 28-19 14x23 *

[Game "Bushi"]
[Rules "repeat-jump=free"]

1. e1:e3 e10:e8 2. e3-e4 e8-e7 0-1

[GameType "21"]

1. 11-15 23-19 2. 8-12 22-17 3. 9-14 17x10 *
"#;

fn value<T: Copy + Debug + Eq + Hash + Send + Sync>(item: T) -> T {
    item
}

fn shareable<T: Clone + Debug + Send + Sync + 'static>(item: &T) -> T {
    item.clone()
}

fn games(say: &mut impl FnMut(&dyn Debug)) {
    for game in Game::all().take(14).map(value) {
        let rules: Vec<(&'static str, &'static str)> = game.rules().collect();
        say(&(game, game.name(), game.title(), game.size(), rules));
        let start: Position = shareable(&game.start());
        let plays = start.legal_plays().unwrap();
        let alone = plays.iter().filter(|play| play.bonus().is_none());
        let moves: Vec<String> = alone.map(|play| start.spell(play)).collect();
        let next: Result<Position, Box<Diagnostic>> = start.play(&moves[0]);
        say(&(game.first_mover(), start.side_to_move(), start.winner()));
        say(&(start.game() == game, start.fen(), &moves, next.unwrap()));
        let again = game.position(&start.fen()).unwrap();
        say(&HashSet::from([again, start.clone()]).len());
        let square = value(Square::new(2, 0));
        let piece = start.piece_at(square).map(value);
        let piece = piece.map(|Piece { side, kind, .. }| (side, kind.name()));
        say(&(game.square_name(square), game.square("c3"), piece));
        say(&(square.file(), square.rank(), square > Square::default()));
    }
    let bushi = Game::named("Bushi").unwrap();
    let free: Result<Game, Box<Diagnostic>> = bushi.with_rule("repeat-jump", "free");
    say(&free.unwrap());
    let faults: [Box<Diagnostic>; 3] = [
        bushi.with_rule("no", "such").unwrap_err(),
        bushi.position("nonsense").unwrap_err(),
        bushi.start().play("e1-e5").unwrap_err(),
    ];
    for fault in faults {
        say(&(fault.code(), fault.place(), fault.ply()));
        let _: Box<dyn std::error::Error + Send + Sync> = fault;
    }
}

fn names(say: &mut impl FnMut(&dyn Debug)) {
    for side in [Side::White, Side::Black].map(value) {
        let letter = match side {
            Side::White => 'w',
            Side::Black => 'b',
        };
        say(&(letter, side.name(), side.opponent(), format!("{side:>6}")));
    }
    use PieceKind::{King, Large, Man, Medium, Small};
    say(&[Man, King, Small, Medium, Large].map(|kind| (value(kind).name(), kind < Medium)));
    use PlayKind::{Capture, Jump, Leave, Pass, Slide};
    say(&[Slide, Jump, Capture, Leave, Pass].map(|kind| value(kind).name()));
    say(&[Severity::Error, Severity::Warning]);
    use Code::*;
    #[rustfmt::skip]
    let codes = [
        Syntax, Unclosed, Limit, BadFen, UnknownGame, BadRule, BadJson, Unreadable, GameOver,
        NoSuchSquare, NoPiece, WrongSide, Occupied, Unreachable, WrongResult, Ambiguous,
        MustCapture, KingMoves, CaptureMore, UnfinishedCapture, Backward, WrongPiece, JumpEmpty,
        JumpLarger, MustStop, Revisit, RepeatJump, Frozen, NotAcross, NoBonus, BonusSamePiece,
        BonusJump, CannotPass, AssumedGame, AssumedRoute, AssumedSide, Encoding, WrongMark,
        UpperCase, ShortMove, Typography, LookAlike, ForcedMark, MoveNumber, LoneNumber,
        UnknownMoves, TagQuotes, TagDiffers, Prose, GluedText, StrayText, NestedComment,
        NoTerminator, OddResult, ResultDiffers, UnknownResult, Uncrowned, UnusedMemory, Conflict,
        Replaced, UnknownField, Overruled,
    ];
    for code in codes {
        let is_listed = Code::ALL.contains(&code) && Code::named(code.name()) == Some(code);
        say(&(code.to_string(), code.severity(), is_listed));
    }
}

fn play(play: &Play, say: &mut impl FnMut(&dyn Debug)) {
    say(&(play.side(), play.kind(), play.path(), play.over()));
    say(&(
        play.captured(),
        play.bonus().is_some(),
        shareable(play) == *play,
    ));
}

fn line(line: &Line, say: &mut impl FnMut(&dyn Debug)) {
    for comment in line.comments() {
        say(&(comment.text(), comment.commands().collect::<Vec<_>>()));
    }
    for turn in line.moves() {
        say(&(
            turn.text(),
            turn.nags(),
            turn.comments().len(),
            turn.position(),
        ));
        if let Some(legal) = turn.play() {
            play(legal, say);
        }
        for variation in turn.variations() {
            self::line(variation, say);
        }
    }
}

fn records(say: &mut impl FnMut(&dyn Debug)) {
    for record in Reader::new(GAMES.as_bytes()) {
        let record: Record = shareable(&record.unwrap());
        say(&(record.game(), record.start(), record.tag("event")));
        say(&record.tags().collect::<Vec<(&str, &str)>>());
        say(&(record.result(), record.winner(), record.is_valid()));
        line(record.main_line(), say);
        for found in record.diagnostics() {
            let place = found
                .place()
                .map(|place: Place| (place.line, place.column, place.end_line, place.end_column));
            say(&(found.code(), found.is_error(), found.ply(), place));
            say(&shareable(found).to_string().ends_with(found.message()));
        }
        let (text, warnings): (String, Vec<Diagnostic>) = record.to_text_with_warnings();
        say(&(text == record.to_text(), text, warnings.len()));
        let json = record.to_json();
        let back = Reader::new(json.as_bytes()).next().unwrap().unwrap();
        say(&(
            back.to_text() == record.to_text(),
            json.contains("\"edits\""),
        ));
    }
    let russian = Game::named("russian").unwrap();
    let mut reader = Reader::new("1. c3-d4 *".as_bytes()).with_game(russian);
    say(&reader.next().unwrap().unwrap().game());
    say(&Reader::open("fixtures/club.bushi").count());
    let errors = Reader::open("no such file").chain(Reader::new("{\"game\": 7}".as_bytes()));
    for error in errors.map(Result::unwrap_err) {
        match &error {
            ReadError::File { file, reason, .. } => say(&(file, reason.is_empty())),
            ReadError::Record {
                file, diagnostic, ..
            } => say(&(file, diagnostic.code())),
            _ => say(&"another kind"),
        }
        let _: Box<dyn std::error::Error + Send + Sync> = error.into();
    }
}

fn edits(say: &mut impl FnMut(&dyn Debug)) {
    let mut record = Record::new(Game::named("english").unwrap());
    record.set_tag("Event", Some("Edited"));
    record.set_tag("Result", Some("1-0"));
    record.set_tag("Event", None);
    let is_promoted = record.edit(|line: &mut Line| {
        line.comments_mut().push(Comment::new(" First. "));
        line.moves_mut().extend(["11-15", "23-19"].map(Move::new));
        let turn: &mut Move = &mut line.moves_mut()[1];
        turn.nags_mut().push(2);
        turn.comments_mut()
            .push(shareable(&Comment::new("Second.")));
        turn.variations_mut().push(Line::new([Move::new("22-18")]));
        line.promote(1, 0)
    });
    say(&(is_promoted, record.to_text()));
    say(&(Record::default().is_valid(), Line::default().moves().len()));
    say(&(Comment::new("a") == Comment::new(" a")));
}

/// All that the program has to say.
pub fn answers() -> String {
    let mut text = String::new();
    let mut say = |answer: &dyn Debug| text.push_str(&format!("{answer:?}\n"));
    games(&mut say);
    names(&mut say);
    records(&mut say);
    edits(&mut say);
    text
}
