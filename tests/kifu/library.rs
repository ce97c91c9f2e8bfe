use crate::support::{fixture, kifu};
use kifu::{Comment, Game, Line, Move, ReadError, Reader, Record, Side};

fn first(text: &str) -> Record {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

#[test]
fn a_record_is_read_walked_and_written_as_the_command_would() {
    let record = first(&fixture("club.bushi"));
    assert_eq!((record.tag("black"), record.winner(), record.result()), (Some("A"), Some(Side::Black), Some("1-0")));
    let (game, moves) = (record.game().unwrap(), record.main_line().moves());
    let bonus = moves[10].play().unwrap().bonus().unwrap();
    assert_eq!(bonus.path().iter().map(|&square| game.square_name(square).unwrap()).collect::<Vec<_>>(), ["f3", "f4"]);
    assert_eq!((moves[2].nags(), moves[2].variations()[0].moves()[0].text()), (&[5][..], "f1:d3"));
    assert_eq!(record.to_text(), fixture("club.bushi"));
    assert_eq!(kifu("fmt", record.to_json()).out, fixture("club.bushi"));
}

#[test]
fn an_edit_is_judged_at_once() {
    let mut record = Record::new(Game::named("english").unwrap());
    record.edit(|line| *line = Line::new(["11x15", "11-16"].map(Move::new)));
    assert_eq!((record.diagnostics()[1].code().name(), record.diagnostics()[1].ply()), ("no-piece", Some(2)));
    record.edit(|line| {
        line.moves_mut()[1] = Move::new("23-19");
        line.moves_mut()[1].variations_mut().push(Line::new([Move::new("22-18")]));
        line.moves_mut()[1].comments_mut().push(Comment::new("[%clk 0:01]"));
        assert!(line.promote(1, 0));
    });
    record.set_tag("Result", Some("1-1"));
    assert_eq!(
        record.to_text(),
        "[GameType \"21\"]\n[Result \"1/2-1/2\"]\n\n1. 11-15 22-18 (1... 23-19 {[%clk 0:01]}) *\n"
    );
}

#[test]
fn what_gives_no_record_is_an_error() {
    assert!(matches!(Reader::open("missing.pdn").collect::<Vec<_>>()[..], [Err(ReadError::File { .. })]));
    let json = "{\"game\": 1}\n{\"game\": \"pool\", \"moves\": []}\n";
    assert!(matches!(Reader::new(json.as_bytes()).collect::<Vec<_>>()[..], [Err(ReadError::Record { .. }), Ok(_)]));
    let czech = Game::named("czech").unwrap();
    assert_eq!(Reader::new(&b"c3-d4 *"[..]).with_game(czech).next().unwrap().unwrap().game(), Some(czech));
}
