//! Which records `diff` and `merge` take for one game, and how their texts are joined.

use crate::generate;
use crate::support::{Folder, Run, check, verdicts};
use fastrand::Rng;
use kifu::{Game, Reader, Record};

const GAMES: [&str; 2] = ["english", "bushi"];
const PLIES: usize = 24;
const TAGS: &str =
    "Black=Tinsley, M.F.|White=Hellman, W.|Event=Ohio State Ty 1946, game 3|Date=1946-05-??";

/// A legal game, the same for the same seed.
fn moves(game: &str, seed: u64) -> Vec<String> {
    let (mut position, mut rng) = (Game::named(game).unwrap().start(), Rng::with_seed(seed));
    let next = |_| {
        let text = generate::turn(&position, &mut rng).unwrap();
        position = position.play(&text).unwrap();
        text
    };
    (0..PLIES).map(next).collect()
}

/// `tags` is `Name=value|Name=value`.
fn record(game: &str, tags: &str, moves: &[String]) -> String {
    let mut record = Record::new(Game::named(game).unwrap());
    for (name, value) in tags.split('|').filter_map(|tag| tag.split_once('=')) {
        record.set_tag(name, Some(value));
    }
    format!(
        "{}\n1. {} *\n\n",
        record.to_text().split_once("\n\n").unwrap().0,
        moves.join(" ")
    )
}

fn noted(record: &str) -> String {
    record.replace("\n1. ", "\n{Note.} 1. ")
}

fn bystanders(game: &str) -> [String; 2] {
    [(8, "Black=Long|White=Case"), (9, "Black=Ryan|White=Banks")]
        .map(|(seed, tags)| record(game, tags, &moves(game, seed)))
}

/// With `-o`, so that the result is also read back.
fn merge(base: Option<&str>, ours: &str, theirs: &str) -> Run {
    let folder = Folder::with("ours", ours);
    folder
        .put("theirs", theirs)
        .put("base", base.unwrap_or_default());
    let run = folder.kifu(&format!(
        "merge ours theirs -o out {}",
        base.map_or("", |_| "--base base")
    ));
    assert!(run.code < 2, "{}\n{ours}\n{theirs}", run.err);
    Run {
        out: folder.text("out"),
        ..run
    }
}

fn read(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes()).map(Result::unwrap).collect()
}

/// Both ways round, and without a base.
#[track_caller]
fn assert_games(count: usize, one: &str, other: &str) {
    for (ours, theirs) in [(one, other), (other, one)] {
        assert_eq!(
            read(&merge(None, ours, theirs).out).len(),
            count,
            "{ours}{theirs}"
        );
    }
}

#[test]
fn names_and_events_are_compared_loosely() {
    let respellings = [
        ("Tinsley, M.F.", "MF Tinsley"),
        ("Tinsley, M.F.", "Marion Tinsley"),
        ("Tinsley, M.F.", "TINSLEY ,M.F."),
        ("Hellman, W.", "W. Héllman"),
        ("Hellman, W.", "?"),
        ("Ty 1946, game 3", "Tourney 1946"),
        ("1946-05-??", "12.5.1946"),
    ];
    for game in GAMES {
        let moves = moves(game, 1);
        for (from, to) in respellings {
            assert_games(
                1,
                &record(game, TAGS, &moves),
                &record(game, &TAGS.replace(from, to), &moves),
            );
        }
        let by_site = record(
            game,
            &TAGS.replace("Ohio State Ty 1946, game 3", "Toledo 1946"),
            &moves,
        );
        assert_games(
            1,
            &record(game, &format!("{TAGS}|Site=Toledo"), &moves),
            &by_site,
        );
    }
}

#[test]
fn a_line_that_is_played_again_is_another_game() {
    let others = [
        TAGS.replace("game 3", "game 17"),
        TAGS.replace("Black=", "White=")
            .replace("|White=", "|Black="),
        TAGS.replace("Hellman, W.", "Long, A."),
        TAGS.replace("Hellman, W.", "Hellman, R."),
        TAGS.replace("1946-05", "1946-06"),
    ];
    for game in GAMES {
        let moves = moves(game, 1);
        for tags in &others {
            assert_games(2, &record(game, TAGS, &moves), &record(game, tags, &moves));
        }
        let elsewhere = record(game, &TAGS.replace("Ohio State", "Florida Open"), &moves);
        let merged = merge(None, &record(game, TAGS, &moves), &elsewhere)
            .exits(0)
            .says("may be one game");
        assert_eq!(read(&merged.out).len(), 2);
    }
}

