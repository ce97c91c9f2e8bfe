//! Problems made from the shots of a game.

use super::{Finding, FindingKind, Outcome, Review, Solution, SolveError, Solver};
use crate::games::{PlayKind, Position, Stake, Tactics, with_engine};
use crate::record::Record;
use crate::syntax::TagRole;

pub(super) fn of(
    game: &Record,
    review: &Review,
    solver: &Solver,
) -> Result<Vec<Record>, SolveError> {
    let mut problems = Vec::new();
    let is_chance = |finding: &&Finding| finding.kind != FindingKind::Loses;
    let mut seen: Vec<&Position> = Vec::new();
    for finding in review.findings.iter().filter(is_chance) {
        if seen.contains(&&finding.position)
            || !is_shot(
                &finding.position,
                finding.line.iter().map(|step| step.play.kind()),
            )
        {
            continue;
        }
        seen.push(&finding.position);
        let solution = match solver.solve(&finding.position) {
            Err(SolveError::Stopped) => return Err(SolveError::Stopped),
            solved => solved.ok().filter(is_problem),
        };
        problems.extend(solution.map(|solution| record_of(game, &solution)));
    }
    Ok(problems)
}

/// Whether a line starts with a sacrifice. In a race, where there is none, any line will do.
fn is_shot(position: &Position, mut line: impl Iterator<Item = PlayKind>) -> bool {
    with_engine!(position, engine => engine.stake()) == Stake::Rows
        || (line.next(), line.next()) == (Some(PlayKind::Slide), Some(PlayKind::Capture))
}

fn is_problem(solution: &Solution) -> bool {
    matches!(solution.outcome(), Outcome::Win | Outcome::Gain)
        && solution.keys.len() == 1
        && is_shot(
            &solution.position,
            solution.line.iter().map(|step| step.play.kind()),
        )
}

/// It says who played the game, where and when. The other tags may be about the whole of it.
fn record_of(game: &Record, solution: &Solution) -> Record {
    let roles = [
        ("Event", TagRole::Event),
        ("Site", TagRole::Site),
        ("Date", TagRole::Date),
        ("Round", TagRole::Round),
        ("White", TagRole::White),
        ("Black", TagRole::Black),
    ];
    solution.with_tags(
        roles
            .into_iter()
            .filter_map(|(name, role)| Some((name, game.tag_for(role)?))),
    )
}
