//! Results, on either scale and in their common spellings.

use super::grammar::result::result;
use super::grammar::whole;

/// How a game ended. The first figure of a result belongs to the player who moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// `1-0` or `2-0`.
    FirstWins,
    /// `0-1` or `0-2`.
    SecondWins,
    /// `1/2-1/2` or `1-1`.
    Draw,
    /// `0-0`.
    DoubleForfeit,
    /// `*`.
    Unfinished,
}

impl Score {
    /// The result in a tag, or anywhere else that it stands alone.
    pub(crate) fn parse(text: &str) -> Option<Score> {
        match text.trim() {
            "1/2" | "½" | "=" => Some(Score::Draw),
            text => whole(result, text.as_bytes()).map(|result| result.score),
        }
    }

    /// The result in a tag such as `Risultato`. Words, or a `*`, leave it to the terminator.
    #[inline]
    pub(crate) fn in_translated_tag(name: &str, value: &str) -> Option<Score> {
        super::TagRole::Result.rank(name)?;
        Score::parse(value).filter(|&score| score != Score::Unfinished)
    }

    /// The usual spelling, where a win is worth two points or one.
    pub(crate) fn spell(self, two_points: bool) -> &'static str {
        match (self, two_points) {
            (Score::FirstWins, true) => "2-0",
            (Score::FirstWins, false) => "1-0",
            (Score::SecondWins, true) => "0-2",
            (Score::SecondWins, false) => "0-1",
            (Score::Draw, true) => "1-1",
            (Score::Draw, false) => "1/2-1/2",
            (Score::DoubleForfeit, _) => "0-0",
            (Score::Unfinished, _) => "*",
        }
    }
}
