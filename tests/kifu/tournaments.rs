//! What an arbiter asks: ranges in tags, and cross-tables.

use crate::support::kifu;

/// Each game is its round, the first mover, the other player and the result.
fn event(game_type: u8, games: &[[&str; 4]]) -> String {
    let record = |[round, white, black, result]: &[&str; 4]| {
        format!(
            "[GameType \"{game_type}\"] [Event \"E\"] [Round \"{round}\"] [White \"{white}\"] \
             [Black \"{black}\"] [Result \"{result}\"] *\n"
        )
    };
    games.iter().map(record).collect()
}

/// Zoe and Ada both have two wins, but Zoe's include the one over Ada.
const ROUND_ROBIN: [[&str; 4]; 6] = [
    ["1", "Zoe", "Ada", "1-0"],
    ["1", "Ben", "Cleo", "1/2-1/2"],
    ["2", "Zoe", "Ben", "0-1"],
    ["2", "Ada", "Cleo", "1-0"],
    ["3", "Zoe", "Cleo", "1-0"],
    ["3", "Ada", "Ben", "1-0"],
];

fn rows(input: &str) -> Vec<String> {
    let run = kifu("stats --crosstable", input).exits(0);
    assert!(!run.err.contains("warning"), "{}", run.err);
    let words = |row: &str| row.split_whitespace().collect::<Vec<_>>().join(" ");
    run.out.lines().skip(1).map(words).collect()
}

#[test]
fn a_crosstable_is_on_the_games_scale_and_breaks_ties_by_sonneborn_berger() {
    let (international, russian) = (event(20, &ROUND_ROBIN), event(25, &ROUND_ROBIN));
    assert_eq!(
        rows(&international),
        [
            "1 Zoe x 2 0 2 4 10 3",
            "2 Ada 0 x 2 2 4 8 3",
            "3 Ben 2 0 x 1 3 9 3",
            "4 Cleo 0 0 1 x 1 3 3"
        ]
    );
    assert_eq!(
        rows(&russian),
        [
            "1 Zoe x 1 0 1 2 2½ 3",
            "2 Ada 0 x 1 1 2 2 3",
            "3 Ben 1 0 x ½ 1½ 2¼ 3",
            "4 Cleo 0 0 ½ x ½ ¾ 3"
        ]
    );
    let misspelt = event(20, &ROUND_ROBIN).replacen("Cleo", "CLEO", 1);
    kifu("stats --crosstable", misspelt).says("may be the same person");
    let first = &kifu("stats --crosstable --format json", &international).lines()[0];
    assert!(
        first["player"] == "Zoe" && first["points"] == 2.0,
        "{first}"
    );
    let mixed = international + &event(25, &[["4", "Zoe", "Ada", "1-0"]]);
    assert_eq!(rows(&mixed)[0], "1 Zoe x 2 0 1 3 4½ 4");
}

#[test]
fn two_games_in_a_round_and_a_game_against_oneself_are_pointed_out() {
    let games = [
        ["1", "Ada", "Ben", "2-0"],
        ["I", "Cleo", "Ada", "2-0"],
        ["2", "Ben", "Ben", "1-1"],
        ["3.1", "Ada", "Ben", "2-0"],
        ["3.2", "Ben", "Ada", "2-0"],
        ["4.1", "Ada", "Ben", "2-0"],
        ["4.2", "Cleo", "Ben", "2-0"],
        ["?", "Ada", "Ben", "2-0"],
        ["?", "Ada", "Cleo", "2-0"],
    ];
    let other_event = event(20, &games[..1]).replace("\"E\"", "\"F\"");
    let run = kifu("stats --crosstable", event(20, &games) + &other_event).exits(0);
    let warnings: Vec<_> = run
        .err
        .lines()
        .filter(|line| line.starts_with("warning"))
        .collect();
    assert_eq!(
        warnings,
        [
            "warning: -: record 2: `Ada` has another game in round 1 (-: record 1)",
            "warning: -: record 3: `Ben` has both colours",
            "warning: -: record 7: `Ben` has another game in round 4 (-: record 6)",
        ]
    );
}

#[test]
fn a_tag_is_found_by_a_range_of_numbers() {
    let values = [
        "999",
        "2000",
        " 2100 (est.)",
        "2400,5",
        "?",
        "21??",
        "",
        "10,000",
        "-5",
    ];
    let record = |(value, round): (&&str, &str)| {
        format!(
            "[WhiteElo \"{value}\"] [Round \"{round}\"] [Date \"12.05.19{round:0>2}\"] 1. e1:e3 *\n"
        )
    };
    let rounds = ["1", "2", "3.2", "IV", "50", "60", "70", "80", "90"];
    let text: String = values.iter().zip(rounds).map(record).collect();
    for (filter, expected) in [
        ("WhiteElo=2000..", &[2, 3, 4, 8][..]),
        ("whiteelo=..2000", &[1, 2, 9]),
        ("WhiteElo=2001..2400", &[3]),
        ("Round=2..3", &[2, 3]),
        ("Round=4..4", &[4]),
        ("Date=1950..1960", &[5, 6]),
    ] {
        let found = kifu(&format!("find --format json --tag {filter}"), &text).lines();
        let numbers: Vec<_> = found
            .iter()
            .map(|one| one["record"].as_u64().unwrap())
            .collect();
        assert_eq!(numbers, expected, "{filter}");
    }
    kifu("find --tag WhiteElo=2400..2000", &text)
        .exits(2)
        .says("backwards");
    kifu("find --tag WhiteElo=2000..24oo", &text)
        .exits(2)
        .says("no number");
}
