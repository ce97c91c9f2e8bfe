//! Plants seeded slips in legal games, and prints how well `check` and `fix` undo them.

/// What the benchmarks share. Each uses a part of it.
pub mod support;

use fastrand::Rng;
use kifu::{Game, PieceKind, Position, Reader, Record, Square};
use serde_json::Value;
use std::ops::RangeInclusive;
use std::time::Instant;
use support::{data, generate, json_lines, kifu, race, setting, write};

const CASES: usize = 500;
const FAILS_LATER: &str = "wrong character, legal as it stands";

/// Makes a slip in the move at an index, if it can.
type Slip = fn(&mut Vec<String>, usize, Game, &mut Rng) -> Option<()>;

const KINDS: [(&str, Slip); 14] = [
    ("wrong character", wrong_character),
    (FAILS_LATER, wrong_character),
    ("missing character", |moves, at, _, rng| {
        let place = rng.usize(..moves[at].len());
        Some(_ = moves[at].remove(place))
    }),
    ("extra character", |moves, at, game, rng| {
        let place = rng.usize(..moves[at].len());
        let extra = like(moves[at].as_bytes()[place].into(), game, rng);
        moves[at].insert(place, extra);
        Some(())
    }),
    ("swapped characters", |moves, at, _, rng| {
        let place = rng.usize(1..moves[at].len());
        let moved = moves[at].remove(place);
        moves[at].insert(place - 1, moved);
        Some(())
    }),
    ("neighbouring square", |moves, at, game, rng| {
        let (files, ranks) = (rng.i8(-1..=1), rng.i8(-1..=1));
        move_square(&mut moves[at], game, rng, |square| {
            Square::new(
                square.file().wrapping_add_signed(files),
                square.rank().wrapping_add_signed(ranks),
            )
        })
    }),
    ("mirrored square", |moves, at, game, rng| {
        let (files, ranks) = game.size();
        move_square(&mut moves[at], game, rng, |square| {
            Square::new(files - 1 - square.file(), ranks - 1 - square.rank())
        })
    }),
    ("written backwards", |moves, at, _, _| {
        let mark = moves[at].chars().find(|mark| "-x:".contains(*mark))?;
        let (from, to) = moves[at]
            .split_once(mark)
            .filter(|(_, to)| !to.contains(['-', 'x', ':', 'o']))?;
        moves[at] = format!("{to}{mark}{from}");
        Some(())
    }),
    ("move left out", |moves, at, _, _| {
        Some(_ = moves.remove(at))
    }),
    ("move written twice", |moves, at, _, _| {
        moves.insert(at, moves[at].clone());
        Some(())
    }),
    ("two moves swapped", |moves, at, _, rng| {
        let other = at + rng.usize(1..=2);
        (other < moves.len()).then(|| moves.swap(at, other))
    }),
    ("missing +", |moves, at, _, _| {
        moves[at]
            .contains('+')
            .then(|| moves[at] = moves[at].replace('+', " "))
    }),
    ("bonus left out", |moves, at, _, _| {
        moves[at].find('+').map(|plus| moves[at].truncate(plus))
    }),
    ("two wrong characters", |moves, at, game, rng| {
        let other = Some(rng.usize(..moves.len())).filter(|&other| other != at)?;
        wrong_character(moves, at, game, rng).and(wrong_character(moves, other, game, rng))
    }),
];

/// Plants a slip at a place of its own choice.
type Planter = fn(&Record, &mut Rng) -> Option<Case>;

