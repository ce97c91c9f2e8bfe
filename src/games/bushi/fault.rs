//! The cold path: why a turn is illegal, and what is odd about a legal one.

use super::cell::Cell;
use super::moves::{Journey, MayJump, Part, Refusal, Turn, has_right_marks, last_mark};
use super::position::Position;
use super::rules::{Options, RepeatJump};
use crate::diagnostic::words::{list, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::games::{self, Counting, Engine, Game, History, Playable, Reading, Square, spell_rules};
use crate::syntax::{Leg, Oddity, SquareName, WrittenMove};

pub(super) fn remarks(position: &Position, written: WrittenMove, turn: Turn) -> Vec<Diagnostic> {
    let mut remarks = Vec::new();
    let Some(main) = turn.main else {
        return remarks;
    };
    remark_on(
        position,
        written.main,
        main,
        MayJump::AnyPiece,
        &mut remarks,
    );
    if let (Some(leg), Some(bonus)) = (written.bonus, turn.bonus) {
        remark_on(
            &position.after_journey(main),
            leg,
            bonus,
            MayJump::OwnPieces,
            &mut remarks,
        );
    }
    remarks
}

fn remark_on(
    position: &Position,
    leg: Leg,
    journey: Journey,
    may_jump: MayJump,
    remarks: &mut Vec<Diagnostic>,
) {
    let right = || {
        position
            .play_of_journey(journey, Some(leg))
            .text(position.game())
    };
    if !has_right_marks(leg.spelling, last_mark(journey)) {
        let message = format!(
            "a slide has `-`, a jump `:`, and a jump over an opposing piece `x`; this is written `{}`",
            right()
        );
        remarks.push(Diagnostic::unplaced(Code::WrongMark, message));
    }
    if leg.spelling.has(Oddity::LookAlike) {
        remarks.push(Diagnostic::unplaced(
            Code::LookAlike,
            format!(
                "this move has a look-alike of a letter or a digit; it is written `{}`",
                right()
            ),
        ));
    }
    let (Some(to), Some(piece), 2) = (journey.to, position.at(journey.from), leg.squares.len())
    else {
        return;
    };
    let reason = match position.walk(piece, leg.squares, journey.from, may_jump) {
        Err(refusal) if journey.from.reach(to).over.is_some() => explain(position, leg, refusal).0,
        _ if !position.is_direct(journey) && position.rival_chains(journey).len() > 1 => {
            "other chains with these ends jump other opposing pieces".to_owned()
        }
        _ => return,
    };
    remarks.push(Diagnostic::unplaced(
        Code::AssumedRoute,
        format!("this is read as `{}`: {reason}", right()),
    ));
}

pub(super) fn why_not(position: &Position, written: WrittenMove) -> Diagnostic {
    let fault = first_fault(position, written);
    let is_start = games::Position::from(position.clone()) == position.game().start();
    let allows = |game: &Game| {
        let mut other = position.clone();
        other.options = Options(game.settings);
        if is_start {
            other.side = game.first_mover();
        }
        if other.options.repeat_jump() == RepeatJump::Free {
            other.barred = [0; 32];
        }
        !matches!(other.resolve(written), Reading::Illegal)
    };
    match position.game().other_readings().into_iter().find(allows) {
        Some(game) => fault.with_note(format!(
            "`[Rules \"{}\"]` would allow this move",
            spell_rules(game.rules_unlike(position.game()))
        )),
        None => fault,
    }
}

fn first_fault(position: &Position, written: WrittenMove) -> Diagnostic {
    let fault = |code, message: String, marked| {
        Diagnostic::unplaced(code, message).with_scene(position.clone(), marked)
    };
    if let Some(winner) = position.winner() {
        return fault(
            Code::GameOver,
            format!("the game is over: {winner} has won"),
            Vec::new(),
        );
    }
    let part = if written.bonus.is_some() {
        Part::BeforeBonus
    } else {
        Part::Alone
    };
    let main = match position.read_leg(written.main, part) {
        Ok(main) => main,
        Err(Refusal {
            code: Code::CannotPass,
            ..
        }) if !position.can_move() => {
            return fault(
                Code::NoBonus,
                "a pass earns no bonus".to_owned(),
                Vec::new(),
            );
        }
        Err(refusal) => return leg_fault(position, written.main, part, refusal),
    };
    let next = position.after_journey(main);
    let ends = || {
        main.to
            .into_iter()
            .chain([main.from])
            .map(Cell::square)
            .collect()
    };
    let text = position
        .play_of_journey(main, Some(written.main))
        .text(position.game());
    if next.winner().is_some() {
        return fault(
            Code::GameOver,
            format!("{} wins with `{text}`, before any bonus", position.side),
            ends(),
        );
    }
    let (Some(bonus), Some(earner), true) = (written.bonus, main.to, position.earns_bonus(main))
    else {
        let reason = if main.opponent.is_some() {
            "loses ground, so under `bonus=forward` it"
        } else {
            "jumps no opposing piece, so it"
        };
        return fault(
            Code::NoBonus,
            format!("`{text}` {reason} earns no bonus"),
            ends(),
        );
    };
    let refusal = next
        .read_leg(bonus, Part::Bonus(earner))
        .err()
        .unwrap_or(Refusal {
            code: Code::Unreachable,
            at: 1,
        });
    leg_fault(&next, bonus, Part::Bonus(earner), refusal)
        .with_note(format!("this is the bonus move, after `{text}`"))
}

fn leg_fault(position: &Position, leg: Leg, part: Part, refusal: Refusal) -> Diagnostic {
    let barred = barred_chain(position, leg, part, refusal);
    let (leg, refusal) = match &barred {
        Some((squares, refusal)) => (Leg { squares, ..leg }, *refusal),
        None => (leg, refusal),
    };
    if let Some(file) = leg.squares.first().and_then(|name| name.lone_file()) {
        let message = format!("`{}` names a file but no rank", (b'a' + file) as char);
        return Diagnostic::unplaced(Code::Syntax, message)
            .with_scene(position.clone(), Vec::new());
    }
    let (message, cells) = explain(position, leg, refusal);
    let marked = cells.into_iter().map(Cell::square).collect();
    Diagnostic::unplaced(refusal.code, message).with_scene(position.clone(), marked)
}

/// The chain that a short form would mean if one rule didn't bar it, and that rule.
fn barred_chain(
    position: &Position,
    leg: Leg,
    part: Part,
    refusal: Refusal,
) -> Option<(Vec<SquareName>, Refusal)> {
    let (&[first, last], Code::Unreachable) = (leg.squares, refusal.code) else {
        return None;
    };
    let (from, to) = (Cell::named(first)?, Cell::named(last)?);
    let needs_opponent = part.wants_opponent(leg);
    let thawed = Position {
        options: position.options.with_free_far_row(),
        ..position.clone()
    };
    let forgetting = |position: &Position| Position {
        barred: [0; 32],
        ..position.clone()
    };
    let relaxed = [
        (thawed.clone(), part.may_jump()),
        (forgetting(position), MayJump::AnyPiece),
        (forgetting(&thawed), MayJump::AnyPiece),
    ];
    relaxed.into_iter().find_map(|(relaxed, may_jump)| {
        let chain = relaxed
            .chains_between(from, to, may_jump)
            .into_iter()
            .find(|chain| !needs_opponent || chain.opponent.is_some())?;
        let squares: Vec<SquareName> = chain.cells.iter().map(|cell| cell.name()).collect();
        let refusal = position
            .walk(position.at(from)?, &squares, from, part.may_jump())
            .err()?;
        Some((squares, refusal))
    })
}

/// The rule in plain words, and the cells that it concerns.
fn explain(position: &Position, leg: Leg, Refusal { code, at }: Refusal) -> (String, Vec<Cell>) {
    let side = position.side;
    let Some(&name) = leg.squares.get(at) else {
        let mut turns = Vec::new();
        position.legal_moves(Counting::Outcomes, &mut turns);
        let examples = list(
            turns
                .iter()
                .take(2)
                .map(|&turn| quoted(&position.describe(turn, None).text(position.game()))),
            "or",
        );
        return (
            format!("{side} can't pass while there is a legal move, such as {examples}"),
            Vec::new(),
        );
    };
    let cell = |index: usize| Cell::named(leg.squares[index]);
    let mut cells: Vec<Cell> = (0..=at).filter_map(cell).collect();
    let size = |cell: Option<Cell>| {
        cell.and_then(|cell| position.at(cell))
            .map_or("", |piece| piece.kind().name())
    };
    let piece = format!("the {} piece on {}", size(cell(0)), leg.squares[0]);
    let previous = leg.squares[at.saturating_sub(1)];
    let hop = cell(at.saturating_sub(1)).zip(cell(at));
    let over = hop.and_then(|(from, to)| from.reach(to).over);
    let passed: Vec<Cell> = hop
        .into_iter()
        .flat_map(|(from, to)| from.square().between(to.square()))
        .filter_map(|square| Cell::new(square.file, square.rank))
        .collect();
    let over_name = over.map(|cell| cell.to_string()).unwrap_or_default();
    if matches!(
        code,
        Code::JumpEmpty | Code::JumpLarger | Code::BonusJump | Code::RepeatJump
    ) {
        cells.extend(over);
    }
    let message = match code {
        Code::NoSuchSquare if name.is_numeric() => {
            format!("there is no square {name}: Bushi's squares run from a to j and 1 to 10")
        }
        Code::NoSuchSquare if matches!(name.file_and_rank(), Some((0 | 9, 1 | 10))) => {
            format!("there is no square {name}: the corners are cut off")
        }
        Code::NoSuchSquare => {
            format!("{name} is off the board, which runs from a to j and 1 to 10")
        }
        Code::NoPiece => format!("there is no piece on {name}"),
        Code::WrongSide => format!("{piece} is {}'s, and it is {side}'s turn", side.opponent()),
        Code::WrongPiece => format!(
            "`{}` is not the letter of {piece}: `P` is small, `M` medium and `G` large",
            leg.spelling.piece_letter as char
        ),
        Code::BonusSamePiece => format!("{piece} earned the bonus, so another piece must make it"),
        Code::NotAcross => format!("{piece} can't leave before it stands on its far row"),
        Code::MustStop => {
            format!("{piece} must stop on {previous}, since it has jumped an opposing piece")
        }
        Code::Frozen if at == 1 => {
            format!("{piece} is on its far row, so under `far-row=frozen` it can only leave")
        }
        Code::Frozen => {
            format!(
                "{piece} reaches its far row on {previous}, so under `far-row=frozen` its chain ends there"
            )
        }
        Code::Revisit => format!("{piece} has already stood on {name} in this move"),
        Code::Occupied => format!(
            "{piece} can't land on {name}, where a {} piece stands",
            size(cell(at))
        ),
        Code::JumpEmpty => {
            format!("{piece} has nothing to jump on {over_name}, between {previous} and {name}")
        }
        Code::JumpLarger => format!("{piece} can't jump the {} one on {over_name}", size(over)),
        Code::BonusJump => {
            format!("{piece} can't jump the opposing piece on {over_name} in a bonus move")
        }
        Code::RepeatJump if position.options.repeat_jump() == RepeatJump::Once => {
            format!(
                "{piece} has used its one jump over an opposing piece, so it can't jump the one on {over_name}"
            )
        }
        Code::RepeatJump => format!(
            "{piece} has jumped the {} piece that is now on {over_name} before",
            size(over)
        ),
        _ if passed.len() == 2 && passed.iter().all(|&cell| position.at(cell).is_some()) => {
            cells.extend(&passed);
            format!(
                "{piece} can't jump two adjacent pieces at once, on {} and {}",
                passed[0], passed[1]
            )
        }
        _ if leg.squares.len() > 2 => {
            format!("from {previous} to {name} is not a jump, and a chain has only jumps")
        }
        _ if leg.spelling.last_mark == crate::syntax::Mark::Cross => {
            format!("no chain takes {piece} over an opposing piece to {name}")
        }
        _ => format!("no slide or chain of jumps takes {piece} to {name}"),
    };
    (message, cells)
}

/// The turn in which the piece made the jump that now bars it.
pub(super) fn earlier_jump(
    position: &Position,
    written: WrittenMove,
    history: &History<Position>,
) -> Option<(usize, String)> {
    let fault = first_fault(position, written);
    if fault.code != Code::RepeatJump {
        return None;
    }
    let marked = fault.scene?.marked;
    let piece = |square: &Square| position.at(Cell::new(square.file, square.rank)?);
    let (jumper, jumped) = (piece(marked.first()?)?, piece(marked.last()?)?);
    let &(index, ..) = history.iter().find(|(_, before, turn)| {
        !before.is_barred(jumper, jumped) && before.after(*turn).is_barred(jumper, jumped)
    })?;
    Some((index, "the earlier jump".to_owned()))
}
