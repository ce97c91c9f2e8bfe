//! What a record's tags say about its game, rules and start.

use super::probe;
use crate::diagnostic::words::{list, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::games::{
    GAME_TAG, GAME_TYPE_TAG, Game, GameTags, OptionsIn, Position, RULES_TAG, Settings, VARIANT_TAG,
    is_foreign_game,
};
use crate::syntax::{ParsedRecord, Score, TagEvent, fen_dialect};

/// The game and the rule options that the user chose. They overrule the tags.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub game: Option<Game>,
    /// Each applies to the games that have an option of its name.
    pub rules: Vec<(String, String)>,
}

impl Overrides {
    /// Imposes all the rule options of `game`, but not the game itself.
    pub fn rules_of(game: Game) -> Overrides {
        let rules = game
            .every_rule()
            .map(|(key, value)| (key.into(), value.into()));
        Overrides {
            game: None,
            rules: rules.collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.game.is_none() && self.rules.is_empty()
    }
}

pub enum Declared {
    Game(Game),
    Unknown(Box<Diagnostic>),
    Nothing,
}

/// The first of each tag that bears on the play.
#[derive(Clone, Copy)]
pub struct Header<'a> {
    pub record: ParsedRecord<'a>,
    pub game: Option<&'a TagEvent>,
    pub game_type: Option<&'a TagEvent>,
    variant: Option<&'a TagEvent>,
    pub rules: Option<&'a TagEvent>,
    pub fen: Option<&'a TagEvent>,
    pub result: Option<&'a TagEvent>,
    has_repeats: bool,
    /// How many tag names have five letters and start with `w` or `b`. It is a cheap gate before
    /// the search for players who are named twice, which takes four such tags.
    player_lookalikes: usize,
}