const OTHER_KINDS: [(&str, Planter); 17] = [
    ("wrong character, not in the last move", |game, rng| {
        with_plies_after(game, 1..=usize::MAX, wrong_character, rng)
    }),
    ("pair left out near the end", |game, rng| {
        without_pair(game, false, rng)
    }),
    ("pair left out near the end, numbers kept", |game, rng| {
        without_pair(game, true, rng)
    }),
    ("both squares of the last move garbled", |game, rng| {
        with_plies_after(game, 0..=0, garbled, rng)
    }),
    ("wrong character, after a FEN", |game, rng| {
        let (start, meant) = ending(game, rng)?;
        let mut moves = meant.clone();
        wrong_character(&mut moves, rng.usize(..meant.len()), start.game(), rng)?;
        Case::new(text(game, Some(&start.fen()), &moves), &start, &meant)
    }),
    ("wrong FEN square", |game, rng| {
        in_fen(game, rng, square_off_by_one)
    }),
    ("wrong FEN digit", |game, rng| {
        in_fen(game, rng, wrong_digit)
    }),
    ("wrong FEN digit, 5 to 15 plies", |game, rng| {
        let (start, moves) = last_plies(game, rng.usize(5..=15))?;
        let fen = wrong_digit(&start.fen(), start.game(), rng)?;
        Case::new(text(game, Some(&fen), &moves), &start, &moves)
    }),
    ("wrong FEN digit, lists in no order", |game, rng| {
        in_fen(game, rng, |fen, game, rng| {
            wrong_digit(&shuffled(fen, rng)?, game, rng)
        })
    }),
    ("two wrong FEN digits", |game, rng| {
        in_fen(game, rng, |fen, game, rng| {
            let twice = wrong_digit(&wrong_digit(fen, game, rng)?, game, rng)?;
            let changed = fen.bytes().zip(twice.bytes()).filter(|(a, b)| a != b);
            (changed.count() == 2).then_some(twice)
        })
    }),
    ("comma or slash dropped from the FEN", |game, rng| {
        in_fen(game, rng, |fen, _, rng| {
            let (at, _) = rng.choice(fen.match_indices([',', '/']).collect::<Vec<_>>())?;
            Some([&fen[..at], &fen[at + 1..]].concat())
        })
    }),
    ("wrong colour in the FEN", |game, rng| {
        in_fen(game, rng, other_colour)
    }),
    ("wrong character, after a FEN in no order", |game, rng| {
        let (start, meant) = ending(game, rng)?;
        let mut moves = meant.clone();
        wrong_character(&mut moves, rng.usize(..meant.len()), start.game(), rng)?;
        Case::new(
            text(game, Some(&shuffled(&start.fen(), rng)?), &moves),
            &start,
            &meant,
        )
    }),
    ("wrong kind of piece in the FEN", |game, rng| {
        in_fen(game, rng, other_kind)
    }),
    ("wrong side to move", |game, rng| {
        in_fen(game, rng, |fen, _, _| {
            let sides = [("W:W", "B:W"), ("B:W", "W:W"), (" w", " b"), (" b", " w")];
            sides
                .into_iter()
                .find(|(old, _)| fen.contains(old))
                .map(|(old, new)| fen.replacen(old, new, 1))
        })
    }),
    ("two wrong FEN squares", two_squares),
    ("missed capture", missed_capture),
];

fn moves_of(game: &Record) -> Vec<String> {
    let played = game.main_line().moves().iter();
    played.map(|turn| turn.text().to_owned()).collect()
}

/// A slip in a move that has so many plies after it.
fn with_plies_after(
    game: &Record,
    after: RangeInclusive<usize>,
    slip: Slip,
    rng: &mut Rng,
) -> Option<Case> {
    let meant = moves_of(game);
    let last = meant.len() - 1;
    let at = rng.usize(last.saturating_sub(*after.end())..=last - after.start());
    let mut moves = meant.clone();
    slip(&mut moves, at, game.game()?, rng)?;
    Case::new(text(game, None, &moves), game.start()?, &meant)
}

/// Two plies are left out that have one to six after them.
fn without_pair(game: &Record, keeps_numbers: bool, rng: &mut Rng) -> Option<Case> {
    let meant = moves_of(game);
    let at = rng.usize(meant.len() - 8..=meant.len() - 3);
    let mut moves = meant.clone();
    if keeps_numbers {
        moves[at..at + 2].fill(String::new());
    } else {
        moves.drain(at..at + 2);
    }
    Case::new(text(game, None, &moves), game.start()?, &meant)
}

