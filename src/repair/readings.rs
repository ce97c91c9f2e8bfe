//! Other rule options and other games, under which a faulty record would be legal as it stands.

use crate::diagnostic::{Code, Suggestion, SuggestionKind};
use crate::games::Game;
use crate::replay::{self, Header, Overrides, Verdict};
use crate::syntax::Parsed;

const MOST: usize = 3;

pub(super) fn that_fit(record: Parsed, verdict: &Verdict) -> Vec<Suggestion> {
    // A wrong result is far likelier than a game of antidraughts that nobody named.
    let blames_the_rules = |code| !matches!(code, Code::Unclosed | Code::Limit | Code::WrongResult | Code::BadRule);
    if !verdict.diagnostics.iter().any(|fault| fault.is_error() && blames_the_rules(fault.code)) {
        return Vec::new();
    }
    let suggestion = |kind, message| Suggestion { kind, message, rest_legal: true, certain: false, edits: Vec::new() };
    let mut suggestions = Vec::new();
    if let Some(game) = verdict.game {
        let fits = |other: &Game| {
            let rules = other.rules().map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
            replay::probe(Header::of(record), *other, &Overrides { game: None, rules }).wholly_legal
        };
        suggestions.extend(game.other_readings().into_iter().find(fits).map(|other| {
            let changed = other.rules_unlike(game).join(" ");
            let options: Vec<_> = other
                .rules()
                .filter(|rule| other.chosen_rules().chain(game.chosen_rules()).any(|(key, _)| key == rule.0))
                .collect();
            let tag = options.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" ");
            suggestion(SuggestionKind::Rule, format!("the whole record is legal under {changed}: `[Rules \"{tag}\"]`"))
        }));
    }
    suggestions.extend(replay::other_games(record, verdict.game).take(MOST).map(|other| {
        let (title, tag, name) = (other.title(), other.tag_line(), other.name());
        suggestion(SuggestionKind::Game, format!("the whole record is legal as {title}: `{tag}`, or `--game {name}`"))
    }));
    suggestions
}