impl<'a> Header<'a> {
    #[inline]
    pub fn of(record: ParsedRecord<'a>) -> Header<'a> {
        let mut header = Header {
            record,
            game: None,
            game_type: None,
            variant: None,
            rules: None,
            fen: None,
            result: None,
            has_repeats: false,
            player_lookalikes: 0,
        };
        for tag in record.tags {
            let name = &record.text.as_bytes()[tag.name.range()];
            let slot = match (name.first().map_or(0, |letter| letter | 0x20), name.len()) {
                (b'f', 3) if name.eq_ignore_ascii_case(b"FEN") => &mut header.fen,
                (b'g', 4) if name.eq_ignore_ascii_case(GAME_TAG.as_bytes()) => &mut header.game,
                (b'g', 8) if name.eq_ignore_ascii_case(GAME_TYPE_TAG.as_bytes()) => {
                    &mut header.game_type
                }
                (b'r', 5) if name.eq_ignore_ascii_case(RULES_TAG.as_bytes()) => &mut header.rules,
                (b'r', 6) if name.eq_ignore_ascii_case(b"Result") => &mut header.result,
                (b'v', 7) if name.eq_ignore_ascii_case(VARIANT_TAG.as_bytes()) => {
                    &mut header.variant
                }
                (b'w' | b'b', 5) => {
                    header.player_lookalikes += 1;
                    continue;
                }
                _ => continue,
            };
            header.has_repeats |= slot.is_some();
            slot.get_or_insert(tag);
        }
        if header.result.is_none() {
            header.result = record.tags.iter().find(|tag| {
                Score::in_translated_tag(tag.name.of(record.text), tag.value.of(record.text))
                    .is_some()
            });
        }
        header
    }

    /// A tag's value, unless it is blank or a question mark, as programs write for "unknown".
    fn known(&self, tag: Option<&'a TagEvent>) -> Option<(&'a TagEvent, &'a str)> {
        let value = tag?.value.of(self.record.text).trim();
        (!matches!(value, "" | "?")).then_some((tag?, value))
    }

    #[inline]
    pub fn declared(&self, overrides: &Overrides) -> Declared {
        if let Some(game) = overrides.game {
            // The tag's own settings, such as who starts, still hold for the same game.
            let tagged = self.tagged().filter(|tagged| tagged.name() == game.name());
            return Declared::Game(tagged.unwrap_or(game));
        }
        match (self.tagged(), self.known(self.game_type)) {
            (Some(game), _) => Declared::Game(game),
            (None, Some((tag, value))) => Declared::Unknown(unknown_game(tag, value)),
            (None, None) => match self
                .names_in_words()
                .find(|(_, name)| is_foreign_game(name))
            {
                Some((tag, name)) => Declared::Unknown(foreign_game(tag, name)),
                None => Declared::Nothing,
            },
        }
    }

    #[inline]
    fn names_in_words(&self) -> impl Iterator<Item = (&'a TagEvent, &'a str)> {
        self.known(self.game)
            .into_iter()
            .chain(self.known(self.variant))
    }

    /// For a record whose game is assumed, a note on a word that may have been meant to name it.
    #[inline]
    pub fn unknown_name(&self) -> Option<String> {
        let (_, name) = self
            .names_in_words()
            .find(|(_, name)| name.chars().all(char::is_alphabetic))?;
        Some(format!(
            "{} is not the name of a game that kifu knows",
            quoted(name)
        ))
    }

    #[inline]
    pub fn tagged(&self) -> Option<Game> {
        let value = |tag| self.known(tag).map(|(_, value)| value);
        let tags = GameTags {
            game: value(self.game),
            game_type: value(self.game_type),
            variant: value(self.variant),
        };
        match tags.game() {
            Some(game) if game.settings == Settings::default() => Some(game),
            Some(game) => Some(self.with_true_starter(game)),
            None => tags.usual_game().filter(|&game| self.may_be(game)),
        }
    }

    /// Other sites have other usual games, so the record must start like this one.
    #[cold]
    fn may_be(&self, game: Game) -> bool {
        let tried = probe(*self, game, &Overrides::default());
        tried.legal || tried.plies > 0
    }

    /// By PDN 3.0 the colour in a long `GameType` says only how the starter's pieces look, while
    /// `first=` writes it for a game that the other side starts. The moves tell which is meant.
    #[cold]
    fn with_true_starter(&self, stated: Game) -> Game {
        let Some(usual) = stated.with_usual_starter() else {
            return stated;
        };
        let plies = |game| probe(*self, game, &Overrides::default()).plies;
        if self.known(self.fen).is_none() && plies(usual) > 0 && plies(usual) > plies(stated) {
            usual
        } else {
            stated
        }
    }

    /// `game` under the options that the record and the user choose.
    #[inline]
    pub fn with_rules(
        &self,
        mut game: Game,
        overrides: &Overrides,
    ) -> Result<Game, Box<Diagnostic>> {
        if let Some((tag, value)) = self.known(self.rules)
            && game.options_in() == OptionsIn::RulesTag
        {
            game = game
                .with_rules_tag(value)
                .map_err(|fault| fault.at(tag.value))?;
        }
        let mut chosen = overrides.rules.iter().filter(|(key, _)| game.has_rule(key));
        chosen.try_fold(game, |game, (key, value)| game.with_rule(key, value))
    }

    /// The position before the first move.
    #[inline]
    pub fn start(&self, game: Game, diagnostics: &mut Vec<Diagnostic>) -> Option<Position> {
        let Some((tag, fen)) = self.known(self.fen) else {
            return Some(game.start());
        };
        let read = match fen_dialect::with_side(fen, game.first_mover()) {
            Some(_) => self.guess_side(game, fen),
            None => game.read_fen(fen),
        };
        match read {
            Ok((position, warnings)) => {
                diagnostics.extend(warnings.into_iter().map(|warning| warning.at(tag.value)));
                Some(position)
            }
            Err(fault) => {
                diagnostics.push(fault.at(tag.value));
                None
            }
        }
    }

    /// The position before the first move if the record is tried as `game`, with no word on faults.
    pub fn start_as(&self, game: Game, overrides: &Overrides) -> Option<Position> {
        self.start(self.with_rules(game, overrides).ok()?, &mut Vec::new())
    }

    /// Where a FEN doesn't know whose turn it is, the first move does.
    fn guess_side(
        &self,
        game: Game,
        fen: &str,
    ) -> Result<(Position, Vec<Diagnostic>), Box<Diagnostic>> {
        let with_side =
            |side| game.read_fen(&fen_dialect::with_side(fen, side).unwrap_or_default());
        let (position, _) = with_side(game.first_mover())?;
        let first_square = self
            .record
            .first_square()
            .and_then(|name| game.rules.square(name));
        let side = first_square
            .and_then(|square| position.piece_at(square))
            .map_or(game.first_mover(), |piece| piece.side);
        let (position, mut warnings) = with_side(side)?;
        warnings.push(Diagnostic::unplaced(
            Code::AssumedSide,
            format!("the position doesn't say whose turn it is; read as {side}'s"),
        ));
        Ok((position, warnings))
    }

    /// Where both players are named twice, the first tag of one who is named differently. Partners
    /// in a consultation game may repeat one of the tags.
    #[cold]
    fn first_of_two_pairs(&self) -> Option<&'a TagEvent> {
        let text = self.record.text;
        let first_two = |name: &str| {
            let mut named = self
                .record
                .tags
                .iter()
                .filter(|tag| tag.name.of(text).eq_ignore_ascii_case(name));
            named.next().zip(named.next())
        };
        let mut pairs = [first_two("White")?, first_two("Black")?].into_iter();
        pairs
            .find(|(first, second)| first.value.of(text) != second.value.of(text))
            .map(|(first, _)| first)
    }

