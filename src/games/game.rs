//! A game together with its rule options.

use super::{
    Conventions, OptionsIn, Position, RULES_TAG, RuleOption, RuleQuestion, Rules, Settings, Side,
    Square, catalogue,
};
use crate::board::ParseNameError;
use crate::diagnostic::words::{list, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Score, SquareName};
use std::fmt;
use std::str::FromStr;

/// The key of the rule option that says only how squares are written.
const NOTATION_OPTION: &str = "notation";

/// How squares are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// By number, such as `32`.
    Numeric,
    /// By file and rank, such as `c3`.
    Algebraic,
}

impl Notation {
    pub(crate) fn of(name: SquareName) -> Notation {
        if name.is_numeric() {
            Notation::Numeric
        } else {
            Notation::Algebraic
        }
    }
}

/// A game, such as Bushi or Russian draughts, under one choice of its rule options.
#[derive(Clone, Copy)]
pub struct Game {
    pub(crate) rules: &'static dyn Rules,
    pub(crate) settings: Settings,
    /// A bit for each option that [`Game::with_rule`] has set, even to its default.
    stated: u8,
}

impl Game {
    #[inline]
    pub(crate) fn new(rules: &'static dyn Rules, settings: Settings) -> Game {
        Game::usual(rules).under(settings)
    }

    /// A game of the catalogue under its default rules.
    #[inline]
    fn usual(rules: &'static dyn Rules) -> Game {
        Game {
            rules,
            settings: Settings::default(),
            stated: 0,
        }
    }

    #[inline]
    fn under(self, settings: Settings) -> Game {
        Game {
            rules: self.rules.board_under(settings).unwrap_or(self.rules),
            settings,
            ..self
        }
    }

    /// Every game, under its default rules.
    pub fn all() -> impl Iterator<Item = Game> {
        catalogue().map(Game::usual)
    }

    /// The game with a name such as `bushi` or `international`, in any letter case.
    pub fn named(name: &str) -> Option<Game> {
        Game::all().find(|game| game.name().eq_ignore_ascii_case(name.trim()))
    }

    /// The game that a tag names.
    #[inline]
    pub(crate) fn tagged(name: &str, value: &str) -> Option<Game> {
        let mut games = Game::all().filter(|game| game.rules.tag_name().eq_ignore_ascii_case(name));
        games.find_map(|game| Some(game.under(game.rules.read_tag(value)?)))
    }