/// The first and the last square are each replaced, by any other or by one a character away.
fn garbled(moves: &mut Vec<String>, at: usize, game: Game, rng: &mut Rng) -> Option<()> {
    let turn = moves.remove(at);
    let marks = ['-', 'x', ':'];
    let (from_end, to_start) = (turn.find(marks)?, turn.rfind(marks)? + 1);
    let is_close = rng.bool();
    let mut other = |name: &str| {
        game.square(name)?;
        let mut new = vec![name.to_owned()];
        if is_close {
            wrong_character(&mut new, 0, game, rng)?;
        } else {
            let (files, ranks) = game.size();
            let squares = std::iter::repeat_with(|| Square::new(rng.u8(..files), rng.u8(..ranks)));
            new[0] = squares
                .filter_map(|square| game.square_name(square))
                .next()?;
        }
        new.pop()
            .filter(|new| game.square(new) != game.square(name))
    };
    let (from, to) = (other(&turn[..from_end])?, other(&turn[to_start..])?);
    moves.insert(at, format!("{from}{}{to}", &turn[from_end..to_start]));
    Some(())
}

/// The last 8 to 40 plies of a game, and the position before them.
fn ending(game: &Record, rng: &mut Rng) -> Option<(Position, Vec<String>)> {
    last_plies(game, rng.usize(8..=40))
}

fn last_plies(game: &Record, plies: usize) -> Option<(Position, Vec<String>)> {
    let played = game.main_line().moves();
    let first = played.len().checked_sub(plies)?;
    let start = played[first.checked_sub(1)?].position()?.clone();
    Some((
        start,
        played[first..]
            .iter()
            .map(|turn| turn.text().to_owned())
            .collect(),
    ))
}

fn in_fen(
    game: &Record,
    rng: &mut Rng,
    slip: fn(&str, Game, &mut Rng) -> Option<String>,
) -> Option<Case> {
    let (start, moves) = ending(game, rng)?;
    let fen = slip(&start.fen(), start.game(), rng)?;
    Case::new(text(game, Some(&fen), &moves), &start, &moves)
}

fn wrong_digit(fen: &str, _: Game, rng: &mut Rng) -> Option<String> {
    let digits = fen.match_indices(|old: char| old.is_ascii_digit());
    let (at, _) = rng.choice(digits.collect::<Vec<_>>())?;
    Some(format!("{}{}{}", &fen[..at], rng.digit(10), &fen[at + 1..]))
}

/// The side to move, and White's and Black's pieces, of a draughts FEN.
fn lists(fen: &str) -> Option<(&str, [Vec<&str>; 2])> {
    let (side, rest) = fen.split_once(":W")?;
    let (white, black) = rest.split_once(":B")?;
    Some((
        side,
        [white, black].map(|list| list.split_terminator(',').collect()),
    ))
}

fn shuffled(fen: &str, rng: &mut Rng) -> Option<String> {
    let (side, [mut white, mut black]) = lists(fen)?;
    rng.shuffle(&mut white);
    rng.shuffle(&mut black);
    Some(format!("{side}:W{}:B{}", white.join(","), black.join(",")))
}

/// A piece in the other side's list, or a letter in the other case.
fn other_colour(fen: &str, _: Game, rng: &mut Rng) -> Option<String> {
    let Some((side, mut pieces)) = lists(fen) else {
        let letters = fen.split(' ').next()?.match_indices(char::is_alphabetic);
        let (at, letter) = rng.choice(letters.collect::<Vec<_>>())?;
        let other = char::from(letter.as_bytes()[0] ^ b' ');
        return Some(format!("{}{other}{}", &fen[..at], &fen[at + 1..]));
    };
    let owner = rng.usize(..2);
    let piece = pieces[owner].remove(rng.choice(0..pieces[owner].len())?);
    pieces[1 - owner].push(piece);
    let [white, black] = pieces.map(|list| list.join(","));
    Some(format!("{side}:W{white}:B{black}"))
}

