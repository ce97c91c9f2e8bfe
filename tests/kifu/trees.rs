//! Seeded annotated trees, as the JSON that kifu reads.

use crate::generate;
use fastrand::Rng;
use kifu::{Game, Position};
use serde_json::{Value, json};

/// Words that look like notation, and must stay words.
#[rustfmt::skip]
const AWKWARD: &[&str] = &[
    "good", "1-0", "*", "(aside)", ")", "\"quoted\"", "back\\slash", "12.", "32-28", "%", "$3", "ход", "é", "[Event \"x\"]",
    "[%clk 0:04:10]", "[%eval +0.3]", "line\nbreak", "two\n\nparagraphs", "<b>", "a-rather-long-word-that-forces-a-wrap", "/FEN",
];

pub struct Trees {
    pub rng: Rng,
    /// Whether to use the rare fields and awkward words too.
    pub is_wild: bool,
    words: usize,
}

impl Trees {
    pub fn new(seed: u64, is_wild: bool) -> Trees {
        Trees {
            rng: Rng::with_seed(seed),
            is_wild,
            words: 0,
        }
    }

    /// A word that has not been used before.
    pub fn word(&mut self) -> String {
        self.words += 1;
        format!("w{}z", self.words)
    }

    fn chance(&mut self, one_in: u32) -> bool {
        self.rng.u32(..one_in) == 0
    }

    fn comments(&mut self, one_in: u32) -> Vec<String> {
        let count = if self.chance(one_in) {
            self.rng.usize(1..3)
        } else {
            0
        };
        (0..count)
            .map(|_| {
                (0..self.rng.usize(1..25))
                    .map(|_| self.any_word())
                    .collect::<Vec<_>>()
                    .join(" ")
            })
            .collect()
    }

    fn any_word(&mut self) -> String {
        if self.is_wild && self.chance(2) {
            AWKWARD[self.rng.usize(..AWKWARD.len())].to_owned()
        } else {
            self.word()
        }
    }

    pub fn records(&mut self, count: usize) -> Vec<Value> {
        let games: Vec<Game> = Game::all().collect();
        (0..count)
            .map(|index| self.record(games[index % games.len()]))
            .collect()
    }

    fn record(&mut self, game: Game) -> Value {
        let length = self.rng.usize(8..24);
        let mut record = self.line(game.start(), None, length, 0);
        record["game"] = game.name().into();
        record["tags"] = json!({"Event": self.word(), "Black": self.any_word().replace('\n', " "), "White": self.word()});
        record["result"] = (*self.rng.choice(&["*", "0-0"]).unwrap()).into();
        if self.is_wild {
            record["comments_before"] = self.comments(3).into();
            record["comments_after"] = self.comments(3).into();
        }
        record
    }

    fn line(
        &mut self,
        mut position: Position,
        mut first: Option<String>,
        length: usize,
        depth: usize,
    ) -> Value {
        let mut moves = Vec::new();
        while moves.len() < length
            && let Some(text) = first
                .take()
                .or_else(|| generate::turn(&position, &mut self.rng))
        {
            let mut turn =
                json!({"text": text, "comments": self.comments(5), "nags": [], "variations": []});
            if self.chance(5) {
                turn["nags"] = json!([self.rng.u32(1..20)]);
            }
            // The first move of a variation has its alternatives beside it, not within it.
            if depth < 3 && (depth == 0 || !moves.is_empty() || self.is_wild) && self.chance(5) {
                let mut others = other_moves(&position, &text);
                self.rng.shuffle(&mut others);
                others.truncate(self.rng.usize(1..3));
                turn["variations"] = others
                    .into_iter()
                    .map(|other| self.variation(&position, other, depth))
                    .collect();
            }
            position = position.play(&text).unwrap();
            if self.is_wild {
                self.add_rare_fields(&mut turn, &position);
            }
            moves.push(turn);
        }
        json!({"comments": self.comments(4), "moves": moves})
    }

