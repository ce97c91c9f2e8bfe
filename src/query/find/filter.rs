//! What a search asks of a record.

use super::dates::Period;
use super::move_test::MoveTest;
use super::plan::{Condition, View};
use super::tag_test::TagTest;
use super::words::Words;
use super::{FilterError, range};
use crate::games::{Game, Side};
use crate::query::{Finish, TreeRoot};
use crate::syntax::TagRole;
use std::ops::{RangeBounds, RangeInclusive};

/// What [`Reader::find`](crate::Reader::find) looks for. A record must pass every part, and the
/// parts on the position and the move must hold at one and the same ply.
///
/// Words are found if each begins a word of the value, in any order, whatever the case, accents
/// and punctuation. A record is passed over if its game lacks a square or a piece that is named.
///
/// ```
/// use kifu::{Filter, FilterError};
///
/// let endings = Filter::new().player("tinsley")?.material("W3K:B2K")?.either_side().lasting(4);
/// assert!(matches!(endings.pattern("W99"), Err(FilterError::Pattern(_))));
/// # Ok::<(), FilterError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Filter {
    pub(super) variant: Option<Game>,
    pub(super) tags: Vec<TagTest>,
    pub(super) comments: Vec<Words>,
    pub(super) plies: Vec<RangeInclusive<usize>>,
    pub(super) outcome: Option<Finish>,
    pub(super) conditions: Vec<Condition>,
    pub(super) is_for_either_side: bool,
    pub(super) lasting: usize,
    pub(super) has_variations: bool,
}

impl Filter {
    /// The filter that every record passes.
    pub fn new() -> Filter {
        Filter::default()
    }

    /// Only records of this game, under any rule options.
    pub fn variant(mut self, game: Game) -> Result<Filter, FilterError> {
        self.variant = Some(game);
        self.fitting()
    }

    /// One of the players has these words in their name.
    pub fn player(mut self, words: &str) -> Result<Filter, FilterError> {
        self.tags.push(TagTest::Player(Words::parse(words)?));
        Ok(self)
    }

    /// The tag with this role has these words.
    pub fn tag_for(mut self, role: TagRole, words: &str) -> Result<Filter, FilterError> {
        self.tags.push(TagTest::Role(role, Words::parse(words)?));
        Ok(self)
    }

    /// A tag with this name, or with this name's role, has these words, or a number in a range
    /// such as `2000..`. For the date, a range is read as by [`Filter::date`].
    pub fn tag(mut self, name: &str, words: &str) -> Result<Filter, FilterError> {
        self.tags.push(match range::parse_numbers(words) {
            Some(_) if TagRole::of(name) == Some(TagRole::Date) => return self.date(words),
            Some(numbers) => TagTest::Between(name.to_owned(), numbers?),
            None => TagTest::Named(name.to_owned(), Words::parse(words)?),
        });
        Ok(self)
    }

    /// One comment has all these words.
    pub fn comment(mut self, words: &str) -> Result<Filter, FilterError> {
        self.comments.push(Words::parse(words)?);
        Ok(self)
    }

    /// Every day that the date may mean is in a range such as `1950..1959` or `1950-06..`.
    pub fn date(mut self, range: &str) -> Result<Filter, FilterError> {
        self.tags.push(TagTest::Date(Period::parse_range(range)?));
        Ok(self)
    }

    /// The main line has this many legal plies.
    pub fn plies(mut self, counts: impl RangeBounds<usize>) -> Result<Filter, FilterError> {
        self.plies.push(range::inclusive(counts)?);
        Ok(self)
    }

    /// The result is a win for this side.
    pub fn won_by(mut self, side: Side) -> Filter {
        self.outcome = Some(Finish::Won(side));
        self
    }

    /// The result is a draw.
    pub fn drawn(mut self) -> Filter {
        self.outcome = Some(Finish::Drawn);
        self
    }

    /// The result is neither a win nor a draw.
    pub fn undecided(mut self) -> Filter {
        self.outcome = Some(Finish::Open);
        self
    }

    /// The pieces and the side to move are those of a FEN.
    pub fn position(self, fen: &str) -> Result<Filter, FilterError> {
        self.with(Condition::Position(
            match fen.eq_ignore_ascii_case("start") {
                true => TreeRoot::Start,
                false => TreeRoot::Fen(fen.to_owned()),
            },
        ))
    }

