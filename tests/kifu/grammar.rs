//! Runs `grammar/record.abnf`, and holds the parser to it in both directions.

use crate::support::{fixture, kifu, project};
use crate::trees::{Trees, jsonl};
use abnf::types::{Node, Repeat, TerminalValues};
use fastrand::Rng;
use kifu::{Line, Reader, Record};
use std::collections::{BTreeSet, HashMap};

struct Grammar(HashMap<String, Node>);

/// What was generated, and how often each rule was used for it.
#[derive(Default)]
struct Sample {
    text: String,
    uses: HashMap<String, usize>,
}

fn bounds(repeat: &Repeat) -> (usize, usize) {
    match *repeat {
        Repeat::Specific(times) => (times, times),
        Repeat::Variable { min, max } => (min.unwrap_or(0), max.unwrap_or(usize::MAX)),
    }
}

impl Grammar {
    fn read() -> Grammar {
        let text = std::fs::read_to_string(project("grammar/record.abnf")).unwrap();
        Grammar(
            abnf::rulelist(&text)
                .unwrap()
                .into_iter()
                .map(|rule| (rule.name().to_owned(), rule.node().clone()))
                .collect(),
        )
    }

    fn accepts(&self, rule: &str, text: &str) -> bool {
        let text: Vec<char> = text.chars().collect();
        self.ends(&self.0[rule], &text, [0].into())
            .contains(&text.len())
    }

    /// Where a node can end, given where it can start.
    fn ends(&self, node: &Node, text: &[char], starts: BTreeSet<usize>) -> BTreeSet<usize> {
        let terminal = |length: usize, fits: &dyn Fn(usize, char) -> bool| {
            let matches = |start: &&usize| {
                (0..length).all(|index| {
                    text.get(**start + index)
                        .is_some_and(|&found| fits(index, found))
                })
            };
            starts
                .iter()
                .filter(matches)
                .map(|start| start + length)
                .collect()
        };
        match node {
            _ if starts.is_empty() => starts,
            Node::Rulename(name) => self.ends(&self.0[name], text, starts),
            Node::Group(node) => self.ends(node, text, starts),
            Node::Optional(node) => &self.ends(node, text, starts.clone()) | &starts,
            Node::Alternatives(nodes) => nodes
                .iter()
                .flat_map(|node| self.ends(node, text, starts.clone()))
                .collect(),
            Node::Concatenation(nodes) => nodes
                .iter()
                .fold(starts, |starts, node| self.ends(node, text, starts)),
            Node::Repetition { repeat, node } => {
                let (least, most) = bounds(repeat);
                let mut latest = (0..least).fold(starts, |starts, _| self.ends(node, text, starts));
                let mut all = latest.clone();
                for _ in least..most {
                    latest = &self.ends(node, text, latest) - &all;
                    if latest.is_empty() {
                        break;
                    }
                    all.extend(&latest);
                }
                all
            }
            Node::String(word) => terminal(word.as_str().len(), &|index, found| {
                found.eq_ignore_ascii_case(&word.as_str().as_bytes()[index].into())
            }),
            Node::TerminalValues(TerminalValues::Range(low, high)) => {
                terminal(1, &|_, found| (*low..=*high).contains(&found.into()))
            }
            Node::TerminalValues(TerminalValues::Concatenation(codes)) => {
                terminal(codes.len(), &|index, found| {
                    codes[index] == u32::from(found)
                })
            }
            Node::Prose(words) => panic!("the grammar can't be run: <{words}>"),
        }
    }

    fn generate(&self, node: &Node, rng: &mut Rng, sample: &mut Sample) {
        match node {
            Node::Rulename(name) => {
                *sample.uses.entry(name.clone()).or_default() += 1;
                let start = sample.text.len();
                self.generate(&self.0[name], rng, sample);
                if name == "turn" && is_result(&sample.text[start..]) {
                    sample.text.insert(start, '3');
                }
            }
            Node::Group(node) => self.generate(node, rng, sample),
            Node::Optional(node) if rng.bool() => self.generate(node, rng, sample),
            Node::Optional(_) | Node::Prose(_) => {}
            Node::Alternatives(nodes) => {
                self.generate(&nodes[rng.usize(..nodes.len())], rng, sample)
            }
            Node::Concatenation(nodes) => nodes
                .iter()
                .for_each(|node| self.generate(node, rng, sample)),
            Node::Repetition { repeat, node } => {
                let (least, most) = bounds(repeat);
                let more = if sample.text.len() < 400 {
                    rng.usize(..3)
                } else {
                    0
                };
                (0..most.min(least + more)).for_each(|_| self.generate(node, rng, sample));
            }
            Node::String(word) => sample.text += word.as_str(),
            Node::TerminalValues(TerminalValues::Range(low, high)) => {
                sample.text.extend(char::from_u32(rng.u32(*low..=*high)))
            }
            Node::TerminalValues(TerminalValues::Concatenation(codes)) => sample
                .text
                .extend(codes.iter().copied().filter_map(char::from_u32)),
        }
    }

    fn sample(&self, rule: &str, rng: &mut Rng) -> Sample {
        let mut sample = Sample::default();
        self.generate(&Node::Rulename(rule.to_owned()), rng, &mut sample);
        sample
    }
}

fn is_result(turn: &str) -> bool {
    ["1-0", "0-1", "2-0", "0-2", "1-1", "0-0"]
        .contains(&turn.split('+').next().unwrap().replace(':', "-").as_str())
}

/// With a game that kifu doesn't know, whatever else it says is about the syntax.
fn parsed(text: &str) -> Vec<Record> {
    Reader::new(format!("[GameType \"0\"]\n{text}").as_bytes())
        .map(Result::unwrap)
        .collect()
}

