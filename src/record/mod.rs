//! The annotated game tree, and its text and JSON forms.

mod build;
mod comment;
mod comment_place;
mod count;
mod editing;
pub(crate) mod glyph;
pub(crate) mod json;
mod line;
mod mark_symbols;
pub(crate) mod origin;
mod path;
mod respell;
mod revision;
mod script;
mod settle;
pub(crate) mod source;
mod stood;
mod strip;
pub(crate) mod tags;
mod text;
mod unread;
mod wrap;
mod written_tags;

pub(crate) use crate::check::MoveNumber;
pub use comment::Comment;
pub(crate) use comment_place::CommentList;
pub use comment_place::CommentPlace;
pub use editing::{EditError, Entered, Placing};
pub use json::write_line as write_json_line;
pub use line::Setup;
pub use line::{Line, MarkError, Move};
pub(crate) use line::{Notes, spell_nag};
pub use mark_symbols::{Symbols, mark_meanings};
pub use origin::Origin;
pub use respell::{ParseRespellingsError, Respellings};
pub use revision::Revision;
pub(crate) use script::Script;
pub use strip::Strip;
pub(crate) use tags::Tag;

use crate::check::Ending;
use crate::diagnostic::{Code, Diagnostic};
use crate::games::{Game, Notation, Position, Side};
use crate::syntax::Score;
use crate::tags::{Date, DayOrder};
use std::sync::Arc;

/// One game with its tags, moves, variations and comments, and what replaying it found.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub(crate) tags: Vec<Tag>,
    /// The comments above the tags.
    pub(crate) preamble: Vec<Comment>,
    pub(crate) main: Line,
    /// The comments after the result.
    pub(crate) closing: Vec<Comment>,
    pub(crate) score: Option<Score>,
    /// The whole text, where the tree can't hold all of it. It is written back as it is.
    pub(crate) verbatim: Option<String>,
    /// The tree has been edited and says something else than `verbatim`, so both are written.
    pub(crate) differs_from_verbatim: bool,
    /// Its source has something that is in neither the tree nor `verbatim`, such as an unknown JSON
    /// field.
    pub(crate) is_partial: bool,
    pub(crate) game: Option<Game>,
    pub(crate) naming: Naming,
    pub(crate) start: Option<Position>,
    pub(crate) end: Option<Position>,
    pub(crate) plies: usize,
    pub(crate) origin: Option<Origin>,
    /// That of the dates in its file.
    pub(crate) day_order: DayOrder,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// What the diagnostics were found in, if there are any.
    pub(crate) source: Option<Arc<source::Source>>,
    /// The diagnostics have their suggestions.
    pub(crate) is_searched: bool,
}

/// How a record's game is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Naming {
    #[default]
    Tagged,
    /// From its moves. They keep the notation that they came in, lest a guess be written into them.
    Guessed(Notation),
    /// From its moves, which no other game allows.
    Proven(Notation),
}

impl Record {
    /// A record of `game` with no moves yet.
    pub fn new(game: Game) -> Record {
        let mut record = Record::default();
        record.name_game(game);
        record.recheck();
        record
    }

    /// As [`Record::new`], with the tags that a score sheet has, and all the rule options spelled
    /// out. The event, the date and the players are `?`.
    pub fn with_usual_tags(game: Game) -> Record {
        let mut record = Record::default();
        let players =
            [game.first_mover(), game.first_mover().opponent()].map(|side| side.to_string());
        for name in ["Event", "Date", &players[0], &players[1]] {
            record.set_tag(name, Some("?"));
        }
        record.set_game(game);
        if let Some((name, value)) = crate::games::rules_tag(game) {
            record.set_tag(name, Some(&value));
        }
        record.set_tag("Result", Some("*"));
        record
    }

    /// The game and its rule options. `None` if the tags name one that kifu doesn't know.
    pub fn game(&self) -> Option<Game> {
        self.game
    }

    /// Whether no tag names its game, and its moves allow another one too.
    pub fn has_doubtful_game(&self) -> bool {
        matches!(self.naming, Naming::Guessed(_))
    }