    /// The position is the one that these moves reach from the start, by any order of moves.
    pub fn after(self, moves: &str) -> Result<Filter, FilterError> {
        self.with(Condition::Position(TreeRoot::After(moves.to_owned())))
    }

    /// These pieces stand and these squares are empty, as in `W27,K32:B19:E22,23`.
    pub fn pattern(self, pattern: &str) -> Result<Filter, FilterError> {
        self.with(Condition::Pattern(pattern.to_owned()))
    }

    /// Each side that is named has just these pieces, as in `W2M1K:B4+M`.
    pub fn material(self, material: &str) -> Result<Filter, FilterError> {
        self.with(Condition::Material(material.to_owned()))
    }

    /// This move led to the position. A `?` stands for any square, as in `46x?`.
    pub fn last_move(self, written: &str) -> Result<Filter, FilterError> {
        self.with(Condition::Move(written.to_owned()))
    }

    /// The move jumped this many pieces, before any bonus.
    pub fn jumps(self, counts: impl RangeBounds<usize>) -> Result<Filter, FilterError> {
        self.with(Condition::InAnyGame(MoveTest::Jumps(range::inclusive(
            counts,
        )?)))
    }

    /// The move made a king.
    pub fn crowns(mut self) -> Filter {
        self.conditions.push(Condition::InAnyGame(MoveTest::Crowns));
        self
    }

    /// The move had a bonus.
    pub fn bonus(mut self) -> Filter {
        self.conditions.push(Condition::InAnyGame(MoveTest::Bonus));
        self
    }

    /// The position and the move may also hold with the colours swapped and the board turned.
    pub fn either_side(mut self) -> Filter {
        self.is_for_either_side = true;
        self
    }

    /// Only within a run of this many plies at which the parts on the position hold.
    pub fn lasting(mut self, plies: usize) -> Filter {
        self.lasting = plies;
        self
    }

    /// Searches the variations too.
    pub fn with_variations(mut self) -> Filter {
        self.has_variations = true;
        self
    }

    fn with(mut self, condition: Condition) -> Result<Filter, FilterError> {
        self.conditions.push(condition);
        self.fitting()
    }

    /// The filter, if it fits a game that it lets through.
    fn fitting(self) -> Result<Filter, FilterError> {
        let games: Vec<Game> = self
            .variant
            .map_or_else(|| Game::all().collect(), |game| vec![game]);
        let other_rules = games.iter().flat_map(|game| game.other_readings());
        let readings: Vec<Game> = games.iter().copied().chain(other_rules).collect();
        let fit = |conditions| {
            readings
                .iter()
                .any(|&game| View::of(conditions, game).is_ok())
        };
        if fit(&self.conditions) {
            return Ok(self);
        }
        let Some(senseless) = self.conditions.chunks(1).find(|&one| !fit(one)) else {
            return Err(FilterError::NoCommonGame);
        };
        let fault = View::of(senseless, likeliest(&games, &senseless[0])).err();
        Err(fault.unwrap_or(FilterError::NoCommonGame))
    }
}

/// The game in whose terms a condition that fits none is explained: the first that gets furthest.
fn likeliest(games: &[Game], condition: &Condition) -> Game {
    let progress = |game: Game| match condition {
        Condition::Position(TreeRoot::Fen(fen)) => {
            usize::from(fen.contains('/') == game.start().fen().contains('/'))
        }
        Condition::Position(TreeRoot::After(moves)) => {
            let ends = moves.match_indices(' ').map(|(end, _)| end);
            let plays = |&end: &usize| TreeRoot::After(moves[..end].into()).position(game).is_ok();
            ends.take_while(plays).count()
        }
        Condition::Pattern(text) | Condition::Move(text) => {
            let has_letters = text.contains(|file: char| ('a'..='l').contains(&file));
            let squares = game.squares().count();
            if has_letters { squares } else { 0 }
        }
        Condition::Position(_) | Condition::Material(_) | Condition::InAnyGame(_) => 0,
    };
    let best = games.iter().rev().max_by_key(|&&game| progress(game));
    *best.expect("there is a game")
}