#[test]
fn moves_agree_when_cut_short_or_a_slip_apart() {
    for game in GAMES {
        let (whole, mut mistyped, mut lacking) = (moves(game, 1), moves(game, 1), moves(game, 1));
        mistyped[9] = whole[2].clone();
        lacking.remove(9);
        for copy in [&whole[..7], &mistyped, &lacking] {
            assert_games(1, &record(game, TAGS, &whole), &record(game, TAGS, copy));
        }
        assert_games(
            2,
            &record(game, TAGS, &whole),
            &record(game, TAGS, &moves(game, 2)),
        );
        assert_games(
            2,
            &record(game, TAGS, &whole),
            &record(game, "", &whole[..4]),
        );
    }
    let line = |moves: &str| record("international", TAGS, &[moves.to_owned()]);
    assert_games(
        1,
        &line("32-28 17-21 34-30 21-26 37-32"),
        &line("34-30 17-21 32-28 21-26 37-32"),
    );
    assert_games(
        2,
        &line("32-28 17-21 34-30 21-26 37-32"),
        &line("32-28 17-21 33-29 11-17 39-33"),
    );
}

#[test]
fn a_note_on_a_removed_game_lands_in_no_other() {
    for game in GAMES {
        let ([first, last], moves) = (bystanders(game), moves(game, 1));
        let removed = record(game, TAGS, &moves);
        let other_pair = TAGS
            .replace("Tinsley, M.F.", "Oldbury, D.")
            .replace("Hellman, W.", "King, R.");
        let reversed = TAGS
            .replace("Black=", "White=")
            .replace("|White=", "|Black=");
        let [other_pair, reversed, other_opponent] = [
            other_pair,
            reversed,
            TAGS.replace("Hellman, W.", "King, R."),
        ]
        .map(|tags| record(game, &tags, &moves));
        let cases = [
            (removed.clone(), other_pair.clone()),
            (
                format!("{first}{removed}{last}"),
                format!("{first}{other_pair}{last}"),
            ),
            (
                format!("{first}{removed}{last}"),
                format!("{first}{reversed}{last}"),
            ),
            (
                format!("{removed}{first}{last}"),
                format!("{first}{last}{other_opponent}"),
            ),
            (
                format!("{removed}{other_pair}"),
                other_pair.replace(" *", " {Theirs.} *"),
            ),
        ];
        for (base, replaced) in cases {
            let annotated = base.replace(&removed, &noted(&removed));
            for (ours, theirs) in [(&annotated, &replaced), (&replaced, &annotated)] {
                let merged = read(&merge(Some(&base), ours, theirs).exits(1).out);
                let with_note: Vec<_> = merged
                    .iter()
                    .filter(|record| record.to_text().contains("Note."))
                    .collect();
                let players: Vec<_> = with_note
                    .iter()
                    .map(|record| [record.tag("Black"), record.tag("White")])
                    .collect();
                assert_eq!(players, [[Some("Tinsley, M.F."), Some("Hellman, W.")]]);
                assert_eq!(merged.len(), read(&replaced).len() + 1);
            }
        }
    }
}

