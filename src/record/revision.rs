//! What it takes to turn a record back into an earlier state, in memory that follows the edit.

use super::source::Form;
use super::{Line, Move, Record};
use std::mem::take;
use std::ops::Range;

/// An earlier state of a record, less the moves that it shares with the later one.
pub struct Revision {
    /// The record without its main line.
    head: Record,
    main: LinePatch,
}

struct LinePatch {
    /// The move and the variation on it to promote first. A promotion shifts whole subtrees.
    promotion: Option<(usize, usize)>,
    /// The line without its moves.
    shell: Line,
    moves: ListPatch<Move, MovePatch>,
}

struct MovePatch {
    /// The move without its variations.
    shell: Move,
    variations: ListPatch<Line, LinePatch>,
}

enum ListPatch<T, P> {
    /// One item differs.
    Within(usize, Box<P>),
    Splice(Range<usize>, Vec<T>),
}

impl Revision {
    /// The way from `later` back to `earlier`.
    pub fn between(mut earlier: Record, later: &Record) -> Revision {
        let main = LinePatch::between(take(&mut earlier.main), &later.main);
        // What was found in a tree can be found again, and its source is as large as the tree.
        let source = earlier.source.as_ref();
        if source.is_some_and(|source| matches!(source.form, Form::Tree(_))) {
            (earlier.source, earlier.diagnostics) = (None, Vec::new());
        }
        Revision {
            head: earlier,
            main,
        }
    }

    /// Turns the record back, and returns the way forward again. It must be the `later` one.
    pub fn restore(self, record: &mut Record) -> Revision {
        let mut main = record.main.clone();
        self.main.apply(&mut main);
        let mut earlier = Record { main, ..self.head };
        let (source, is_searched) = (earlier.source.take(), earlier.is_searched);
        let diagnostics = take(&mut earlier.diagnostics);
        earlier.recheck();
        if source.is_some() {
            (earlier.source, earlier.is_searched) = (source, is_searched);
            earlier.diagnostics = diagnostics;
        }
        let later = std::mem::replace(record, earlier);
        Revision::between(later, record)
    }
}

impl LinePatch {
    fn between(mut earlier: Line, later: &Line) -> LinePatch {
        let promotion = promotion_between(&earlier, later);
        let promoted = promotion.map(|(index, variation)| {
            let mut line = later.clone();
            line.promote(index, variation);
            line
        });
        let later = promoted.as_ref().unwrap_or(later);
        let moves = take(&mut earlier.moves);
        LinePatch {
            promotion,
            shell: earlier,
            moves: ListPatch::between(moves, &later.moves, is_same_move, MovePatch::between),
        }
    }

    fn apply(self, line: &mut Line) {
        if let Some((index, variation)) = self.promotion {
            line.promote(index, variation);
        }
        let mut moves = take(&mut line.moves);
        self.moves.apply(&mut moves, MovePatch::apply);
        *line = Line {
            moves,
            ..self.shell
        };
    }
}

impl MovePatch {
    fn between(mut earlier: Move, later: &Move) -> MovePatch {
        let lines = take(earlier.variations_mut());
        let variations =
            ListPatch::between(lines, later.variations(), is_same_line, LinePatch::between);
        MovePatch {
            shell: earlier,
            variations,
        }
    }

    fn apply(self, turn: &mut Move) {
        let mut variations = take(turn.variations_mut());
        self.variations.apply(&mut variations, LinePatch::apply);
        *turn = self.shell;
        *turn.variations_mut() = variations;
    }
}

impl<T, P> ListPatch<T, P> {
    fn between(
        mut earlier: Vec<T>,
        later: &[T],
        is_same: fn(&T, &T) -> bool,
        patch: fn(T, &T) -> P,
    ) -> Self {
        let is_shared = |(one, other): &(&T, &T)| is_same(one, other);
        let start = earlier.iter().zip(later).take_while(is_shared).count();
        let from_end = earlier[start..].iter().rev();
        let from_end = from_end.zip(later[start..].iter().rev());
        let tail = from_end.take_while(is_shared).count();
        let range = start..later.len() - tail;
        let mut items: Vec<T> = earlier.drain(start..earlier.len() - tail).collect();
        if items.len() == 1 && range.len() == 1 {
            return ListPatch::Within(start, Box::new(patch(items.remove(0), &later[start])));
        }
        ListPatch::Splice(range, items)
    }

