//! What `kifu.find` looks for.

use crate::failure::{Failure, Outcome};
use crate::game;
use crate::tree::Record;
use crate::work::guarded;
use kifu::{Game, TagRole};
use pyo3::prelude::*;

/// Each method returns a filter with one more part.
#[pyclass(module = "kifu._native", frozen)]
#[derive(Clone, Default)]
pub struct Filter {
    pub(super) parts: kifu::Filter,
    has_variant: bool,
}

impl Filter {
    fn and(
        &self,
        add: impl FnOnce(kifu::Filter) -> Result<kifu::Filter, kifu::FilterError>,
    ) -> Outcome<Filter> {
        let parts = guarded(|| add(self.parts.clone()).map_err(Failure::input))?;
        Ok(Filter { parts, ..*self })
    }
}

#[pymethods]
impl Filter {
    #[new]
    fn new() -> Filter {
        Filter::default()
    }

    fn with_text(&self, part: &str, text: &str) -> Outcome<Filter> {
        match part {
            "variant" => {
                let variant = game::named(text, None)?;
                Ok(Filter {
                    has_variant: true,
                    ..self.and(|parts| parts.variant(variant))?
                })
            }
            "player" => self.and(|parts| parts.player(text)),
            "white" => self.and(|parts| parts.tag_for(TagRole::White, text)),
            "black" => self.and(|parts| parts.tag_for(TagRole::Black, text)),
            "event" => self.and(|parts| parts.tag_for(TagRole::Event, text)),
            "comment" => self.and(|parts| parts.comment(text)),
            "date" => self.and(|parts| parts.date(text)),
            "position" => self.and(|parts| parts.position(text)),
            "after" => self.and(|parts| parts.after(text)),
            "pattern" => self.and(|parts| parts.pattern(text)),
            "material" => self.and(|parts| parts.material(text)),
            "move" => self.and(|parts| parts.last_move(text)),
            "winner" => match text.to_ascii_lowercase().as_str() {
                "draw" => self.and(|parts| Ok(parts.drawn())),
                "none" => self.and(|parts| Ok(parts.undecided())),
                side => {
                    let refusal =
                        format!("{text:?} is no winner; it is white, black, draw or none");
                    let side = side.parse().or(Err(Failure::Input(refusal)))?;
                    self.and(|parts| Ok(parts.won_by(side)))
                }
            },
            _ => Err(no_such_part(part)),
        }
    }

    fn with_tag(&self, name: &str, words: &str) -> Outcome<Filter> {
        self.and(|parts| parts.tag(name, words))
    }

    fn with_counts(&self, part: &str, first: usize, last: Option<usize>) -> Outcome<Filter> {
        let counts = first..=last.unwrap_or(usize::MAX);
        match part {
            "plies" => self.and(|parts| parts.plies(counts)),
            "jumps" => self.and(|parts| parts.jumps(counts)),
            "lasting" => self.and(|parts| Ok(parts.lasting(first))),
            _ => Err(no_such_part(part)),
        }
    }

    fn with_flag(&self, part: &str) -> Outcome<Filter> {
        match part {
            "crowns" => self.and(|parts| Ok(parts.crowns())),
            "bonus" => self.and(|parts| Ok(parts.bonus())),
            "either_side" => self.and(|parts| Ok(parts.either_side())),
            "variations" => self.and(|parts| Ok(parts.with_variations())),
            _ => Err(no_such_part(part)),
        }
    }

    /// Whether a record in memory passes. If so, it gets its matches.
    fn passes(&self, record: &Record) -> Outcome<bool> {
        let tree = record.whole_tree()?;
        let mut found = None;
        guarded(|| {
            let text = tree.to_text();
            let reader = match tree.game() {
                Some(known) => game::reader_for(&text, known),
                None => kifu::Reader::from_text(&text),
            };
            let keep = |plies: Result<_, _>| plies.map(|plies| found = Some(plies));
            let searched = reader.find(&self.parts, |_, plies| plies.to_vec(), keep);
            searched.map_err(Failure::Read)
        })?;
        let passes = found.is_some();
        found.map(|plies| record.note_matches(plies)).transpose()?;
        Ok(passes)
    }

    /// A filter that fits none of the games that were read is a mistake, not a search in vain.
    pub fn require_fit(&self, games: Vec<String>) -> Outcome<()> {
        let mut misfit = None;
        for game in games.iter().filter_map(|name| Game::named(name)) {
            match self.and(|parts| parts.variant(game)) {
                Err(refusal) if !self.has_variant => _ = misfit.get_or_insert(refusal),
                _ => return Ok(()),
            }
        }
        misfit.map_or(Ok(()), Err)
    }
}

fn no_such_part(part: &str) -> Failure {
    Failure::Input(format!("there is no filter {part:?}"))
}