#[test]
fn ordinary_edits_pair_with_their_base() {
    for game in GAMES {
        let ([first, last], moves) = (bystanders(game), moves(game, 1));
        let (plain, mut mistyped) = (record(game, TAGS, &moves), moves.clone());
        mistyped[5] = moves[0].clone();
        let olds = [
            record(game, &TAGS.replace("Hellman, W.", "Somebody"), &moves),
            record(game, &TAGS.replace("1946-05", "1964-05"), &moves[..6]),
            record(game, &TAGS.replace("Ohio State Ty", "Cedar Point"), &moves),
            record(game, TAGS, &moves[..3]),
            record(game, TAGS, &mistyped),
            record(
                game,
                TAGS,
                &[&moves[..4], &self::moves(game, 2)[4..]].concat(),
            ),
            record(game, &format!("{TAGS}|FEN=W:W1:B"), &moves),
        ];
        for old in &olds {
            for (before, after) in [("", ""), (first.as_str(), last.as_str())] {
                let [base, annotated, edited] =
                    [old, &noted(old), &plain].map(|own| format!("{before}{own}{after}"));
                let expected = read(&format!("{before}{}{after}", noted(&plain)));
                for (ours, theirs) in [(&annotated, &edited), (&edited, &annotated)] {
                    let merged = read(&merge(Some(&base), ours, theirs).exits(0).out);
                    assert!(
                        merged
                            .iter()
                            .map(Record::to_text)
                            .eq(expected.iter().map(Record::to_text)),
                        "{old}"
                    );
                }
            }
        }
        let (base, reordered) = (
            format!("{}{first}{last}", olds[3]),
            format!("{last}{first}{plain}"),
        );
        let merged = read(
            &merge(
                Some(&base),
                &base.replace(&olds[3], &noted(&olds[3])),
                &reordered,
            )
            .exits(0)
            .out,
        );
        assert_eq!(
            (merged.len(), merged[2].to_text()),
            (3, read(&noted(&plain))[0].to_text())
        );
    }
}

#[test]
fn problems_of_one_event_are_told_apart_by_their_positions() {
    for game in GAMES {
        let [one, other] = [1, 2].map(|seed| {
            let moves = moves(game, seed);
            let start = moves[..20]
                .iter()
                .fold(Game::named(game).unwrap().start(), |at, turn| {
                    at.play(turn).unwrap()
                });
            record(
                game,
                &format!("Event=Problems|FEN={}", start.fen()),
                &moves[20..],
            )
        });
        assert_games(2, &one, &other);
        assert_eq!(
            read(&merge(Some(&one), &noted(&one), &other).exits(1).out).len(),
            2
        );
        let [first, _] = bystanders(game);
        let diff = Folder::with("old", first.clone() + &one)
            .put("new", first + &other)
            .kifu("diff old new --format stat");
        diff.says("1 record-added, 1 record-removed");
    }
    let problem =
        |fen: &str| format!("[Event \"Problems\"] [GameType \"20\"] [FEN \"{fen}\"]\n1. 28x19 *\n");
    let (wrong, mended) = (problem("W:W28,45:B1,22"), problem("W:W28,45:B1,23"));
    assert_eq!(
        read(&merge(Some(&wrong), &noted(&wrong), &mended).exits(0).out).len(),
        1
    );
}

#[test]
fn no_record_runs_into_its_new_neighbour() {
    for game in GAMES {
        let tag = record(game, "", &[]).lines().next().unwrap().to_owned();
        let [own, added] = [1, 2].map(|seed| moves(game, seed).join(" "));
        let endings = [
            "{never closed",
            "(never closed",
            "[Annotator \"never closed",
            "",
            "{closed}",
            "% to the line's end",
            "*\n\n{The end of the file.}",
        ];
        let mut firsts: Vec<_> = endings
            .iter()
            .map(|ending| format!("{tag}\n1. {own} {ending}\n"))
            .collect();
        firsts.extend([
            format!("{tag}\n[Event \"Only tags\"]\n"),
            format!("{tag}\n[Event \"Open\n"),
        ]);
        let seconds = [
            format!("{added} {{Added.}} *\n"),
            format!("{{Above.}}\n{tag}\n1. {added} *\n"),
            format!("{tag}\n1. {added} *\n\n{{Another end.}}\n"),
            format!("1. {added} {{open too\n"),
        ];
        let [firsts, seconds] =
            [&firsts[..], &seconds].map(|texts| texts.iter().zip(texts.iter().map(check)));
        let seconds: Vec<_> = seconds.collect();
        for (first, first_alone) in firsts {
            for (second, second_alone) in &seconds {
                let merged = merge(None, first, second).exits(0).out;
                let (found, apart) = (check(&merged), [&first_alone[..], second_alone].concat());
                let [mut found, mut apart] = [&found, &apart].map(|all| {
                    verdicts(all)
                        .iter()
                        .map(|one| format!("{one:?}"))
                        .collect::<Vec<_>>()
                });
                found.sort();
                apart.sort();
                assert_eq!(found, apart, "{merged}");
            }
        }
    }
}

