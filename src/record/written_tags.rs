//! The tags and the terminator with which a tree is written.

use super::{Naming, Record, Tag, tags};
use crate::check::Ending;
use crate::games::{Notation, Terminator};
use crate::syntax::Score;
use std::borrow::Cow;

impl Record {
    /// Whether its text ends with the result: by its game's custom, or since its tag doesn't give it.
    pub(super) fn ends_with_result(&self) -> bool {
        self.game
            .is_some_and(|game| game.terminator() == Terminator::Result)
            || self
                .result_in_words()
                .is_some_and(|words| Ending::in_free_text(words) != self.score)
    }

    /// The tags with the game, if it is beyond doubt, and the result.
    pub(crate) fn tags_to_write(&self) -> Cow<'_, [Tag]> {
        self.tags_above(self.notation())
    }

    /// As [`Record::tags_to_write`], for moves that are written in `notation`.
    pub(super) fn tags_above(&self, notation: Notation) -> Cow<'_, [Tag]> {
        let mut tags = Cow::from(&self.tags);
        let is_decided = self.score.is_some_and(|score| score != Score::Unfinished);
        let needs_tag = self.tag("Result").is_some() || !self.ends_with_result();
        if let Some(result) = self.result()
            && is_decided
            && needs_tag
            && self.tag("Result") != Some(result)
            && self.result_in_words().is_none()
        {
            tags::set(tags.to_mut(), "Result", result);
        }
        let Some(game) = self.game else { return tags };
        let name = game.rules.tag_name();
        if let Naming::Proven(_) = self.naming {
            tags::name_game(tags.to_mut(), game);
        }
        if let Some(value) = tags::find(&tags, name)
            && let Some(value) = game.rules.tag_for_notation(value, notation)
        {
            tags::set(tags.to_mut(), name, &value);
        }
        tags
    }
}
