//! The flags of `kifu find` that say what to look for.

use crate::common::game_parser;
use crate::{Common, Outcome};
use clap::{ArgGroup, Args, ValueEnum};
use kifu::query::parse_counts;
use kifu::{Filter, FilterError, Game, Side, TagRole};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

const OF_RECORD: &str = "Filters on the record";
const OF_PLY: &str = "Filters on the position and the move, which must hold at one ply";

#[derive(Args)]
#[command(group(ArgGroup::new("of_board").multiple(true)
    .args(["position", "after", "pattern", "material"])))]
#[command(group(ArgGroup::new("of_ply").multiple(true)
    .args(["position", "after", "pattern", "material", "last_move", "jumps", "crowns", "bonus"])))]
pub(crate) struct Filters {
    /// Records of this game
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true, value_parser = game_parser(), help_heading = OF_RECORD)]
    variant: Option<Game>,
    /// Each word begins a word of one player's name, whatever the case and accents
    #[arg(long, value_name = "WORDS", help_heading = OF_RECORD)]
    player: Vec<String>,
    /// The same for Black's name
    #[arg(long, value_name = "WORDS", help_heading = OF_RECORD)]
    black: Vec<String>,
    /// The same for White's name
    #[arg(long, value_name = "WORDS", help_heading = OF_RECORD)]
    white: Vec<String>,
    /// The same for the event
    #[arg(long, value_name = "WORDS", help_heading = OF_RECORD)]
    event: Vec<String>,
    /// The same for any tag, such as Site=paris; or a range of numbers, such as WhiteElo=2000..
    #[arg(long, value_name = "NAME=WORDS", value_parser = parse_tag, help_heading = OF_RECORD)]
    tag: Vec<(String, String)>,
    /// The same for one comment
    #[arg(long, value_name = "WORDS", help_heading = OF_RECORD)]
    comment: Vec<String>,
    /// Played in this period, such as 1950..1959 or 1950-06..
    #[arg(long, value_name = "A..B", help_heading = OF_RECORD)]
    date: Option<String>,
    /// With this many plies, such as 20..40, ..40 or 20
    #[arg(long, value_name = "A..B", value_parser = parse_counts, help_heading = OF_RECORD)]
    plies: Option<RangeInclusive<usize>>,
    /// With this result; `none` is neither a win nor a draw
    #[arg(long, value_enum, ignore_case = true, help_heading = OF_RECORD)]
    winner: Option<Winner>,
    /// This position and side to move
    #[arg(long, value_name = "FEN", help_heading = OF_PLY)]
    position: Option<String>,
    /// The position after these moves from the start, by any order of moves
    #[arg(long, value_name = "MOVES", conflicts_with = "position", help_heading = OF_PLY)]
    after: Option<String>,
    /// These pieces and these empty squares, such as W27,K32:B19:E22,23 or BGe5,d6
    #[arg(long, help_heading = OF_PLY)]
    pattern: Vec<String>,
    /// Just these pieces for each side that is named, such as W3K:B2K or W2M1K:B4+M
    #[arg(long, value_name = "COUNTS", help_heading = OF_PLY)]
    material: Vec<String>,
    /// The move that led here, with ? for any square, such as 46x?
    #[arg(long = "move", value_name = "MOVE", help_heading = OF_PLY)]
    last_move: Option<String>,
    /// The move jumped this many pieces
    #[arg(long, value_name = "A..B", value_parser = parse_counts, help_heading = OF_PLY)]
    jumps: Option<RangeInclusive<usize>>,
    /// The move made a king
    #[arg(long, help_heading = OF_PLY)]
    crowns: bool,
    /// The move had a bonus
    #[arg(long, help_heading = OF_PLY)]
    bonus: bool,
    /// Also with the colours swapped and the board turned
    #[arg(long, requires = "of_ply", help_heading = OF_PLY)]
    either_side: bool,
    /// Only where the filters on the position hold for N plies on end
    #[arg(long, value_name = "N", requires = "of_board", value_parser = parse_lasting, help_heading = OF_PLY)]
    lasting: Option<NonZeroUsize>,
    /// Search the variations too
    #[arg(long)]
    variations: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Winner {
    Black,
    White,
    Draw,
    None,
}

fn parse_tag(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=') {
        Some((name, words)) if !name.trim().is_empty() => Ok((name.trim().into(), words.into())),
        _ => Err("write it as NAME=WORDS, such as `Site=paris`"),
    }
}

fn parse_lasting(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .or(Err("write a number of plies from 1 up, such as `6`"))
}

type AddText = fn(Filter, &str) -> Result<Filter, FilterError>;

impl Filters {
    pub fn filter(&self, common: &Common) -> Outcome<Filter> {
        let read_as = common.game.map(|game| common.ruled(game)).transpose()?;
        self.for_game(read_as)
            .map_err(|error| error.to_string().into())
    }

    /// `read_as` is the game that every record is read as.
    fn for_game(&self, read_as: Option<Game>) -> Result<Filter, FilterError> {
        let mut filter = Filter::new();
        if let Some(game) = self.variant.or(read_as) {
            filter = filter.variant(game)?;
        }
        let texts: [(&[String], AddText); 11] = [
            (&self.player, Filter::player),
            (&self.black, |filter, words| {
                filter.tag_for(TagRole::Black, words)
            }),
            (&self.white, |filter, words| {
                filter.tag_for(TagRole::White, words)
            }),
            (&self.event, |filter, words| {
                filter.tag_for(TagRole::Event, words)
            }),
            (&self.comment, Filter::comment),
            (self.date.as_slice(), Filter::date),
            (self.position.as_slice(), Filter::position),
            (self.after.as_slice(), Filter::after),
            (&self.pattern, Filter::pattern),
            (&self.material, Filter::material),
            (self.last_move.as_slice(), Filter::last_move),
        ];
        for (values, add) in texts {
            for value in values {
                filter = add(filter, value)?;
            }
        }
        for (name, words) in &self.tag {
            filter = filter.tag(name, words)?;
        }
        if let Some(counts) = self.plies.clone() {
            filter = filter.plies(counts)?;
        }
        if let Some(counts) = self.jumps.clone() {
            filter = filter.jumps(counts)?;
        }
        if self.crowns {
            filter = filter.crowns();
        }
        if self.bonus {
            filter = filter.bonus();
        }
        if self.either_side {
            filter = filter.either_side();
        }
        if self.variations {
            filter = filter.with_variations();
        }
        if let Some(plies) = self.lasting {
            filter = filter.lasting(plies.get());
        }
        Ok(match self.winner {
            Some(Winner::Black) => filter.won_by(Side::Black),
            Some(Winner::White) => filter.won_by(Side::White),
            Some(Winner::Draw) => filter.drawn(),
            Some(Winner::None) => filter.undecided(),
            None => filter,
        })
    }
}
