//! What the board shows at the cursor, and the moves that can be made on it.

use crate::excerpt::{Current, Excerpt};
use crate::{Outcome, json};
use kifu::games::moves_without_bonus;
use kifu::render::{PageBoard, PageLeg, PageView, outcome};
use kifu::{Counting, Game, MovePath, Play, Position, Score};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

#[derive(Serialize)]
struct Look {
    title: Option<String>,
    game: Option<String>,
    outcome: Option<String>,
    /// The text and the words of each result that can be set.
    results: Vec<(&'static str, String)>,
    scene: Option<Scene>,
    /// The move that the cursor is at.
    span: Option<[usize; 2]>,
    steps: Steps,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Scene {
    board: PageBoard,
    view: PageView,
    /// The squares that a fault is about.
    marked: Vec<usize>,
    is_in_variation: bool,
    moves: Vec<Offer>,
}

/// A legal move, or a bonus.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Offer {
    /// The whole turn.
    text: String,
    leg: PageLeg,
    earns_bonus: bool,
}

/// Where the cursor goes for each step.
#[derive(Serialize)]
struct Steps {
    first: Option<usize>,
    back: Option<usize>,
    forward: Option<usize>,
    last: Option<usize>,
    /// The other moves that the record has in the place of this one.
    instead: Vec<(String, usize)>,
}

impl Offer {
    fn of(play: &Play, position: &Position) -> Offer {
        Offer {
            text: position.spell(play),
            leg: PageLeg::of(play.bonus().unwrap_or(play), position.game()),
            earns_bonus: !position.bonus_plays(play).is_empty(),
        }
    }
}

impl Current {
    fn scene(&self) -> Option<Scene> {
        let (record, place, position) = (&self.record, self.place(), self.position().ok()?);
        let last = record
            .move_at(&place)
            .filter(|turn| turn.setups().is_empty());
        let next = place.with_played(place.played() + 1);
        let mut faults = record.diagnostics().iter();
        let fault =
            faults.find(|it| place != self.path && it.is_error() && it.path() == Some(&next));
        let legal = moves_without_bonus(&position, Counting::Outcomes).unwrap_or_default();
        Some(Scene {
            board: PageBoard::of(position.game()),
            view: PageView::of(&position, last.and_then(|turn| turn.play())),
            marked: PageBoard::numbers(fault.map_or(&[], |it| it.squares()), position.game()),
            is_in_variation: !place.is_main_line(),
            moves: legal
                .iter()
                .map(|it| Offer::of(&it.play, &position))
                .collect(),
        })
    }

    fn steps(&self) -> Steps {
        let (record, path) = (&self.record, &self.path);
        let length = record.line_at(path).map_or(0, |line| line.moves().len());
        let later =
            |played| (length > path.played()).then(|| self.cursor_at(&path.with_played(played)))?;
        let previous = path.previous();
        let others = previous
            .iter()
            .flat_map(|before| record.continuations(before));
        let choice = |other: MovePath| {
            Some((
                record.move_at(&other)?.text().to_owned(),
                self.cursor_at(&other)?,
            ))
        };
        Steps {
            first: previous
                .as_ref()
                .and_then(|_| self.cursor_at(&MovePath::START)),
            back: previous.as_ref().and_then(|before| self.cursor_at(before)),
            forward: later(path.played() + 1),
            last: later(length),
            instead: others
                .filter(|other| other != path)
                .filter_map(choice)
                .collect(),
        }
    }
}

/// By colour, since few know whose win `1-0` is.
fn results(game: Game) -> Vec<(&'static str, String)> {
    let wins = [game.first_mover(), game.first_mover().opponent()];
    let wins = wins.map(|side| (game.score_for(side), format!("{side} won")));
    let others = [(Score::Draw, "A draw"), (Score::Unfinished, "Unfinished")];
    let all = wins
        .into_iter()
        .chain(others.map(|(score, words)| (score, words.to_owned())));
    all.map(|(score, words)| (game.spell_score(score), words))
        .collect()
}

#[wasm_bindgen]
impl Excerpt {
    pub fn look(&mut self, cursor: usize) -> Outcome {
        let current = self.at(cursor)?;
        let record = &current.record;
        let doubt = if record.has_doubtful_game() {
            " (a guess)"
        } else {
            ""
        };
        json(&Look {
            title: record.title(),
            game: record.game().map(|game| format!("{}{doubt}", game.title())),
            outcome: outcome(record),
            results: record.game().map(results).unwrap_or_default(),
            scene: current.scene(),
            span: current
                .span_of(&current.path)
                .map(|span| [span.start, span.end]),
            steps: current.steps(),
        })
    }

    /// The bonuses that a move earns.
    pub fn bonuses(&mut self, cursor: usize, text: &str) -> Outcome {
        let position = self.at(cursor)?.position()?;
        let play = position.read_play(text)?;
        let turns = position.bonus_plays(&play);
        let offers: Vec<_> = turns
            .iter()
            .map(|turn| Offer::of(turn, &position))
            .collect();
        json(&offers)
    }
}
