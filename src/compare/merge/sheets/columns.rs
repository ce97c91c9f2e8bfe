//! Two sheets side by side: which ply of one is which of the other.

use super::plies::Ply;

/// What each sheet has for one ply. One has nothing if it left the ply out or has ended.
pub(super) type Column<T = Ply> = [Option<T>; 2];

/// The scores of an alignment. An unknown move scores nothing, whatever it stands beside.
const AGREEMENT: i32 = 200;
const DISAGREEMENT: i32 = -200;
const LEFT_OUT: i32 = -300;
const WRONG_NUMBER: i32 = -1;
/// Longer lines are laid side by side as they are numbered.
const LARGEST_TABLE: usize = 4_000_000;
/// Lines have parted if their ends have more disagreements than agreements, by more than this.
const MOST_LAST_SLIPS: i32 = 2;

pub(super) fn line_up(sheets: [Vec<Ply>; 2]) -> Vec<Column> {
    let columns = indexes([&sheets[0], &sheets[1]]);
    let mut sheets = sheets.map(|plies| plies.into_iter().map(Some).collect::<Vec<_>>());
    let take = |column: Column<usize>| [0, 1].map(|side| sheets[side][column[side]?].take());
    columns.into_iter().map(take).collect()
}

/// The alignment with the best score. Missing plies are left out if their numbers prove wrong.
pub(super) fn indexes(sheets: [&[Ply]; 2]) -> Vec<Column<usize>> {
    let pairs = || sheets[0].iter().zip(sheets[1]);
    let start = pairs().take_while(|(x, y)| x.confirms(y)).count();
    let mut columns: Vec<_> = (0..start).map(|at| [Some(at); 2]).collect();
    let rests = sheets.map(|plies| &plies[start..]);
    let is_plain = pairs().all(|(x, y)| !x.is_missing && !y.is_missing && x.key.agrees(y.key));
    let is_small = rests[0].len().saturating_mul(rests[1].len()) <= LARGEST_TABLE;
    let table = (is_small && !is_plain).then(|| Table::of(rests));

    let [mut x, mut y] = [0; 2];
    while x < rests[0].len() || y < rests[1].len() {
        let column = [(0, x), (1, y)].map(|(side, at)| (at < rests[side].len()).then_some(at));
        let step = match &table {
            Some(table) if column.iter().all(Option::is_some) => table.best_step(x, y).1,
            _ => column.map(|at| usize::from(at.is_some())),
        };
        let column = [0, 1].map(|side| column[side].filter(|_| step[side] > 0));
        let is_missing = |side: usize| column[side].is_none_or(|at| rests[side][at].is_missing);
        if step == [1, 1] || !is_missing(0) || !is_missing(1) {
            columns.push(column.map(|at| Some(start + at?)));
        }
        (x, y) = (x + step[0], y + step[1]);
    }
    columns
}

/// The best score of the two lines' rests, from each pair of plies on.
struct Table<'a> {
    sheets: [&'a [Ply]; 2],
    scores: Vec<i32>,
}

impl<'a> Table<'a> {
    fn of(sheets: [&'a [Ply]; 2]) -> Table<'a> {
        let [rows, width] = sheets.map(<[_]>::len);
        let mut table = Table {
            sheets,
            scores: vec![0; (rows + 1) * (width + 1)],
        };
        for x in (0..rows).rev() {
            for y in (0..width).rev() {
                table.scores[x * (width + 1) + y] = table.best_step(x, y).0;
            }
        }
        table
    }

    /// The best score from these plies on, and how many of each line the first step takes.
    fn best_step(&self, x: usize, y: usize) -> (i32, [usize; 2]) {
        let [one, other] = self.sheets;
        let together = match (&one[x], &other[y]) {
            (x, y) if x.confirms(y) => AGREEMENT,
            (x, y) if x.is_known() && y.is_known() => DISAGREEMENT,
            _ => 0,
        };
        let steps = [
            alone(other, y).map(|(score, plies)| (score, [0, plies])),
            alone(one, x).map(|(score, plies)| (score, [plies, 0])),
            Some((together, [1, 1])),
        ];
        let rest = |[dx, dy]: [usize; 2]| self.scores[(x + dx) * (other.len() + 1) + y + dy];
        let totals = steps.into_iter().flatten();
        totals
            .map(|(score, step)| (score + rest(step), step))
            .max_by_key(|(total, _)| *total)
            .unwrap_or((0, [1, 1]))
    }
}

/// The score of passing over a ply that the other line lacks, and how many plies that takes. The
/// plies that a number skips are passed over together or not at all.
fn alone(plies: &[Ply], at: usize) -> Option<(i32, usize)> {
    let missing = || plies[at..].iter().take_while(|ply| ply.is_missing).count();
    match plies[at].is_missing {
        false => Some((LEFT_OUT, 1)),
        true if at > 0 && plies[at - 1].is_missing => None,
        true => Some((WRONG_NUMBER, missing())),
    }
}

/// How many columns there are before one sheet ends, or the two part for good.
pub(super) fn shared_length(columns: &[Column]) -> usize {
    let has_both = |column: &Column| column.iter().all(Option::is_some);
    let end = columns.iter().rposition(has_both).map_or(0, |at| at + 1);
    let (mut length, mut balance, mut worst) = (end, 0, MOST_LAST_SLIPS);
    for at in (0..end).rev() {
        balance += match &columns[at] {
            [Some(x), Some(y)] if x.confirms(y) => -1,
            [Some(x), Some(y)] => i32::from(x.is_known() && y.is_known()),
            // Several plies that are left out together are one slip.
            _ => i32::from(at == 0 || has_both(&columns[at - 1])),
        };
        if balance > worst {
            (length, worst) = (at, balance);
        }
    }
    length
}

/// Moves a lone move to the second player's place, if the other sheet has it there.
pub(super) fn place_lone_moves(plies: &mut [Ply], other: &[Ply]) {
    for at in 1..plies.len().min(other.len()) {
        let ply = &plies[at - 1];
        if ply.is_lone && ply.confirms(&other[at]) && !ply.confirms(&other[at - 1]) {
            plies.swap(at - 1, at);
            plies[at].is_lone = false;
        }
    }
}