/// Both slips show: the first makes a move illegal, and the second an earlier one.
fn two_squares(game: &Record, rng: &mut Rng) -> Option<Case> {
    let (start, moves) = ending(game, rng)?;
    let once = square_off_by_one(&start.fen(), start.game(), rng)?;
    let twice = square_off_by_one(&once, start.game(), rng)?;
    let plies = |fen| {
        Some(
            positions(
                &start.game().position(fen).ok()?,
                moves.iter().map(String::as_str),
            )
            .len()
                - 1,
        )
    };
    if plies(&once)? == moves.len() || plies(&twice)? >= plies(&once)? {
        return None;
    }
    Case::new(text(game, Some(&twice), &moves), &start, &moves)
}

/// Where each piece is named in a draughts FEN, without its `K`.
fn squares_in(fen: &str) -> Vec<(usize, &str)> {
    let names = fen
        .split([':', ',', 'W', 'B', 'K'])
        .filter(|name| !name.is_empty());
    names
        .map(|name| (name.as_ptr().addr() - fen.as_ptr().addr(), name))
        .collect()
}

/// One piece gets the next number, or stands one place further along its rank.
fn square_off_by_one(fen: &str, game: Game, rng: &mut Rng) -> Option<String> {
    if game.name() == "bushi" {
        let (ranks, rest) = fen.split_once(' ')?;
        let run = |length: usize| (length.to_string(), ".".repeat(length));
        let cells = (1..=10)
            .rev()
            .map(run)
            .fold(ranks.to_owned(), |text, (count, dots)| {
                text.replace(&count, &dots)
            });
        let mut cells = cells.into_bytes();
        let at = rng.usize(1..cells.len());
        let pair = &mut cells[at - 1..=at];
        if !pair.contains(&b'.') || !pair.iter().any(u8::is_ascii_alphabetic) {
            return None;
        }
        pair.swap(0, 1);
        let cells = String::from_utf8(cells).ok()?;
        return Some(
            (1..=10)
                .rev()
                .map(run)
                .fold(cells, |text, (count, dots)| text.replace(&dots, &count))
                + " "
                + rest,
        );
    }
    let (at, name) = rng.choice(squares_in(fen))?;
    let step = if rng.bool() { 1 } else { -1 };
    let other = match name.parse::<i8>() {
        Ok(number) => (number + step).to_string(),
        Err(_) => {
            let square = game.square(name)?;
            game.square_name(Square::new(
                square.file().checked_add_signed(2 * step)?,
                square.rank(),
            ))?
        }
    };
    Some(format!("{}{other}{}", &fen[..at], &fen[at + name.len()..]))
}

/// A `K` too many or too few, or a piece of another size.
fn other_kind(fen: &str, game: Game, rng: &mut Rng) -> Option<String> {
    if game.name() == "bushi" {
        let sizes = rng.choice(["PMG", "pmg"])?;
        let (at, _) = rng.choice(
            fen.split(' ')
                .next()?
                .match_indices(|old| sizes.contains(old))
                .collect::<Vec<_>>(),
        )?;
        return Some(format!(
            "{}{}{}",
            &fen[..at],
            rng.choice(sizes.chars().collect::<Vec<_>>())?,
            &fen[at + 1..]
        ));
    }
    let (before, rest) = fen.split_at(rng.choice(squares_in(fen))?.0);
    Some(
        before
            .strip_suffix('K')
            .map_or(format!("{before}K{rest}"), |before| {
                format!("{before}{rest}")
            }),
    )
}