    /// The name that [`Game::named`] takes.
    pub fn name(self) -> &'static str {
        self.rules.name()
    }

    /// The name in a sentence, such as `Russian draughts`.
    pub fn title(self) -> &'static str {
        self.rules.title()
    }

    /// The game with one rule option changed, such as `repeat-jump` to `free`.
    pub fn with_rule(mut self, key: &str, value: &str) -> Result<Game, Box<Diagnostic>> {
        let refuse = |message: String| Box::new(Diagnostic::unplaced(Code::BadRule, message));
        let options = self.rules.options();
        let Some(index) = options
            .iter()
            .position(|option| option.key.eq_ignore_ascii_case(key))
        else {
            let keys = list(options.iter().map(|option| quoted(option.key)), "and");
            return Err(refuse(format!(
                "{} has no rule option {}; it has {keys}",
                self.title(),
                quoted(key)
            )));
        };
        let RuleOption { key, values, .. } = options[index];
        let Some(choice) = values
            .iter()
            .position(|known| known.eq_ignore_ascii_case(value))
        else {
            let values = list(values.iter().map(|value| quoted(value)), "or");
            return Err(refuse(format!(
                "`{key}` can't be {}; it is {values}",
                quoted(value)
            )));
        };
        self.settings[index] = choice as u8;
        self.stated |= 1 << index;
        Ok(self.under(self.settings))
    }

    /// Each rule option and its value. Pool's `rank-1` and Bushi's `first` are among them only if
    /// they are not at their defaults.
    pub fn rules(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let options = self.rules.options().iter().zip(self.settings);
        self.every_rule()
            .zip(options)
            .filter(|(_, (option, choice))| !option.is_rare || *choice != 0)
            .map(|(rule, _)| rule)
    }

    pub(crate) fn every_rule(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let options = self.rules.options().iter().zip(self.settings);
        options.map(|(option, choice)| (option.key, option.values[choice as usize]))
    }

    /// The options that are not at their defaults.
    pub(crate) fn chosen_rules(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.every_rule()
            .zip(self.settings)
            .filter(|&(_, choice)| choice != 0)
            .map(|(rule, _)| rule)
    }

    /// The game with its usual notation, and its other options as they are.
    pub(crate) fn in_usual_notation(mut self) -> Game {
        let mut options = self.rules.options().iter();
        if let Some(index) = options.position(|option| option.key == NOTATION_OPTION) {
            self.settings[index] = 0;
        }
        self
    }

    /// The options that were asked for: those that are not at their defaults, or were set to them.
    pub(crate) fn stated_rules(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let is_stated =
            move |index: usize| self.settings[index] != 0 || self.stated & 1 << index != 0;
        self.every_rule()
            .enumerate()
            .filter(move |&(index, _)| is_stated(index))
            .map(|(_, rule)| rule)
    }

    /// Whether the game has a rule option of this name.
    pub fn has_rule(self, key: &str) -> bool {
        self.rules
            .options()
            .iter()
            .any(|option| option.key.eq_ignore_ascii_case(key))
    }

    /// The game under the options in a `Rules` tag.
    pub(crate) fn with_rules_tag(self, tag: &str) -> Result<Game, Box<Diagnostic>> {
        let plain: String = tag.chars().map(crate::syntax::chars::plain).collect();
        let joined = plain
            .split('=')
            .map(str::trim)
            .collect::<Vec<_>>()
            .join("=");
        let mut items = joined
            .split([' ', '\t', ',', ';'])
            .filter(|item| !item.is_empty());
        items.try_fold(self, |game, item| {
            let (key, value) = item.split_once('=').unwrap_or((item, ""));
            game.with_rule(key, value)
        })
    }

    /// The value of a `Rules` tag that gives every option.
    pub(crate) fn rules_tag(self) -> String {
        spell_rules(self.rules())
    }

    /// The game under every other choice of its options, those that differ least first. Its
    /// notation stays, since either is read.
    pub(crate) fn other_readings(self) -> Vec<Game> {
        let mut readings = vec![self];
        let options = self.rules.options().iter().enumerate();
        for (index, option) in options.filter(|(_, option)| option.key != NOTATION_OPTION) {
            for mut reading in readings.clone() {
                for choice in
                    (0..option.values.len() as u8).filter(|&choice| choice != self.settings[index])
                {
                    reading.settings[index] = choice;
                    readings.push(reading.under(reading.settings));
                }
            }
        }
        readings.remove(0);
        readings.sort_by_key(|reading| reading.rules_unlike(self).count());
        readings
    }

    /// The options in which this game differs from `other`.
    pub(crate) fn rules_unlike(
        self,
        other: Game,
    ) -> impl Iterator<Item = (&'static str, &'static str)> {
        let pairs = self.every_rule().zip(other.every_rule());
        pairs.filter_map(|(ours, theirs)| (ours != theirs).then_some(ours))
    }

    /// The position in which a game starts.
    pub fn start(self) -> Position {
        self.rules.start(self.settings)
    }

    /// The position that a FEN describes.
    pub fn position(self, fen: &str) -> Result<Position, Box<Diagnostic>> {
        self.read_fen(fen).map(|(position, _)| position)
    }

    pub(crate) fn read_fen(
        self,
        fen: &str,
    ) -> Result<(Position, Vec<Diagnostic>), Box<Diagnostic>> {
        let plain: String = fen.chars().map(crate::syntax::chars::plain).collect();
        self.rules
            .read_fen(self.settings, &plain)
            .map_err(|reason| {
                Box::new(Diagnostic::unplaced(
                    Code::BadFen,
                    format!("this is no position of {}: {reason}", self.title()),
                ))
            })
    }

    /// A FEN as a writer spells it, with all that it says. `None` if it is no position.
    pub(crate) fn tidy_fen(self, fen: &str, notation: Notation) -> Option<String> {
        let plain: String = fen
            .trim()
            .chars()
            .map(crate::syntax::chars::plain)
            .collect();
        let with_side = crate::syntax::fen_dialect::with_side(&plain, Side::White);
        let position = self.position(with_side.as_ref().unwrap_or(&plain)).ok()?;
        Some(self.rules.tidy_fen(&plain, &position, notation))
    }

    /// Whether only the dark squares are used.
    pub(crate) fn plays_on_one_colour(self) -> bool {
        self.name_of(Square::new(2, 2)).is_none() || self.name_of(Square::new(2, 3)).is_none()
    }

    /// Who moves first. The first figure of a result is this player's.
    pub fn first_mover(self) -> Side {
        self.rules.first_mover(self.settings)
    }

    /// The game in which the other side moves first.
    pub fn with_other_starter(self) -> Game {
        self.with_rule("first", self.first_mover().opponent().name())
            .unwrap_or(self)
    }

    /// The number of files and of ranks.
    pub fn size(self) -> (u8, u8) {
        self.rules.size()
    }

    /// The playing square with a name such as `32` or `c3`.
    pub fn square(self, name: &str) -> Option<Square> {
        self.rules.square(SquareName::parse(name.trim())?)
    }

    /// A square's name in this game's records. `None` if no piece can stand there.
    pub fn square_name(self, square: Square) -> Option<String> {
        self.name_of(square).map(|name| name.to_string())
    }

    pub(crate) fn name_of(self, square: Square) -> Option<SquareName> {
        self.rules.name_of(square, self.notation())
    }

    /// The playing squares, by file and then rank.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        let (files, ranks) = self.size();
        let all =
            (0..files).flat_map(move |file| (0..ranks).map(move |rank| Square::new(file, rank)));
        all.filter(move |&square| self.name_of(square).is_some())
    }

    /// How this game's records name squares.
    pub fn notation(self) -> Notation {
        self.rules.notation(self.settings)
    }

    /// A result as this game's records spell it.
    ///
    /// ```
    /// use kifu::{Game, Score, Side};
    ///
    /// let (bushi, international): (Game, Game) = ("bushi".parse()?, "international".parse()?);
    /// let score: Score = "1-0".parse()?;
    /// assert_eq!(bushi.winner_by(score), Some(Side::Black));
    /// assert_eq!(international.spell_score(score), "2-0");
    /// # Ok::<(), kifu::ParseNameError>(())
    /// ```
    pub fn spell_score(self, score: Score) -> &'static str {
        score.spell(self.rules.scores_two_points())
    }

    /// Who has won a game with this result.
    pub fn winner_by(self, score: Score) -> Option<Side> {
        match score {
            Score::FirstWins => Some(self.first_mover()),
            Score::SecondWins => Some(self.first_mover().opponent()),
            _ => None,
        }
    }

    /// The result of a game that `winner` has won.
    pub fn score_for(self, winner: Side) -> Score {
        if winner == self.first_mover() {
            Score::FirstWins
        } else {
            Score::SecondWins
        }
    }

    /// The tag that names the game, as it stands in a record.
    pub(crate) fn tag_line(self) -> String {
        format!(
            "[{} \"{}\"]",
            self.rules.tag_name(),
            self.rules.write_tag(self.settings)
        )
    }
}