    /// Two records that lack a terminator between them run together like this.
    #[inline]
    pub fn report_repeats(&self, diagnostics: &mut Vec<Diagnostic>) {
        let text = self.record.text;
        if self.has_repeats {
            for first in [self.game_type, self.rules, self.fen, self.result]
                .into_iter()
                .flatten()
            {
                self.report_repeat(first, diagnostics);
            }
        }
        if self.player_lookalikes >= 4
            && let Some(first) = self.first_of_two_pairs()
        {
            self.report_repeat(first, diagnostics);
        }
        if let (Some(game), Some((game_type, _))) = (self.game, self.known(self.game_type))
            && Game::tagged(GAME_TAG, game.value.of(text)).is_some()
        {
            let warning = Diagnostic::new(
                Code::TagDiffers,
                game_type.span,
                "this tag is overruled by the `Game` tag",
            );
            diagnostics.push(warning.with_related(game.span, "the tag that counts"));
        }
        if let Some((variant, name)) = self.known(self.variant)
            && let Some(named) = Game::in_words(name)
            && let Some(game) = self.tagged()
            && game.name() != named.name()
        {
            let message = format!("this tag is overruled by one that names {}", game.title());
            diagnostics.push(Diagnostic::new(Code::TagDiffers, variant.span, message));
        }
    }

    #[cold]
    fn report_repeat(&self, first: &TagEvent, diagnostics: &mut Vec<Diagnostic>) {
        let text = self.record.text;
        let name = first.name.of(text);
        let differs = |tag: &&TagEvent| {
            tag.name.of(text).eq_ignore_ascii_case(name)
                && tag.value.of(text) != first.value.of(text)
        };
        if let Some(later) = self.record.tags.iter().find(differs) {
            let message = format!(
                "this `{name}` tag differs from an earlier one, which is the one that counts"
            );
            let warning = Diagnostic::new(Code::TagDiffers, later.span, message);
            let note = "if these are two records, the first needs a `*` after its tags";
            diagnostics.push(
                warning
                    .with_related(first.span, "the earlier tag")
                    .with_note(note),
            );
        }
    }
}

fn unknown_game(tag: &TagEvent, value: &str) -> Box<Diagnostic> {
    let types = Game::all().filter(|game| game.rules.tag_name() == GAME_TYPE_TAG);
    let examples = list(
        types.take(3).map(|game| {
            format!(
                "{} is {}",
                game.rules.write_tag(game.settings),
                game.title()
            )
        }),
        "and",
    );
    let fault = Diagnostic::new(
        Code::UnknownGame,
        tag.value,
        format!("kifu knows no game of type {}", quoted(value)),
    );
    fault
        .with_note(format!("{examples}; `kifu explain unknown-game` has more"))
        .into()
}

fn foreign_game(tag: &TagEvent, name: &str) -> Box<Diagnostic> {
    let message = format!("kifu doesn't know the rules of {}", quoted(name));
    Diagnostic::new(Code::UnknownGame, tag.value, message)
        .with_note("if that is only a title, a `GameType` tag or `--game` names the game")
        .into()
}