/// A man steps where a capture is due, and the game goes on at random for up to 40 plies.
fn missed_capture(game: &Record, rng: &mut Rng) -> Option<Case> {
    let played = game.main_line().moves();
    let at = rng.usize(1..played.len());
    let before = played[at - 1].position()?;
    if before.game().name() == "bushi" || played[at].text().contains('-') {
        return None;
    }
    // Without the opponent's pieces there is nothing to capture.
    let fen = before.fen();
    let [side, white, black] = fen.split(':').collect::<Vec<_>>().try_into().ok()?;
    let alone = if side == "W" {
        format!("W:{white}:B")
    } else {
        format!("B:W:{black}")
    };
    let alone = before.game().position(&alone).ok()?;
    let step = rng.choice(generate::legal_moves(&alone))?;
    let moved = alone.play(&step).ok()?.fen();
    let [next, new_white, new_black] = moved.split(':').collect::<Vec<_>>().try_into().ok()?;
    let after = if side == "W" {
        [next, new_white, black]
    } else {
        [next, white, new_black]
    };
    let after = before.game().position(&after.join(":")).ok()?;
    if before
        .piece_at(before.game().square(step.split('-').next()?)?)?
        .kind
        != PieceKind::Man
    {
        return None;
    }
    let rest = generate::line(after.clone(), rng.usize(..=40), rng);
    let moves: Vec<String> = played[..at]
        .iter()
        .map(|turn| turn.text().to_owned())
        .chain([step])
        .chain(rest.clone())
        .collect();
    Case::new(text(game, None, &moves), &after, &rest)
}

/// Any digit for a digit, and any file for a letter.
fn like(character: char, game: Game, rng: &mut Rng) -> char {
    if character.is_ascii_lowercase() && character != 'x' {
        (b'a' + rng.u8(..game.size().0)).into()
    } else {
        rng.digit(10)
    }
}

fn wrong_character(moves: &mut Vec<String>, at: usize, game: Game, rng: &mut Rng) -> Option<()> {
    let mut turn = moves.remove(at);
    let (place, old) = rng.choice(
        turn.char_indices()
            .filter(|(_, old)| old.is_alphanumeric() && *old != 'x')
            .collect::<Vec<_>>(),
    )?;
    turn.replace_range(place..=place, &like(old, game, rng).to_string());
    moves.insert(at, turn);
    Some(())
}

fn move_square(
    turn: &mut String,
    game: Game,
    rng: &mut Rng,
    to: impl Fn(Square) -> Square,
) -> Option<()> {
    let name = rng.choice(turn.split(['-', 'x', ':', '+']).collect::<Vec<_>>())?;
    let start = name.as_ptr().addr() - turn.as_ptr().addr();
    let (range, new) = (
        start..start + name.len(),
        game.square_name(to(game.square(name)?))?,
    );
    turn.replace_range(range, &new);
    Some(())
}

/// A record whose moves are all on its last line. An empty move is left out, but counted.
fn text(record: &Record, fen: Option<&str>, moves: &[String]) -> String {
    let mut head = Record::new(record.game().unwrap());
    head.set_tag("Result", record.result());
    let fen = fen
        .map(|fen| format!("[FEN \"{fen}\"]\n"))
        .unwrap_or_default();
    let numbered = moves.chunks(2).zip(1..).map(|(pair, number)| match pair {
        _ if pair.concat().is_empty() => String::new(),
        [first, reply] if first.is_empty() => format!("{number}... {reply} "),
        _ => format!("{number}. {} ", pair.join(" ").trim_end()),
    });
    format!(
        "{}\n{fen}{}*\n",
        head.to_text().split("\n\n").next().unwrap(),
        numbered.collect::<String>()
    )
}

/// The start, and the position after each of the legal moves that a line starts with.
fn positions<'a>(start: &Position, moves: impl Iterator<Item = &'a str>) -> Vec<Position> {
    let play = |position: &mut Position, turn| {
        position
            .play(turn)
            .ok()
            .inspect(|next| *position = next.clone())
    };
    [start.clone()]
        .into_iter()
        .chain(moves.scan(start.clone(), play))
        .collect()
}

