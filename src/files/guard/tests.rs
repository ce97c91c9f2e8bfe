use super::*;
use crate::document::read::Reader;
use crate::document::write::{Difference, Digest, FileFormat, Layout, SaveError};
use fastrand::Rng;
use std::fs::{self, File};

const DRAUGHTS: &str = "[White \"Ann\"]\n[Black \"Ben\"]\n[GameType \"20\"]\n[Result \"2-0\"]\n\n\
    1. 32-28! {A sound start} (1. 31-27 {Quieter}) 19-23 2. 28x19 14x23 *\n";
const BUSHI: &str = "[Game \"Bushi\"]\n[Event \"Club night\"]\n\n1. e1xe3 {Over the wall} *\n";

fn digests(text: &str) -> Vec<Digest> {
    Reader::new(text.as_bytes())
        .map(|record| Digest::of(&record.unwrap()))
        .collect()
}

fn replace(target: Target, bytes: &[u8], digests: Vec<Digest>) -> Result<Warnings, SaveError> {
    let mut replacement = Replacement::of(target)?;
    replacement.write(bytes)?;
    replacement.expect(digests)?;
    Ok(replacement.finish(Some(Layout::new(FileFormat::Text)))?.0)
}

/// Tries to replace `old` with `new`, and checks that the folder holds one or the other and nothing
/// else.
fn attempt(old: &str, new: &str) -> Result<Warnings, SaveError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pdn");
    fs::write(&path, old).unwrap();
    let outcome = replace(Target::new(&path), new.as_bytes(), digests(old));
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        if outcome.is_ok() { new } else { old }
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    outcome
}

#[test]
fn each_kind_of_damage_is_refused_and_its_record_named() {
    let old = [BUSHI, DRAUGHTS].join("\n");
    let cases = [
        ("sound ", "", "record 2 (Ann - Ben) would have other words"),
        (
            "{Over the wall}",
            "{Over the wall} {wall}",
            "record 1 (Club night) would have other words",
        ),
        (
            "Club night",
            "Club",
            "record 1 (Club) would have other tags",
        ),
        (
            "[Black \"Ben\"]",
            "",
            "record 2 (Ann - ?) would have other tags",
        ),
        ("14x23", "13x24", "would have other moves"),
        ("31-27", "31-26", "would have other moves"),
        ("28!", "28", "would have other moves or marks"),
        (
            "e1xe3",
            "e1xe4",
            "record 1 (Club night) would get another verdict",
        ),
        ("2-0", "0-2", "would have another result"),
        ("\"20\"", "\"40\"", "would be of another game"),
        (DRAUGHTS, "", "record 2 would be missing"),
        (
            DRAUGHTS,
            &DRAUGHTS.repeat(2),
            "record 3 (Ann - Ben) would appear",
        ),
    ];
    for (from, to, words) in cases {
        let refusal = attempt(&old, &old.replace(from, to))
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(words), "{from} to {to}: {refusal}");
    }
}

#[test]
fn another_spelling_is_let_through() {
    let respelled = DRAUGHTS
        .replace("[Result \"2-0\"]", "")
        .replace('*', "1-0")
        .replace("28!", "28 $1");
    let respelled = respelled
        .replace("A sound", "A\n sound")
        .replace("28x19", "28-19")
        .replace("White", "white");
    assert!(attempt(DRAUGHTS, &respelled).unwrap().is_empty());
}

#[test]
fn a_writer_that_loses_any_stretch_of_words_or_moves_trips_the_guard() {
    let old = [DRAUGHTS, BUSHI, DRAUGHTS].join("\n");
    let is_telling = |word: &&str| word.contains(['-', 'x']) || word.contains(char::is_alphabetic);
    let words: Vec<&str> = old.split_inclusive(char::is_whitespace).collect();
    let mut rng = Rng::with_seed(11);
    for _ in 0..300 {
        let start = rng.usize(..words.len());
        let lost = &words[start..words.len().min(start + rng.usize(1..6))];
        // The moves alone can tell the game.
        if !lost.iter().any(is_telling) || lost.concat().contains("[Game") {
            continue;
        }
        let new = [&words[..start], &words[start + lost.len()..]]
            .concat()
            .concat();
        assert!(
            matches!(attempt(&old, &new), Err(SaveError::Differs { .. })),
            "{new}"
        );
    }
}

#[test]
fn a_file_that_changed_or_appeared_meanwhile_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pdn");
    for others_text in [BUSHI, &BUSHI.replace("wall", "wave")] {
        let target = Target::new(&path);
        fs::write(&path, others_text).unwrap();
        // The two texts are of one length, and may be written within one tick of the clock.
        File::options()
            .write(true)
            .open(&path)
            .unwrap()
            .set_modified(tick_of(others_text))
            .unwrap();
        assert!(matches!(
            replace(target, DRAUGHTS.as_bytes(), digests(DRAUGHTS)),
            Err(SaveError::ChangedOnDisk)
        ));
        assert_eq!(fs::read_to_string(&path).unwrap(), others_text);
    }
}

fn tick_of(text: &str) -> std::time::SystemTime {
    std::time::UNIX_EPOCH + std::time::Duration::from_secs(text.bytes().map(u64::from).sum())
}

#[test]
fn a_repair_may_change_moves_but_no_tag_or_word() {
    let record = |text: &str| Reader::new(text.as_bytes()).next().unwrap().unwrap();
    let old = record(&DRAUGHTS.replace("14x23", "14x24"));
    let mended = DRAUGHTS.replace("14x23", "14x23 {[%was 14x24]}");
    assert_eq!(
        Digest::of_mended(&old, &record(&mended)),
        Ok(digests(&mended)[0])
    );
    assert_eq!(
        Digest::of_mended(&old, &record(&mended.replace("{Quieter}", ""))),
        Err(Difference::Words)
    );
    assert_eq!(
        Digest::of_mended(&old, &record(&mended.replace("Ann", "An"))),
        Err(Difference::Tags)
    );
}
