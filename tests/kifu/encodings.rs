//! An older encoding is read rightly, or is said to be in doubt.

use crate::support::{Folder, codes};
use encoding_rs::Encoding;

const GAMES: [&str; 2] = [
    "[GameType \"20\"]\n\n1. 32-28 *\n",
    "[Game \"Bushi\"]\n\n1. e1:e3 *\n",
];

/// A file for each name and game.
fn saved(label: &str, names: &str) -> (Folder, Vec<(String, String, Vec<u8>)>) {
    let (folder, mut files) = (Folder::new(), Vec::new());
    for name in names.split("; ") {
        for game in GAMES {
            let text = format!("[White \"{name}\"]\n{game}");
            let (bytes, _, is_lossy) = Encoding::for_label(label.as_bytes()).unwrap().encode(&text);
            assert!(!is_lossy, "{name}");
            let path = format!("{:03}.pdn", files.len());
            folder.put(&path, &bytes);
            files.push((path, name.to_owned(), bytes.into_owned()));
        }
    }
    (folder, files)
}

#[test]
fn names_in_an_encoding_that_is_not_guessed_stop_writing_until_it_is_given() {
    let cases = [
        (
            "windows-1257",
            "Bērziņš, A; Kalniņš; Jānis; Vītols; Šķēle; Eglė; Kučinskas; Žukauskas; Tõnu Põld",
        ),
        (
            "windows-1250",
            "Michał; Dębski; Wiśniewski; Kamiński; Nowak, Ł.; Dvořák; Kučera; Němec; Szűcs; Győr; Jović",
        ),
        (
            "iso-8859-2",
            "Dąbrowski; Śliwa; Šimek; Tomáš; Růžička; Erdős",
        ),
        ("windows-1254", "Yılmaz; Doğan; Şahin; İnan"),
        ("koi8-r", "Иванов; Петров, А."),
    ];
    for (label, names) in cases {
        let (folder, files) = saved(label, names);
        let records = folder.kifu("check --format json .").exits(0).lines();
        folder
            .kifu("fmt -w .")
            .exits(2)
            .says("`--encoding` settles it");
        for ((path, name, bytes), record) in files.iter().zip(&records) {
            assert_eq!(codes(record, "warning"), ["encoding"], "{name}");
            assert_eq!(&folder.bytes(path), bytes, "{name}");
        }
        folder
            .kifu(&format!("fmt -w . --encoding {label}"))
            .exits(0);
        assert!(
            files
                .iter()
                .all(|(path, name, _)| folder.text(path).contains(name))
        );
    }
}

#[test]
fn the_warning_shows_the_other_readings() {
    saved("windows-1257", "Bērziņš")
        .0
        .kifu("check .")
        .says("`Bçrziòð` may be")
        .says("`Bērziņš` in windows-1257");
}

#[test]
fn western_and_russian_names_are_read_without_a_doubt() {
    let cases = [
        (
            "windows-1252",
            "Michaël; Müller; Weiß; François; Lefèvre; Côté; João Gonçalves; Simões; Muñoz",
        ),
        (
            "windows-1252",
            "1º Torneio; 2ème ronde; «Coupe d’été»; Fryslân; perché è così; België – Curaçao",
        ),
        ("windows-1251", "Иванов; Чижов, А.; Чемпионат СССР"),
        ("ibm866", "Иванов; Чемпионат СССР"),
    ];
    for (label, names) in cases {
        let (folder, files) = saved(label, names);
        folder.kifu("fmt -w .").exits(0);
        assert!(
            files
                .iter()
                .all(|(path, name, _)| folder.text(path).contains(name))
        );
    }
}

#[test]
fn fix_writes_nothing_while_the_encoding_is_in_doubt() {
    let moves = "1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 4. 41-37 5-10 5. 46-41 14-19 6. 35-30 20-25 *";
    let text = format!(
        "[White \"Kalniņš\"] [GameType \"20\"] {}",
        moves.replace("14x23", "14x29")
    );
    let bytes = encoding_rs::WINDOWS_1257.encode(&text).0;
    let folder = Folder::with("a.pdn", &bytes);
    folder
        .kifu("fix -w a.pdn")
        .exits(2)
        .says("encoding is in doubt");
    assert_eq!(folder.bytes("a.pdn"), *bytes);
    folder
        .kifu("fix -w a.pdn --encoding windows-1257")
        .exits(0)
        .says("1 fault mended");
}