/// The moves after the last set-up.
fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let line = text
        .trim_end()
        .lines()
        .last()
        .unwrap()
        .rsplit("\"/")
        .next()
        .unwrap();
    line.split(' ')
        .filter(|word| !word.is_empty() && !word.ends_with(['.', '*']))
}

/// The positions from the last set-up on, if every move from there is legal.
fn replay(text: &str, game: Game) -> Option<Vec<Position>> {
    let start = match text.rsplit_once("FEN \"") {
        Some((_, rest)) => game.position(rest.split('"').next()?).ok()?,
        None => game.start(),
    };
    Some(positions(&start, words(text))).filter(|reached| reached.len() > words(text).count())
}

fn with_edits(text: &str, first_line: u64, suggestion: &Value) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    for edit in suggestion["edits"].as_array().unwrap().iter().rev() {
        let at = |field: &str| edit[field].as_u64().unwrap() as usize;
        let line = &mut lines[at("line") - first_line as usize];
        line.replace_range(
            at("column") - 1..at("end_column") - 1,
            edit["replacement"].as_str().unwrap(),
        );
    }
    lines.join("\n")
}

struct Case {
    text: String,
    /// What [`replay`] gives for the true game.
    truth: Vec<Position>,
}

impl Case {
    /// Only a slip that makes its record illegal, and that leaves it one record, is a case.
    fn new(text: String, start: &Position, moves: &[String]) -> Option<Case> {
        let is_result = |word| ["1-0", "0-1", "2-0", "0-2", "1-1", "0-0"].contains(&word);
        let is_case = replay(&text, start.game()).is_none() && !words(&text).any(is_result);
        is_case.then(|| Case {
            text,
            truth: positions(start, moves.iter().map(String::as_str)),
        })
    }

    fn is_restored_in(&self, text: &str) -> bool {
        let parts = text.split(['{', '}']);
        let without_comments: String = parts.step_by(2).collect();
        replay(&without_comments, self.truth[0].game()).is_some_and(|reached| reached == self.truth)
    }
}

fn in_moves(original: &Record, (kind, slip): (&str, Slip), rng: &mut Rng) -> Option<Case> {
    let (game, played) = (original.game()?, original.main_line().moves());
    let meant = moves_of(original);
    let (mut moves, at) = (meant.clone(), rng.usize(..meant.len()));
    slip(&mut moves, at, game, rng)?;
    let before = at
        .checked_sub(1)
        .map_or(original.start(), |last| played[last].position())?;
    if kind == FAILS_LATER && before.play(&moves[at]).is_err() {
        return None;
    }
    Case::new(text(original, None, &moves), &game.start(), &meant)
}

fn plant(games: &[Record], planter: impl Fn(&Record, &mut Rng) -> Option<Case>) -> Vec<Case> {
    let cases = setting("KIFU_CASES", CASES);
    let mut rng = Rng::with_seed(setting("KIFU_SEED", 2) as u64);
    (0..200 * cases)
        .filter_map(|_| planter(&games[rng.usize(..games.len())], &mut rng))
        .take(cases)
        .collect()
}