fn is_clean(records: &[Record]) -> bool {
    matches!(records, [only] if only.diagnostics().len() == 1)
}

fn count(line: &Line) -> [usize; 2] {
    let variations = line
        .moves()
        .iter()
        .flat_map(|turn| turn.variations())
        .map(count);
    variations.fold(
        [line.moves().len(), 0],
        |[turns, lines], [more_turns, more_lines]| [turns + more_turns, lines + 1 + more_lines],
    )
}

#[test]
fn the_grammar_accepts_the_fixtures_and_what_fmt_writes() {
    let grammar = Grammar::read();
    let generated = Trees::new(1, true)
        .records(25)
        .into_iter()
        .map(|record| kifu("fmt", jsonl(&[record])).out);
    let fixtures = [
        "club.bushi",
        "canadian.pdn",
        "english.pdn",
        "international.pdn",
        "russian.pdn",
        "slip.pdn",
    ]
    .map(fixture);
    for text in generated.chain(fixtures) {
        assert!(grammar.accepts("file", &text), "{text}");
    }
    for text in [
        "1. 32-2B *",
        "1. 32-28 {open *",
        "[Round 3] 1. 32-28 *",
        "1. 32-28 (words) *",
    ] {
        assert!(
            !grammar.accepts("file", text) && !is_clean(&parsed(text)),
            "{text}"
        );
    }
}

#[test]
fn the_parser_reads_what_the_grammar_generates() {
    let (grammar, mut rng) = (Grammar::read(), Rng::with_seed(1));
    for _ in 0..1500 {
        let Sample { text, uses } = grammar.sample("record", &mut rng);
        let records = parsed(&text);
        // A line that starts the count again starts a record, which the grammar can't say.
        let starts_count = |line: &str| line.trim_start().starts_with("1.");
        if records.len() > 1 && text.split(['\n', '\r']).skip(1).any(starts_count) {
            continue;
        }
        assert!(
            is_clean(&records),
            "{text:?}: {:#?}",
            records
                .iter()
                .flat_map(Record::diagnostics)
                .map(|found| found.to_string())
                .collect::<Vec<_>>()
        );
        let expected =
            ["turn", "variation", "tag"].map(|rule| uses.get(rule).copied().unwrap_or(0));
        let [turns, variations] = count(records[0].main_line());
        assert_eq!(
            [turns, variations, records[0].tags().count() - 1],
            expected,
            "{text:?}"
        );
    }
}

#[test]
fn both_agree_on_what_is_a_move() {
    let (grammar, mut rng) = (Grammar::read(), Rng::with_seed(2));
    let mut moves = 0;
    for _ in 0..4000 {
        let mut text = grammar.sample("turn", &mut rng).text;
        let at = rng.usize(..text.len());
        text.replace_range(
            at..at + rng.usize(..2),
            ["", "1", "a", "x", "-", ":", "+", "o"][rng.usize(..8)],
        );
        // The quick way of reading is taken only with text to spare.
        let records = parsed(&format!("1. {text} 2. 11-15 22-18 3. 15x22 *"));
        let turns = records[0].main_line().moves();
        let is_move = is_clean(&records) && turns.len() == 4 && turns[0].text() != "?-?";
        assert_eq!(
            is_move,
            grammar.accepts("turn", &text) && !is_result(&text),
            "{text}"
        );
        moves += usize::from(is_move);
    }
    assert!((1000..3000).contains(&moves), "{moves}");
}

/// The text of the files in a folder of `src/syntax`, without their tests.
fn source_of(folder: &str) -> String {
    let mut source = String::new();
    for file in std::fs::read_dir(project(&format!("src/syntax/{folder}"))).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        source += text.split("#[cfg(test)]").next().unwrap();
    }
    source
}

#[test]
fn each_rule_has_its_function() {
    const CHARACTER_CLASSES: [&str; 2] = ["letter", "beyond-ascii"];
    /// The rules that give the order of a record, and the parser's function for each.
    const ORDER: [(&str, &str); 9] = [
        ("file", "parse_all"),
        ("record", "record"),
        ("last-record", "record"),
        ("head", "tag"),
        ("line", "movetext"),
        ("ply", "movetext"),
        ("annotation", "movetext"),
        ("variation", "open_variation"),
        ("gap", "skip_space"),
    ];
    let defines = |source: &str, name: &str| {
        source.contains(&format!("fn {name}(")) || source.contains(&format!("fn {name}<"))
    };
    let (grammar, combinators, parser) =
        (Grammar::read(), source_of("grammar"), source_of("parser"));
    for (rule, function) in ORDER {
        assert!(
            grammar.0.contains_key(rule) && defines(&parser, function),
            "{rule}"
        );
    }
    for rule in grammar.0.keys() {
        let is_listed = CHARACTER_CLASSES.contains(&rule.as_str())
            || ORDER.iter().any(|(name, _)| name == rule);
        assert!(
            is_listed || defines(&combinators, &rule.replace('-', "_")),
            "{rule}"
        );
    }
}

#[test]
fn the_grammar_accepts_the_positions_of_both_games() {
    let grammar = Grammar::read();
    for (name, rule, other) in [
        ("club.bushi", "bushi-fen", "draughts-fen"),
        ("international.pdn", "draughts-fen", "bushi-fen"),
        ("russian.pdn", "draughts-fen", "bushi-fen"),
    ] {
        let record = Reader::new(fixture(name).as_bytes())
            .next()
            .unwrap()
            .unwrap();
        assert!(!record.main_line().moves().is_empty());
        for turn in record.main_line().moves() {
            let fen = turn.position().unwrap().fen();
            assert!(
                grammar.accepts(rule, &fen) && !grammar.accepts(other, &fen),
                "{fen}"
            );
        }
    }
}