/// Rule options as a `Rules` tag has them: `key=value key=value`.
pub(crate) fn spell_rules<'a>(rules: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let items = rules.map(|(key, value)| format!("{key}={value}"));
    items.collect::<Vec<_>>().join(" ")
}

/// What players must agree on before a game, unless [`Game::with_rule`] has settled it.
pub fn open_question(game: Game) -> Option<&'static RuleQuestion> {
    let question = Conventions::of(game).question.as_ref()?;
    let is_settled = game.stated_rules().any(|(key, _)| key == question.key);
    (!is_settled).then_some(question)
}

/// The name and value of a `Rules` tag that gives every option, if `game` has such a tag.
pub fn rules_tag(game: Game) -> Option<(&'static str, String)> {
    (game.options_in() == OptionsIn::RulesTag).then(|| (RULES_TAG, game.rules_tag()))
}

impl FromStr for Game {
    type Err = ParseNameError;

    /// Like [`Game::named`].
    fn from_str(name: &str) -> Result<Game, ParseNameError> {
        Game::named(name).ok_or_else(|| ParseNameError::new(name, "game"))
    }
}

crate::diagnostic::words::display_by_name!(Game);

impl FromStr for Score {
    type Err = ParseNameError;

    /// Reads a result on either scale, such as `1-0`, `2-0`, `1/2-1/2` or `*`.
    fn from_str(text: &str) -> Result<Score, ParseNameError> {
        Score::parse(text).ok_or_else(|| ParseNameError::new(text, "result"))
    }
}

/// The result where a win is one point. [`Game::spell_score`] uses a game's own scale.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.spell(false))
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        self.name() == other.name() && self.settings == other.settings
    }
}

impl Eq for Game {}

impl std::hash::Hash for Game {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.name(), self.settings).hash(state);
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())?;
        for (key, value) in self.chosen_rules() {
            write!(f, " {key}={value}")?;
        }
        Ok(())
    }
}