    fn apply(self, items: &mut Vec<T>, apply: fn(P, &mut T)) {
        match self {
            ListPatch::Within(index, patch) => apply(*patch, &mut items[index]),
            ListPatch::Splice(range, earlier) => drop(items.splice(range, earlier)),
        }
    }
}

/// Where the lines part, the variation of `later` that goes on as `earlier` does.
fn promotion_between(earlier: &Line, later: &Line) -> Option<(usize, usize)> {
    let mut pairs = earlier.moves.iter().zip(&later.moves);
    let index = pairs.position(|(one, other)| one.text != other.text)?;
    let text = earlier.moves[index].text();
    let goes_on = |line: &Line| line.moves.first().map(Move::text) == Some(text);
    let variation = later.moves[index].variations().iter().position(goes_on)?;
    Some((index, variation))
}

fn is_same_list<T>(one: &[T], other: &[T], is_same: fn(&T, &T) -> bool) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(x, y)| is_same(x, y))
}

fn is_same_line(one: &Line, other: &Line) -> bool {
    (&one.comments, &one.setups, &one.after) == (&other.comments, &other.setups, &other.after)
        && is_same_list(&one.moves, &other.moves, is_same_move)
}

fn is_same_move(one: &Move, other: &Move) -> bool {
    let (x, y) = (one.notes(), other.notes());
    one.text == other.text
        && (x.number, x.reply, &x.nags, &x.marks) == (y.number, y.reply, &y.nags, &y.marks)
        && (&x.before, &x.comments, &x.setups) == (&y.before, &y.comments, &y.setups)
        && is_same_list(&x.variations, &y.variations, is_same_line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Comment;

    fn moves_in(line: &Line) -> usize {
        let inner = line.moves.iter().flat_map(Move::variations);
        line.moves.len() + inner.map(moves_in).sum::<usize>()
    }

    fn moves_held(patch: &LinePatch) -> usize {
        match &patch.moves {
            ListPatch::Splice(_, moves) => moves_in(&Line::new(moves.clone())),
            ListPatch::Within(_, turn) => match &turn.variations {
                ListPatch::Splice(_, lines) => 1 + lines.iter().map(moves_in).sum::<usize>(),
                ListPatch::Within(_, line) => 1 + moves_held(line),
            },
        }
    }

    #[test]
    fn a_revision_holds_only_the_moves_that_an_edit_touched() {
        let text = "[GameType \"20\"] 1. 32-28 (1. 33-28 18-23 (1... 17-22 2. 28x17) 2. 39-33) \
                    (1. 31-27) 19-23 2. 28x19 14x23 3. 37-32 *";
        type Change = fn(&mut Line);
        let edits: [(Change, usize); 5] = [
            (|_| {}, 0),
            (|main| _ = main.promote(0, 0), 0),
            (|main| main.moves.truncate(3), 2),
            (|main| drop(main.moves[0].variations_mut().pop()), 2),
            (
                |main| {
                    let inner = &mut main.moves[0].variations_mut()[0].moves[2];
                    inner.comments_mut().push(Comment::new("Solid."));
                },
                2,
            ),
        ];
        for (change, held) in edits {
            let earlier: Record = text.parse().unwrap();
            let mut record = earlier.clone();
            record.edit(change);
            let later = record.to_json();
            let back = Revision::between(earlier.clone(), &record);
            assert_eq!(moves_held(&back.main), held);
            let forward = back.restore(&mut record);
            assert_eq!(record.to_json(), earlier.to_json());
            forward.restore(&mut record);
            assert_eq!(record.to_json(), later);
        }
    }
}
