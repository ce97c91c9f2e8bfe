//! What can be forced: solving positions, and analysing games.

use crate::failure::{Failure, Outcome};
use crate::play::Play;
use crate::position::Position;
use crate::tree::Record;
use crate::values::{tuple_of, value};
use crate::work::interruptibly;
use kifu::analysis::{Fact, Finding, Solution, SolveError, Solver, Verdict};
use kifu::games::Played;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// What can be forced in a `Position`, or in a `Record`'s set-up, as `kifu solve` says it. Returns a
/// `Solution`, and leaves the record as it is.
///
/// A record's moves are judged as its solution, unless `ply` names a position after so many of them.
/// `depth` tries every line of that many plies, and `effort` multiplies the positions that are
/// visited. Raises `InputError` if the position is illegal, over, or too large for that depth.
#[pyfunction]
#[pyo3(signature = (problem, *, ply=None, depth=None, effort=1.0))]
pub fn solve<'py>(
    problem: &Bound<'py, PyAny>,
    ply: Option<i64>,
    depth: Option<i64>,
    effort: f64,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, mut solver) = (problem.py(), solver(effort)?);
    if let Some(plies) = depth {
        let most = Solver::MOST_PLIES;
        let plies = usize::try_from(plies)
            .ok()
            .filter(|plies| (1..=most).contains(plies));
        solver = solver.depth(plies.ok_or(Failure::Input(format!(
            "the depth is from 1 to {most} plies"
        )))?);
    }
    let ply = ply.map(usize::try_from).transpose();
    let ply = ply.map_err(|_| Failure::input("plies are counted from 0"))?;
    if let (Ok(position), None) = (problem.cast::<Position>(), ply) {
        let position = position.get().0.clone();
        let solution = search(py, solver, move |solver| solver.solve(&position))?;
        return solution_value(py, &solution, Record::of(solution.to_record()));
    }
    let Ok(record) = problem.cast::<Record>() else {
        return Err(PyTypeError::new_err(
            "solve takes a Position, or a Record and perhaps its ply",
        ));
    };
    let tree = record.get().whole_tree()?;
    let (solution, tree) = search(py, solver, move |solver| {
        let solution = match ply {
            Some(plies) => solver.solve_after(&tree, plies)?,
            None => solver.solve_record(&tree)?,
        };
        let mut tree = Arc::unwrap_or_clone(tree);
        solution.annotate(&mut tree, ply.unwrap_or(0));
        Ok((solution, tree))
    })?;
    solution_value(py, &solution, record.get().with_tree(tree)?)
}

/// The moves of a record's main line that lose by force, its shots, and what was missed, as
/// `kifu analyze` finds them. Returns a `Review`, and leaves the record as it is.
#[pyfunction]
#[pyo3(signature = (record, *, effort=1.0))]
pub fn analyze<'py>(py: Python<'py>, record: &Record, effort: f64) -> PyResult<Bound<'py, PyAny>> {
    let tree = record.whole_tree()?;
    let (review, tree) = search(py, solver(effort)?, move |solver| {
        let (review, mut tree) = (solver.analyze(&tree)?, Arc::unwrap_or_clone(tree));
        review.annotate(&mut tree);
        Ok((review, tree))
    })?;
    value!(py, "Review",
        findings: tuple_of(py, review.findings(), |finding| finding_value(py, finding))?,
        record: record.with_tree(tree)?,
    )
}

/// A new record for each shot of a game, played or missed, whose first move is the only one that
/// works, as `kifu analyze --format problems` writes them.
#[pyfunction]
#[pyo3(signature = (record, *, effort=1.0))]
pub fn problems(py: Python, record: &Record, effort: f64) -> PyResult<Vec<Record>> {
    let tree = record.whole_tree()?;
    let problems = search(py, solver(effort)?, move |solver| {
        solver.problems(&tree, &solver.analyze(&tree)?)
    })?;
    Ok(problems.into_iter().map(Record::of).collect())
}

fn solver(effort: f64) -> Outcome<Solver> {
    let (least, most) = Solver::EFFORTS.into_inner();
    match Solver::EFFORTS.contains(&effort) {
        true => Ok(Solver::new().effort(effort)),
        false => Err(Failure::Input(format!(
            "the effort is a number from {least} to {most}"
        ))),
    }
}

/// Runs a search, which Ctrl-C stops.
fn search<T: Send + 'static>(
    py: Python,
    solver: Solver,
    work: impl FnOnce(&Solver) -> Result<T, SolveError> + Send + 'static,
) -> PyResult<T> {
    let stop = Arc::new(AtomicBool::new(false));
    let solver = solver.stop_when(stop.clone());
    let outcome = interruptibly(py, move || work(&solver).map_err(Failure::input));
    stop.store(true, Ordering::Relaxed);
    outcome
}

fn solution_value<'py>(
    py: Python<'py>,
    solution: &Solution,
    record: Record,
) -> PyResult<Bound<'py, PyAny>> {
    let (position, fact) = (solution.position(), solution.fact());
    let first_moves = |plays: &[kifu::Play]| {
        tuple_of(py, plays, |play| {
            Ok(Play::new(position.clone(), play.clone()))
        })
    };
    let (cooks, refutation): (&[_], &[_]) = match solution.verdict() {
        Some(Verdict::Cooked(cooks)) => (cooks, &[]),
        Some(Verdict::Refuted(line)) => (&[], line),
        _ => (&[], &[]),
    };
    value!(py, "Solution",
        outcome: solution.outcome().name(),
        side: fact.map(|fact| fact.side().name()),
        gain: fact.and_then(|fact| fact.gain()),
        wins_in: fact.and_then(|fact| fact.wins_in()),
        exact: fact.as_ref().is_some_and(Fact::is_exact),
        depth: solution.depth(),
        keys: first_moves(solution.keys())?,
        line: plays(py, position, solution.line())?,
        recorded: solution.verdict().map(Verdict::name),
        cooks: first_moves(cooks)?,
        refutation: plays(py, position, refutation)?,
        text: solution.to_string(),
        record: record,
    )
}

fn finding_value<'py>(py: Python<'py>, finding: &Finding) -> PyResult<Bound<'py, PyAny>> {
    let fact = finding.fact();
    value!(py, "Finding",
        ply: finding.ply(),
        kind: finding.kind().name(),
        side: fact.side().name(),
        gain: fact.gain(),
        wins_in: fact.wins_in(),
        exact: fact.is_exact(),
        position: Position(finding.position().clone()),
        line: plays(py, finding.position(), finding.line())?,
        text: finding.to_string(),
    )
}

fn plays<'py>(
    py: Python<'py>,
    start: &kifu::Position,
    line: &[Played],
) -> PyResult<Bound<'py, PyTuple>> {
    let before = [start]
        .into_iter()
        .chain(line.iter().map(|step| &step.position));
    tuple_of(py, before.zip(line), |(before, step)| {
        Ok(Play::new(before.clone(), step.play.clone()))
    })
}
