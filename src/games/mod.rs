//! The rules. Each game is a folder that implements the traits `Rules`, `Playable`, `Tactics` and
//! `Engine`.

mod arrangement;
pub(crate) mod bushi;
mod conventions;
pub(crate) mod draughts;
mod draw_rule;
mod engine;
mod game;
mod key;
mod legal;
mod naming;
mod per_game;
mod perft;
mod play;
mod playable;
mod position;
mod stood;

pub use arrangement::Arrangement;
pub use conventions::{Conventions, LostPieces, PieceLook, RuleQuestion};
pub use draw_rule::DrawRule;

pub use game::{Game, Notation, open_question};
pub use legal::{BonusError, bonuses_after, moves_without_bonus};
pub use perft::PerftError;
pub use play::{Play, PlayKind, Played, first_hops};
pub use playable::Counting;
pub use position::Position;

pub(crate) use crate::board::{Piece, PieceKind, Settings, Side, Square};
pub(crate) use conventions::{GAME_TAG, GAME_TYPE_TAG, OptionsIn, RULES_TAG, Terminator};
pub(crate) use draw_rule::DrawCount;
pub(crate) use engine::{
    Ambiguity, Dashes, Engine, History, Outline, Reading, RuleOption, Rules, Wrapped,
};
pub(crate) use game::{rules_tag, spell_rules};
pub(crate) use legal::ambiguous;
pub(crate) use naming::{GameTags, VARIANT_TAG, is_foreign_game};
pub(crate) use per_game::PerGame;
pub(crate) use play::Squares;
pub(crate) use playable::{MAN, Playable, Stake, Tactics};

/// Every game, in the order in which ties between guesses are settled.
fn catalogue() -> impl Iterator<Item = &'static dyn Rules> {
    let draughts = draughts::VARIANTS
        .iter()
        .map(|variant| variant as &dyn Rules);
    draughts.chain([&bushi::Bushi as &dyn Rules])
}

/// Lists each type of position once, so that hot loops are compiled for each and the rest of the
/// crate sees only [`Position`].
macro_rules! engines {
    ($d:tt $($name:ident($engine:ty as $stored:ty),)*) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum AnyEngine { $($name($stored),)* }

        $(impl From<$engine> for Position {
            #[inline]
            fn from(engine: $engine) -> Position {
                Position(AnyEngine::$name(engine.into()))
            }
        })*

        $(impl engine::Wrapped for $engine {
            fn from_position(position: Position) -> Option<Self> {
                match &position.0 {
                    AnyEngine::$name(engine) => Some(<$engine>::clone(engine)),
                    _ => None,
                }
            }
        })*

        /// Evaluates an expression with the engine inside a `&Position`.
        macro_rules! with_engine {
            ($d position:expr, $d binding:ident => $d body:expr) => {
                match &$d position.0 {
                    $($crate::games::AnyEngine::$name(stored) => {
                        let $d binding: &$engine = stored;
                        $d body
                    })*
                }
            };
        }
        pub(crate) use with_engine;
    };
}

// The large ones are boxed, so that a tree of draughts positions stays small.
engines! { $
    Draughts(crate::games::draughts::Draughts<u64> as draughts::Draughts<u64>),
    WideDraughts(crate::games::draughts::Draughts<u128> as Box<draughts::Draughts<u128>>),
    Bushi(crate::games::bushi::Position as Box<bushi::Position>),
}