    /// The position before the first move. `None` if the game or the set-up has a fault.
    pub fn start(&self) -> Option<&Position> {
        self.start.as_ref()
    }

    /// The position after the main line's legal moves, and after any set-up that follows them.
    pub fn end(&self) -> Option<&Position> {
        self.end.as_ref()
    }

    /// How many plies of the main line are legal.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// The comments above the tags.
    pub fn comments_before(&self) -> &[Comment] {
        &self.preamble
    }

    /// The comments after the result.
    pub fn comments_after(&self) -> &[Comment] {
        &self.closing
    }

    /// Whether the tree holds all that its source said. It doesn't after an unclosed comment,
    /// or if its JSON has a field that kifu doesn't know.
    pub fn is_whole(&self) -> bool {
        self.verbatim.is_none() && !self.is_partial
    }

    /// The moves that were played, with the variations on them.
    pub fn main_line(&self) -> &Line {
        &self.main
    }

    /// Changes the moves or their annotations, and then replays the record.
    ///
    /// A record that couldn't be read in full, as for an unclosed comment, is written back as it
    /// came. Once it is edited, its old text is written after it in `%` comments, and
    /// [`Record::to_text_with_warnings`] says so.
    ///
    /// ```
    /// use kifu::{Comment, Game, Move, Record};
    ///
    /// let mut record = Record::new(Game::named("english").unwrap());
    /// record.edit(|line| {
    ///     line.moves_mut().extend([Move::new("11-15"), Move::new("23-19")]);
    ///     line.moves_mut()[0].comments_mut().push(Comment::new("The Old Faithful."));
    /// });
    /// assert!(record.is_valid());
    /// assert!(record.to_text().ends_with("1. 11-15 {The Old Faithful.} 1... 23-19 *\n"));
    /// ```
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Line) -> T) -> T {
        self.change(|record| change(&mut record.main))
    }

    /// Every tag's name and value, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags
            .iter()
            .map(|tag| (tag.name.as_str(), tag.value.as_str()))
    }

    /// The value of the first tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        tags::find(&self.tags, name)
    }

    /// As [`Record::tag`], unless the value is blank or stands for "unknown", as `?` does.
    pub fn known_tag(&self, name: &str) -> Option<&str> {
        self.tag(name).filter(|value| tags::is_known(value))
    }

    /// The known value of the tag that has this role, under its standard name or a translation.
    pub fn tag_for(&self, role: crate::syntax::TagRole) -> Option<&str> {
        tags::find_role(&self.tags, role)
    }

    /// Its date, with the day and the month in the order that its file uses.
    pub fn date(&self) -> Option<Date> {
        Date::read(self.tag_for(crate::syntax::TagRole::Date)?, self.day_order)
    }

    /// The players in order of play, as `A - B`, if either is known.
    pub fn players(&self) -> Option<String> {
        tags::players(&self.tags, self.game)
    }

    /// What people know the record by: `A - B, round 2`, or else its event.
    pub fn title(&self) -> Option<String> {
        tags::title(&self.tags, self.game)
    }

    /// Sets a tag, or with `None` removes it, and then replays the record.
    /// `Result`, `FEN`, `Rules` and the game's own tag take effect. Setting a standard tag that the
    /// record has only in another language changes that one, as `White` changes `Bianco`.
    pub fn set_tag(&mut self, name: &str, value: Option<&str>) {
        let translated = value.and(tags::translated_name(&self.tags, name));
        let name = translated.as_deref().unwrap_or(name);
        self.change(|record| {
            match value {
                Some(value) => tags::set(&mut record.tags, name, value),
                None => record.tags.retain(|tag| !tag.is(name)),
            }
            if name.eq_ignore_ascii_case("Result") {
                record.score = value.and_then(Score::parse);
            } else if record.tag("Result").is_none()
                && let Some(score) = value.and_then(|value| Score::in_translated_tag(name, value))
            {
                record.score = Some(score);
            }
        });
    }

    /// The result on the game's own scale, such as `1-0`, `1-1` or `*`.
    pub fn result(&self) -> Option<&str> {
        spell_result(self.score, self.game, self.tag("Result"))
    }

    /// The result, if it is one of the standard ones.
    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// Sets the result and any `Result` tag, and then replays the record.
    pub fn set_score(&mut self, score: Score) {
        self.change(|record| {
            if record.score != Some(score) && record.tag("Result").is_some() {
                // Free text in the tag was about the old result.
                tags::set(&mut record.tags, "Result", "*");
            }
            record.write_score(score);
        });
    }

    /// Makes the tags name this game and its rule options, and then replays the record.
    pub fn set_game(&mut self, game: Game) {
        self.change(|record| record.name_game(game));
    }

    /// Who won, by the result.
    pub fn winner(&self) -> Option<Side> {
        self.game?.winner_by(self.score?)
    }

    /// Whether it has no error. Warnings don't count.
    pub fn is_valid(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Its errors and warnings, in the order of the text.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The canonical text, as `kifu fmt` writes it.
    pub fn to_text(&self) -> String {
        self.to_text_with_warnings().0
    }

    /// The canonical text, and a warning for each thing that the notation can't hold as it is.
    pub fn to_text_with_warnings(&self) -> (String, Vec<Diagnostic>) {
        let mut text = Vec::new();
        let replaced = self.write_text(None, &mut text).into_iter();
        let warnings = replaced
            .map(|message| Diagnostic::unplaced(Code::Replaced, message))
            .collect();
        (String::from_utf8(text).unwrap_or_default(), warnings)
    }

    /// One line of JSON, as `kifu convert --to jsonl` writes it. That has the suggestions, so a
    /// faulty record is searched unless [`Record::suggest`] has done so.
    pub fn to_json(&self) -> String {
        let mut json = Vec::new();
        self.write_json(&json::Heading::NEW, &mut json);
        String::from_utf8(json).unwrap_or_default()
    }

    /// The notation of the moves' text.
    pub(crate) fn notation(&self) -> Notation {
        match self.naming {
            Naming::Guessed(notation) | Naming::Proven(notation) => notation,
            Naming::Tagged => self.game.map_or(Notation::Numeric, Game::notation),
        }
    }

    /// The text of a `Result` tag such as `2-0 (time)`, which says more than the record's score.
    pub(crate) fn result_in_words(&self) -> Option<&str> {
        self.score.filter(|&score| score != Score::Unfinished)?;
        self.tag("Result")
            .filter(|value| Ending::is_free_text(value))
    }

    /// Sets the result, and keeps any `Result` tag in step with it. Free text stays in the tag,
    /// unless it went with another result.
    pub(crate) fn write_score(&mut self, score: Score) {
        let old = self.score.replace(score);
        if old.is_none_or(|old| old == score) && self.result_in_words().is_some() {
            return;
        }
        if let Some(tag) = tags::translated_result(&mut self.tags)
            && Score::parse(&tag.value) != Some(score)
        {
            tag.value = spell_result(self.score, self.game, None)
                .unwrap_or("*")
                .into();
        }
        let says = |value: &str| {
            Score::parse(value).or(Ending::is_open(value).then_some(Score::Unfinished))
        };
        if self
            .tag("Result")
            .is_some_and(|value| says(value) != Some(score))
        {
            tags::set(
                &mut self.tags,
                "Result",
                spell_result(self.score, self.game, None).unwrap_or("*"),
            );
        }
    }

    /// Makes the tags say that this is the game.
    pub(crate) fn name_game(&mut self, game: Game) {
        tags::name_game(&mut self.tags, game);
        (self.game, self.naming) = (Some(game), Naming::Tagged);
    }
}

/// The canonical text, as from [`Record::to_text`].
impl std::fmt::Display for Record {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.to_text())
    }
}

/// A standard result on the game's scale, or else a score of the tournament's own.
pub(crate) fn spell_result(
    score: Option<Score>,
    game: Option<Game>,
    tag: Option<&str>,
) -> Option<&str> {
    let own = tag.filter(|value| !Ending::is_open(value));
    match (score, game) {
        (Some(score), Some(game)) => Some(game.spell_score(score)),
        (Some(score), None) => own.or(Some(score.spell(false))),
        (None, _) => own,
    }
}