/// For each case: first suggestion, among the first three, restored, and made something else.
fn judge(cases: &[Case]) -> (Vec<[bool; 4]>, f64) {
    let file = write(
        "slips.pdn",
        cases
            .iter()
            .map(|case| case.text.as_str())
            .collect::<Vec<_>>()
            .join("\n"),
    );
    let started = Instant::now();
    let checked = json_lines(kifu("check --threads 1 --format json", &[&file]));
    let seconds = started.elapsed().as_secs_f64();
    race([kifu("fix -w --no-trace", &[&file])], 1);
    let fixed = std::fs::read_to_string(file).unwrap();
    assert_eq!(
        [checked.len(), fixed.split("\n\n").count()],
        [cases.len(); 2]
    );
    let mut next_line = 1;
    let judge = |((case, checked), fixed): ((&Case, &Value), &str)| {
        let fault = checked["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .find(|found| found["severity"] == "error");
        let suggestions = fault.and_then(|fault| fault["suggestions"].as_array());
        let first_line = next_line;
        next_line += case.text.lines().count() as u64 + 1;
        let is_right =
            |suggestion| case.is_restored_in(&with_edits(&case.text, first_line, suggestion));
        let rank = suggestions.into_iter().flatten().take(3).position(is_right);
        let is_changed = fixed.trim() != case.text.trim();
        let is_restored = is_changed && case.is_restored_in(fixed);
        [
            rank == Some(0),
            rank.is_some(),
            is_restored,
            is_changed && !is_restored,
        ]
    };
    (
        cases
            .iter()
            .zip(&checked)
            .zip(fixed.split("\n\n"))
            .map(judge)
            .collect(),
        seconds / cases.len() as f64,
    )
}

fn cell(outcomes: &[[bool; 4]]) -> String {
    let share = |column: usize| {
        100.0 * outcomes.iter().filter(|outcome| outcome[column]).count() as f64
            / outcomes.len() as f64
    };
    format!(
        "{:.1} / {:.1} / {:.1} / {:.1}",
        share(0),
        share(1),
        share(2),
        share(3)
    )
}

fn real(paths: &[&str]) -> Vec<Record> {
    let records = paths
        .iter()
        .flat_map(|path| Reader::open(data(path)))
        .flatten();
    records
        .filter(|record| {
            record.is_valid()
                && record.tag("FEN").is_none()
                && record.main_line().moves().len() >= 20
        })
        .take(3000)
        .collect()
}

fn main() {
    let filter: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let games = [
        (
            "English",
            real(&["pdn/checkerboard/tinsley.pdn", "pdn/oca/OCA_2.0.pdn.gz"]),
        ),
        (
            "International",
            real(&["pdn/dammen/wk2007.pdn", "pdn/standard/succeed/wk2003.pdn"]),
        ),
        (
            "Russian",
            real(&[
                "pdn/standard/succeed/ussr1947.pdn",
                "pdn/standard/fail/abatsiev.pdn",
            ]),
        ),
        (
            "Italian",
            real(&["pdn/standard/succeed/Campionato_Assoluto_2005.pdn"]),
        ),
        (
            "Bushi",
            real(&["bushi/dagaz.bushi", "bushi/readings.bushi"]),
        ),
    ];
    println!(
        "| Slip | {} |\n|{}",
        games.each_ref().map(|(name, _)| *name).join(" | "),
        "---|".repeat(games.len() + 1)
    );
    let mut times: [Vec<f64>; 5] = Default::default();
    let mut row = |kind: &str, planter: &dyn Fn(&Record, &mut Rng) -> Option<Case>| {
        if !filter.is_empty() && !filter.iter().any(|word| kind.contains(word)) {
            return;
        }
        print!("| {kind} |");
        for ((_, games), times) in games.iter().zip(&mut times) {
            let cases = plant(games, planter);
            let judged = (!cases.is_empty()).then(|| judge(&cases));
            print!(
                " {} |",
                judged
                    .as_ref()
                    .map(|(outcomes, _)| cell(outcomes))
                    .unwrap_or_default()
            );
            times.extend(judged.map(|(_, seconds)| seconds * 1e3));
        }
        println!();
    };
    for kind in KINDS {
        row(kind.0, &|game, rng| in_moves(game, kind, rng));
    }
    for (kind, planter) in OTHER_KINDS {
        row(kind, &planter);
    }
    let cell = |times: &Vec<f64>| {
        let (mean, slowest) = (
            times.iter().sum::<f64>() / times.len().max(1) as f64,
            times.iter().copied().fold(0.0, f64::max),
        );
        format!("{mean:.1} / {slowest:.1}")
    };
    println!(
        "| ms a record: mean of the kinds / slowest kind | {} |",
        times.each_ref().map(cell).join(" | ")
    );
}
