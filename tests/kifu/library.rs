use crate::support::{fixture, kifu};
use kifu::{Comment, Game, Line, Move, ReadError, Reader, Record, Side};

fn first(text: &str) -> Record {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

#[test]
fn a_record_is_read_walked_and_written_as_the_command_would() {
    let record = first(&fixture("club.bushi"));
    assert_eq!(
        (record.tag("black"), record.winner(), record.result()),
        (Some("A"), Some(Side::Black), Some("1-0"))
    );
    let (game, moves) = (record.game().unwrap(), record.main_line().moves());
    let bonus = moves[10].play().unwrap().bonus().unwrap();
    assert_eq!(
        bonus
            .path()
            .iter()
            .map(|&square| game.square_name(square).unwrap())
            .collect::<Vec<_>>(),
        ["f3", "f4"]
    );
    assert_eq!(
        (moves[2].nags(), moves[2].variations()[0].moves()[0].text()),
        (&[5][..], "f1:d3")
    );
    assert_eq!(record.to_text(), fixture("club.bushi"));
    assert_eq!(kifu("fmt", record.to_json()).out, fixture("club.bushi"));
}

#[test]
fn an_edit_is_judged_at_once() {
    let mut record = Record::new(Game::named("english").unwrap());
    record.edit(|line| *line = Line::new(["11x15", "11-16"].map(Move::new)));
    assert_eq!(
        (
            record.diagnostics()[1].code().name(),
            record.diagnostics()[1].ply()
        ),
        ("no-piece", Some(2))
    );
    record.edit(|line| {
        line.moves_mut()[1] = Move::new("23-19");
        line.moves_mut()[1]
            .variations_mut()
            .push(Line::new([Move::new("22-18")]));
        line.moves_mut()[1]
            .comments_mut()
            .push(Comment::new("[%clk 0:01]"));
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
    assert!(matches!(
        Reader::open("missing.pdn").collect::<Vec<_>>()[..],
        [Err(ReadError::File { .. })]
    ));
    let json = "{\"game\": 1}\n{\"game\": \"pool\", \"moves\": []}\n";
    assert!(matches!(
        Reader::new(json.as_bytes()).collect::<Vec<_>>()[..],
        [Err(ReadError::Record { .. }), Ok(_)]
    ));
    let czech = Game::named("czech").unwrap();
    assert_eq!(
        Reader::new(&b"c3-d4 *"[..])
            .with_game(czech)
            .next()
            .unwrap()
            .unwrap()
            .game(),
        Some(czech)
    );
}

#[test]
fn an_edit_to_a_record_with_unread_text_keeps_both() {
    for (tag, turn) in [
        ("[GameType \"20\"]", "32-28"),
        ("[Game \"Bushi\"]", "e1:e3"),
    ] {
        let text = format!("[Event \"old\"]\n{tag}\n\n1. {turn} {{left\n\nopen *\n");
        let (mut annotated, mut renamed) = (first(&text), first(&text));
        annotated.edit(|_| {});
        assert_eq!(annotated.to_text_with_warnings().0, text);
        annotated.edit(|line| line.moves_mut()[0].comments_mut().push(Comment::new("new")));
        renamed.set_tag("Event", Some("new"));
        for (record, edit) in [(annotated, "{new}"), (renamed, "[Event \"new\"]")] {
            let (written, warnings) = record.to_text_with_warnings();
            assert!(written.contains(edit) && warnings.len() == 1, "{written}");
            assert!(
                text.lines()
                    .all(|line| line.is_empty() || written.contains(&format!("% {line}\n"))),
                "{written}"
            );
            assert_eq!(Reader::new(written.as_bytes()).count(), 1);
            assert_eq!(first(&record.to_json()).to_text(), written);
        }
    }
}

#[test]
fn a_rule_that_is_set_to_its_default_overrules_the_tags() {
    let read = |text: &str, game| {
        Reader::new(text.as_bytes())
            .with_game(game)
            .next()
            .unwrap()
            .unwrap()
            .game()
    };
    for plain in Game::all() {
        for (key, default) in plain.rules() {
            let other = ["free", "black", "white", "numeric", "algebraic"]
                .into_iter()
                .find_map(|value| {
                    plain
                        .with_rule(key, value)
                        .ok()
                        .filter(|&other| other != plain)
                });
            let Some(other) = other else { continue };
            let text = Record::new(other).to_text();
            assert_eq!(read(&text, plain), Some(other), "{text}");
            assert_eq!(
                read(&text, plain.with_rule(key, default).unwrap()),
                Some(plain),
                "{text}"
            );
        }
    }
    let bushi = Game::named("bushi").unwrap();
    let (_, default) = bushi
        .rules()
        .find(|&(key, _)| key == "repeat-jump")
        .unwrap();
    let forced = bushi.with_rule("repeat-jump", default).unwrap();
    assert_eq!(
        read("[Rules \"repeat-jump=free\"] 1. e1:e3 *", forced),
        Some(bushi)
    );
}
