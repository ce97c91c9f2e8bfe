use super::record_files;
use crate::support::{Folder, check, codes, kifu, verdicts};
use std::collections::HashMap;

#[track_caller]
fn assert_same(name: &str, what: &str, one: &str, other: &str) {
    let difference = one
        .lines()
        .zip(other.lines())
        .find(|(one, other)| one != other);
    assert!(one == other, "{name}: {what}: {difference:#?}");
}

#[test]
#[ignore = "reads ../shared"]
fn fmt_and_json_change_no_verdict_and_agree() {
    let spelling = [
        "wrong-mark",
        "upper-case",
        "short-move",
        "forced-mark",
        "tag-quotes",
        "prose",
        "stray-text",
        "odd-result",
        "no-terminator",
    ];
    for (name, bytes) in record_files() {
        let formatted = kifu("fmt", &bytes).exits(0).out;
        let json = kifu("convert --to json --no-positions", &bytes).out;
        assert_same(&name, "fmt twice", &formatted, &kifu("fmt", &formatted).out);
        assert_same(
            &name,
            "by way of JSON",
            &formatted,
            &kifu("convert --to text", &json).out,
        );
        let (before, after) = (check(&bytes), check(&formatted));
        assert!(verdicts(&before) == verdicts(&after), "{name}");
        assert!(verdicts(&before) == verdicts(&check(&json)), "{name}");
        for code in after
            .iter()
            .filter(|record| record["valid"] == true)
            .flat_map(|record| codes(record, "warning"))
        {
            assert!(!spelling.contains(&code.as_str()), "{name}: {code}");
        }
        // Numbers that skip are kept, but each gets its dot, and no new skip comes about.
        for (old, new) in before
            .iter()
            .zip(&after)
            .filter(|(_, new)| new["valid"] == true)
        {
            let [old, new] = [old, new].map(|record| record["diagnostics"].to_string());
            let skips = |text: &str| text.matches("by count, not").count();
            assert!(skips(&new) <= skips(&old), "{name}: {new}");
            assert_eq!(
                new.matches("\"move-number\"").count(),
                skips(&new),
                "{name}"
            );
        }
    }
}

/// This reads the words from the bytes, and so doesn't rely on kifu's own parser.
#[test]
#[ignore = "reads ../shared"]
fn fmt_keeps_every_word() {
    fn words(text: &str) -> HashMap<String, usize> {
        let mut counts = HashMap::new();
        for word in text
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| word.chars().count() > 3)
        {
            *counts.entry(word.to_lowercase()).or_default() += 1;
        }
        counts
    }
    for (name, text) in record_files()
        .into_iter()
        .filter_map(|(name, bytes)| Some((name, String::from_utf8(bytes).ok()?)))
    {
        let kept = words(&kifu("fmt", &text).out);
        for (word, count) in words(&text) {
            assert!(kept.get(&word) >= Some(&count), "{name}: {word}");
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn no_file_differs_from_its_fmt_its_json_or_itself_shuffled() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (name, bytes) in record_files() {
        let jsonl = kifu("convert --to jsonl --no-positions", &bytes).out;
        let mut lines: Vec<_> = jsonl.lines().collect();
        rng.shuffle(&mut lines);
        let folder = Folder::with("original", &bytes);
        folder
            .put("fmt", kifu("fmt", &bytes).out)
            .put("json", &jsonl)
            .put("shuffled", kifu("fmt", lines.join("\n")).out);
        for other in ["fmt", "json", "shuffled"] {
            let run = folder.kifu(&format!("diff original {other} --format stat"));
            let said = run.transcript();
            let mut lines = said
                .lines()
                .filter(|line| !line.starts_with("original: not UTF-8"));
            assert_eq!(lines.next(), Some("[exit 0]"), "{name}: {other}");
        }
    }
}

/// The archive repeats many lines, but has hardly a game in both halves.
#[test]
#[ignore = "reads ../shared"]
fn the_two_halves_of_an_archive_merge_without_losing_games() {
    const HALF: usize = 11_000;
    let packed = std::fs::File::open(super::data("pdn/oca/OCA_2.0.pdn.gz")).unwrap();
    let archive = std::io::read_to_string(flate2::read::GzDecoder::new(packed)).unwrap();
    let starts: Vec<_> = archive.match_indices("[Event ").map(|(at, _)| at).collect();
    let folder = Folder::with("first", &archive[..starts[HALF]]);
    folder.put("last", &archive[starts[starts.len() - HALF]..]);
    let records = check(folder.kifu("merge first last").exits(0).out).len();
    assert!((21_990..=2 * HALF).contains(&records), "{records}");
}