#[test]
fn a_record_keeps_the_game_that_its_own_file_told() {
    let [ours, theirs] =
        GAMES.map(|game| format!("[Event \"{game}\"] {} *\n", moves(game, 1).join(" ")));
    for (ours, theirs) in [(&ours, &theirs), (&theirs, &ours)] {
        let merged = check(merge(None, ours, theirs).exits(0).out);
        assert_eq!(
            verdicts(&merged),
            verdicts(&[check(ours), check(theirs)].concat())
        );
    }
}

#[test]
fn more_blank_lines_than_a_record_may_hold_are_skipped() {
    let game = record("english", TAGS, &moves("english", 1));
    let folder = Folder::with("blank", "\n".repeat(17 << 20) + &game);
    folder
        .put("plain", &game)
        .kifu("fix blank")
        .says("nothing to mend");
    folder.kifu("diff blank plain").exits(0);
    folder.kifu("merge blank plain").says(game.trim());
}

#[test]
fn the_library_diffs_and_merges_as_the_command_does() {
    for game in GAMES {
        let ([first, last], moves) = (bystanders(game), moves(game, 1));
        let (short, whole) = (record(game, TAGS, &moves[..9]), record(game, TAGS, &moves));
        let base = format!("{first}{short}{last}");
        let ours = format!("{}{}{last}", noted(&first), noted(&short));
        let theirs = format!("{whole}{last}");
        let lists = [&base, &ours, &theirs].map(|text| read(text));

        let merged = kifu::merge_all(Some(&lists[0]), &lists[1], &lists[2]);
        let by_command = read(&merge(Some(&base), &ours, &theirs).exits(1).out);
        let described = |records: &[Record]| -> Vec<_> {
            let describe = |record: &Record| (record.to_text(), record.diagnostics().len());
            records.iter().map(describe).collect()
        };
        assert_eq!(described(merged.records()), described(&by_command));
        assert_eq!(merged.conflicts(), 1);

        let folder = Folder::with("old", &ours);
        folder.put("new", &theirs);
        let diffs = kifu::diff_all(&lists[1], &lists[2]);
        let shown: String = diffs.iter().map(|diff| format!("\n{diff}")).collect();
        assert_eq!(
            folder.kifu("diff old new").out,
            format!("--- old\n+++ new\n{shown}")
        );
    }
}

#[test]
fn a_change_has_a_path_into_the_new_record_as_it_is_written() {
    let [old, new] = ["", "{New.}"].map(|note| {
        let text = format!("1. 32-28 (1. 31-27 (1. 33-29 17-21 {note})) 19-23 *");
        text.parse::<Record>().unwrap()
    });
    let diff = kifu::diff(&old, &new);
    let [change] = diff.changes() else {
        panic!("{diff}")
    };
    assert_eq!(new.move_at(change.path().unwrap()).unwrap().text(), "17-21");
}

#[test]
fn other_moves_are_an_edit_only_under_tags_that_name_one_game() {
    for game in GAMES {
        let ([first, last], old) = (bystanders(game), moves(game, 1));
        let mut others = (2..).map(|seed| moves(game, seed));
        let new = others.find(|new| new[0] != old[0]).unwrap();
        // Two players may meet twice in a day, but not in a round.
        for (tags, records, code) in [(format!("{TAGS}|Round=3"), 3, 0), (TAGS.to_owned(), 4, 1)] {
            let (before, after) = (record(game, &tags, &old), record(game, &tags, &new));
            let [base, ours, theirs] =
                [&before, &noted(&before), &after].map(|own| format!("{first}{own}{last}"));
            let merged = merge(Some(&base), &ours, &theirs).exits(code);
            assert_eq!(read(&merged.out).len(), records, "{}", merged.out);
        }
    }
}
