//! Other rule options and other games, under which a faulty record would be legal as it stands.

use crate::check::{self, Header, Overrides, Verdict};
use crate::diagnostic::{Code, Suggestion, SuggestionKind};
use crate::games::{Game, OptionsIn, spell_rules};
use crate::syntax::ParsedRecord;

const MOST: usize = 3;

impl Suggestion {
    /// The other game or rule options that it proposes, for [`Record::set_game`](crate::Record::set_game).
    pub fn game(&self) -> Option<Game> {
        let (name, settings) = self.reading?;
        Some(Game::new(Game::named(name)?.rules, settings))
    }
}

pub(super) fn that_fit(record: ParsedRecord, verdict: &Verdict) -> Vec<Suggestion> {
    // A wrong result is far likelier than a game of antidraughts that nobody named.
    let blames_the_rules = |code| {
        !matches!(
            code,
            Code::Unclosed | Code::Limit | Code::WrongResult | Code::BadRule
        )
    };
    if !verdict
        .diagnostics
        .iter()
        .any(|fault| fault.is_error() && blames_the_rules(fault.code))
    {
        return Vec::new();
    }
    let suggestion = |other: Game| {
        let is_same_game = verdict.game.is_some_and(|game| game.name() == other.name());
        let mut message = format!("the whole record is legal {}", how(other, verdict.game));
        let winner = |game: Game| game.winner_by(verdict.ending.score?);
        if is_same_game
            && let Some(side) = winner(other)
            && verdict.game.and_then(winner) != Some(side)
        {
            message += &format!("; its result then says that {side} won");
        }
        Suggestion {
            kind: if is_same_game {
                SuggestionKind::Rule
            } else {
                SuggestionKind::Game
            },
            message,
            rest_legal: true,
            certain: false,
            edits: Vec::new(),
            reading: Some((other.name(), other.settings)),
        }
    };
    fitting_games(record, verdict.game)
        .map(suggestion)
        .collect()
}

/// Takes the other games out of `readings` if too few moves support them against the record's tag.
/// Returns them, to be listed after the repairs, unless there is only one move: some game allows it.
pub(super) fn take_far_fetched(
    readings: &mut Vec<Suggestion>,
    record: ParsedRecord,
    verdict: &Verdict,
) -> Vec<Suggestion> {
    const FEWEST_WITNESSES: usize = 3;
    let plies = record.turn_count();
    if verdict.assumed || verdict.start.is_none() || plies >= verdict.plies + FEWEST_WITNESSES {
        return Vec::new();
    }
    let is_other_game = |reading: &mut Suggestion| reading.kind == SuggestionKind::Game;
    let games = readings.extract_if(.., is_other_game).collect();
    if plies > 1 { games } else { Vec::new() }
}

/// The nearest other choice of `game`'s rule options that fits, and then a few other games.
pub(super) fn fitting_games(
    record: ParsedRecord<'_>,
    game: Option<Game>,
) -> impl Iterator<Item = Game> {
    let fits = |other: &Game| {
        check::probe(Header::of(record), *other, &Overrides::rules_of(*other)).wholly_legal
    };
    let other_rules = game.and_then(|game| game.other_readings().into_iter().find(fits));
    other_rules
        .into_iter()
        .chain(check::other_games(record, game).take(MOST))
}

/// How to have a record read as `other`, in words that follow "legal".
pub(super) fn how(other: Game, read_as: Option<Game>) -> String {
    let Some(game) = read_as.filter(|game| game.name() == other.name()) else {
        return format!(
            "as {}: `{}`, or `--game {}`",
            other.title(),
            other.tag_line(),
            other.name()
        );
    };
    let changed = spell_rules(other.rules_unlike(game));
    if other.options_in() == OptionsIn::NamingTag {
        return format!("under {changed}: `{}`", other.tag_line());
    }
    let is_chosen = |key| {
        other
            .chosen_rules()
            .chain(game.chosen_rules())
            .any(|rule| rule.0 == key)
    };
    let tag = spell_rules(other.every_rule().filter(|rule| is_chosen(rule.0)));
    format!("under {changed}: `[Rules \"{tag}\"]`")
}
