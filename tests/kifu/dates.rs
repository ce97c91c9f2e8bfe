//! Every command reads a date, a round and a name in the same way.

use crate::support::{Folder, kifu};

const GAMES: [&str; 2] = [
    "[GameType \"20\"] 1. 32-28 19-23 *\n",
    "[Game \"Bushi\"] 1. e1:e3 e10:e8 *\n",
];

fn file(tag: &str, values: &[&str], game: &str) -> String {
    let record =
        |value: &&str| format!("[White \"Anna\"] [Black \"Bo\"] [{tag} \"{value}\"] {game}");
    values.iter().map(record).collect()
}

fn assert_sorted(tag: &str, values: &[&str], game: &str) {
    let reversed: Vec<&str> = values.iter().rev().copied().collect();
    let sorted = kifu("sort", file(tag, &reversed, game)).exits(0).out;
    assert_eq!(sorted.replace("\n\n", "\n"), file(tag, values, game));
}

#[test]
fn one_date_in_several_spellings_is_one_to_every_command() {
    let dates = [
        "1946.05.13",
        "13 May 1946",
        "19460513",
        "13 мая 1946",
        "13 maggio 1946",
        "05/13/1946",
    ];
    for game in GAMES {
        let folder = Folder::with("a.pdn", file("Date", &dates, game));
        folder.kifu("dedup a.pdn").says("1 kept, 5 duplicates");
        folder
            .kifu("find a.pdn --date 1946-05-13 --count")
            .says("Found 6 of 6");
        assert_eq!(
            folder
                .kifu("stats a.pdn --by year --format json")
                .lines()
                .len(),
            1
        );
        folder
            .put("b.pdn", file("Date", &dates[..1], game))
            .put("c.pdn", file("Datum", &["13 mei 1946"], game));
        assert_eq!(
            folder.kifu("merge b.pdn c.pdn").out.matches("Anna").count(),
            1
        );
        assert!(
            !folder
                .kifu("diff b.pdn c.pdn --format json")
                .out
                .contains("record-added")
        );
        kifu("check", file("Date", &["30 februari 1946"], game)).says("February 1946 has 28 days");
    }
}

#[test]
fn a_files_dates_share_one_order() {
    for game in GAMES {
        let american = ["05/12/1946", "05/13/1946", "06/01/1946"];
        assert_sorted("Date", &american, game);
        assert_sorted("Date", &["12/05/1946", "13/05/1946", "01/06/1946"], game);
        assert_sorted(
            "Date",
            &["20 januari 1946", "12 mei 1946", "1 oktober 1946"],
            game,
        );
        kifu("find --date 1946-05 --count", file("Date", &american, game)).says("Found 2 of 3");
        // Nothing tells, so only the year is sure.
        kifu(
            "find --date 1946-05 --count",
            file("Date", &american[..1], game),
        )
        .says("Found 0 of 1");
    }
}

#[test]
fn the_date_that_tells_the_order_may_come_last() {
    let text = file("Date", &["05/12/1946"], GAMES[0]).repeat(20_000)
        + &file("Date", &["06/13/1946"], GAMES[1]);
    kifu("find --date 1946-05 --count", text).says("Found 20,000 of 20,001");
}

#[test]
fn a_round_may_be_a_roman_numeral() {
    for game in GAMES {
        assert_sorted("Round", &["II", "3", "IV", "V", "IX", "10", "XI.2"], game);
        kifu("dedup", file("Round", &["IV", "4", "VI"], game)).says("2 kept, 1 duplicate");
        kifu(
            "find --tag Round=4 --count",
            file("Round", &["IV", "VI"], game),
        )
        .says("Found 1 of 2");
    }
}

#[test]
fn the_dots_of_a_russian_letter_make_no_other_name() {
    for game in GAMES {
        let text = ["Семёнов", "Семенов"]
            .map(|name| format!("[White \"{name}\"] [Black \"Bo\"] {game}"))
            .concat();
        kifu("dedup", &text).says("1 kept, 1 duplicate");
        kifu("find --player семенов --count", &text).says("Found 2 of 2");
        kifu("stats --by player", &text).says("may be the same person");
    }
}

#[test]
fn dates_that_are_not_understood_make_no_duplicates() {
    let pairs = [
        ["12 maja 1946", "25 lipca 1946"],
        ["Spring 1946", "Autumn 1946"],
        ["1946.13.05", "1946.25.07"],
    ];
    for (dates, game) in pairs.iter().zip(GAMES.iter().cycle()) {
        kifu("dedup", file("Date", dates, game)).says("2 kept");
    }
}

#[test]
fn sort_says_when_it_guesses_which_number_is_the_day() {
    let said = |dates: &[&str]| kifu("sort", file("Date", dates, GAMES[1])).exits(0).err;
    assert!(said(&["05/12/1946", "1946.01.02"]).contains("in 1 date, nothing tells the day"));
    assert_eq!(said(&["05/12/1946", "05/13/1946"]), "");
}