    fn variation(&mut self, position: &Position, first: String, depth: usize) -> Value {
        let length = self.rng.usize(1..5);
        let mut line = self.line(position.clone(), Some(first), length, depth + 1);
        if self.is_wild {
            line["comments_after"] = self.comments(4).into();
        }
        line
    }

    fn add_rare_fields(&mut self, turn: &mut Value, after: &Position) {
        match self.rng.u32(..24) {
            0 => turn["comments_before"] = self.comments(1).into(),
            1 => turn["marks"] = json!([self.rng.choice(["!!!", "(?)"])]),
            2 => turn["line_comments"] = json!([format!("{} }} 1-0", self.word())]),
            3 => turn["setups"] = json!([{"fen": after.fen(), "comments": self.comments(2)}]),
            _ => {}
        }
    }
}

/// The legal moves that have other ends than `text`.
pub fn other_moves(position: &Position, text: &str) -> Vec<String> {
    let ends = |text: &str| {
        let squares: Vec<_> = text
            .split('+')
            .next()
            .unwrap()
            .split(['-', 'x', ':'])
            .collect();
        [squares[0], squares[squares.len() - 1]].join(" ")
    };
    let mut seen = vec![ends(text)];
    generate::legal_moves(position)
        .into_iter()
        .filter(|other| {
            !seen.contains(&ends(other)) && {
                seen.push(ends(other));
                true
            }
        })
        .collect()
}

pub fn jsonl(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

/// Every generated word in some text.
pub fn words(text: &str) -> std::collections::BTreeSet<&str> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| word.starts_with('w') && word.ends_with('z'))
        .collect()
}

/// Makes one edit at a move of the main line, and returns the change that `diff` should report.
pub fn edit(record: &mut Value, index: usize, trees: &mut Trees) -> &'static str {
    let game = Game::named(record["game"].as_str().unwrap()).unwrap();
    let play =
        |position: Position, turn: &Value| position.play(turn["text"].as_str().unwrap()).unwrap();
    let position = record["moves"].as_array().unwrap()[..index]
        .iter()
        .fold(game.start(), play);
    let turn = &mut record["moves"][index];
    let others = other_moves(&position, turn["text"].as_str().unwrap());
    let list = |turn: &mut Value, field: &str, change: &mut dyn FnMut(&mut Vec<Value>)| {
        change(turn[field].as_array_mut().unwrap())
    };
    let (has_comment, has_variation) = (
        turn["comments"][0].is_string(),
        turn["variations"][0].is_object(),
    );
    match trees.rng.u32(..6) {
        0 => {
            list(turn, "nags", &mut |nags| {
                nags.push(trees.rng.u32(100..200).into())
            });
            "nag"
        }
        1 => {
            list(turn, "comments", &mut |comments| {
                comments.push(format!("[%note {}]", trees.word()).into())
            });
            "command"
        }
        2 if has_variation => {
            list(turn, "variations", &mut |variations| {
                drop(variations.remove(0))
            });
            "variation-removed"
        }
        2 | 3 if !has_variation && !others.is_empty() => {
            turn["variations"] = json!([{"moves": [{"text": trees.rng.choice(others), "comments": [trees.word()]}]}]);
            "variation-added"
        }
        4 if has_comment => {
            turn["comments"][0] =
                format!("{} {}", trees.word(), turn["comments"][0].as_str().unwrap()).into();
            "comment"
        }
        _ => {
            list(turn, "comments", &mut |comments| {
                comments.push(trees.word().into())
            });
            "comment"
        }
    }
}

/// Lets the first variation on a move of the main line change places with the rest of that line.
pub fn promote(record: &mut Value, index: usize) {
    let moves = record["moves"].as_array_mut().unwrap();
    let mut rest = moves.split_off(index);
    let mut variations = std::mem::replace(&mut rest[0]["variations"], json!([]));
    let promoted = std::mem::replace(&mut variations[0], json!({"moves": rest}));
    moves.extend(promoted["moves"].as_array().unwrap().iter().cloned());
    moves[index]["variations"] = variations;
    moves[index]["comments_before"] = promoted["comments"].clone();
}
