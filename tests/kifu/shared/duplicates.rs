//! `dedup` on two real archives that overlap.

use super::data;
use crate::support::Folder;
use kifu::{Reader, Record};
use serde_json::Value;
use std::collections::HashSet;

/// The letters of the longest word, which is the surname in these files.
fn surname(record: &Record, side: &str) -> String {
    let words = record
        .tag(side)
        .unwrap()
        .split(|character: char| !character.is_alphabetic());
    words.max_by_key(|word| word.len()).unwrap().to_lowercase()
}

fn game_number(record: &Record) -> Option<&str> {
    let in_event = record.tag("Event").unwrap().split_once(", game ");
    record
        .known_tag("Round")
        .or(in_event.map(|(_, number)| number))
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_games_that_two_archives_share_are_found_and_no_others() {
    let folder = Folder::with(
        "oca.pdn.gz",
        std::fs::read(data("pdn/oca/OCA_2.0.pdn.gz")).unwrap(),
    );
    folder.put(
        "tinsley.pdn",
        std::fs::read(data("pdn/checkerboard/tinsley.pdn")).unwrap(),
    );
    let [oca, tinsley] = ["oca.pdn.gz", "tinsley.pdn"].map(|name| {
        Reader::open(folder.path(name))
            .map(Result::unwrap)
            .collect::<Vec<_>>()
    });
    let record = |place: &Value| {
        let file = if place["file"] == "tinsley.pdn" {
            &tinsley
        } else {
            &oca
        };
        &file[place["record"].as_u64().unwrap() as usize - 1]
    };

    let pairs = folder
        .kifu("dedup oca.pdn.gz tinsley.pdn --list --format json")
        .exits(0)
        .lines();
    let is_plain_copy = |pair: &&Value| {
        let [kept, dropped] = ["kept", "dropped"].map(|copy| record(&pair[copy]));
        pair["kept"]["file"] != pair["dropped"]["file"]
            && kept.tag("Event") == dropped.tag("Event")
            && pair["reason"] == "the moves are equal"
    };
    assert_eq!(pairs.iter().filter(is_plain_copy).count(), 589);
    // Two games of one match that transpose.
    assert!(!pairs.iter().any(|pair| {
        pair["dropped"]["file"] == "oca.pdn.gz"
            && [5440, 5442]
                .map(Value::from)
                .contains(&pair["dropped"]["record"])
    }));
    for pair in &pairs {
        let (kept, dropped) = (record(&pair["kept"]), record(&pair["dropped"]));
        for side in ["Black", "White"] {
            assert_eq!(surname(kept, side), surname(dropped, side), "{pair}");
        }
        if let Some((one, other)) = game_number(kept).zip(game_number(dropped)) {
            assert_eq!(one, other, "{pair}");
        }
    }

    folder
        .kifu("dedup oca.pdn.gz tinsley.pdn -o all.pdn")
        .exits(0);
    let text = folder.text("all.pdn");
    assert_eq!(
        text.matches("[Event ").count(),
        oca.len() + tinsley.len() - pairs.len()
    );
    assert!(!text.contains("%conflict"));
    let values: HashSet<_> = text.split('"').collect();
    let kept_starts_with = |pair: &Value, value| {
        record(&pair["kept"])
            .tags()
            .any(|(_, own)| own.starts_with(value))
    };
    let words = |text: &str| text.split_whitespace().collect::<String>();
    let text = words(&text);
    for pair in &pairs {
        for (_, value) in record(&pair["dropped"]).tags() {
            assert!(
                values.contains(value) || kept_starts_with(pair, value),
                "{pair}: {value}"
            );
        }
        for turn in record(&pair["dropped"]).main_line().moves() {
            assert!(
                turn.all_comments()
                    .all(|comment| text.contains(&words(comment.text()))),
                "{pair}"
            );
        }
    }
    assert_eq!(folder.kifu("dedup all.pdn --list").exits(0).out, "");
}
