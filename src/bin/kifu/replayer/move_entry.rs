//! Entering a move, by typing it or by picking its squares. Picking only fills in the text.

use super::field::Field;
use kifu::games::{Played, moves_without_bonus};
use kifu::record::Placing;
use kifu::{Counting, Diagnostic, Game, Play, PlayKind, Position, Square};

pub(super) struct MoveEntry {
    pub position: Position,
    pub placing: Placing,
    /// It takes the place of a move, or goes in before one.
    pub is_correction: bool,
    pub field: Field,
    /// The key that was the first letter of the text, if the move was typed straight in.
    pub first_key: Option<char>,
    /// The text that was last refused as illegal.
    pub refused: Option<String>,
    /// The square that the arrow keys point at.
    pub pointer: Option<Square>,
    /// The piece that has been picked up.
    picked: Option<Square>,
    /// The moves that Tab goes through, and the one that is next.
    offers: Option<(Vec<String>, usize)>,
}

/// A move that could be meant, as a whole turn.
pub(super) struct Candidate {
    pub text: String,
    /// Its last leg: the bonus, once that is being entered.
    leg: Play,
}

pub(super) enum Progress {
    Going,
    /// The entry goes on, with this to be said.
    Refused(String),
    /// The text is no legal move, for this reason.
    Illegal(String),
    Done(Box<Played>),
}

/// A move without its marks, so that `2819` finds `28x19`.
fn letters(text: &str) -> String {
    text.to_lowercase().replace(['-', ':', 'x', ' '], "")
}

/// The square so many files and ranks away, or the last before the board's edge.
pub(super) fn stepped(game: Game, from: Square, files: i8, ranks: i8) -> Square {
    let (width, height) = game.size();
    Square::new(
        from.file().saturating_add_signed(files).min(width - 1),
        from.rank().saturating_add_signed(ranks).min(height - 1),
    )
}

impl MoveEntry {
    pub fn new(position: Position, placing: Placing) -> MoveEntry {
        MoveEntry {
            position,
            placing,
            is_correction: placing != Placing::Next,
            first_key: None,
            refused: None,
            field: Field::default(),
            pointer: None,
            picked: None,
            offers: None,
        }
    }

    /// The move that has earned a bonus, once the bonus is being entered.
    pub fn earner(&self) -> Option<Played> {
        let (main, _) = self.field.text.split_once('+')?;
        self.read(main).ok()
    }

    fn read(&self, text: &str) -> Result<Played, Box<Diagnostic>> {
        let play = self.position.read_play(text)?;
        let position = self.position.after(&play)?;
        Ok(Played { play, position })
    }

    /// The moves that are open: all, or the whole turns of the one that has earned a bonus.
    fn open_plays(&self) -> Vec<Play> {
        if let Some((main, _)) = self.field.text.split_once('+') {
            let main = self.position.read_play(main);
            return main.map_or(Vec::new(), |main| self.position.bonus_plays(&main));
        }
        let moves = moves_without_bonus(&self.position, Counting::Outcomes).unwrap_or_default();
        moves.into_iter().map(|played| played.play).collect()
    }

    /// The legal moves that start as the text does.
    pub fn candidates(&self) -> Vec<Candidate> {
        let game = self.position.game();
        let text = self.field.text.as_str();
        let typed = text.split_once('+').map_or(text, |(_, bonus)| bonus);
        let candidate = |play: Play| Candidate {
            text: self.position.spell(&play),
            leg: play.bonus().unwrap_or(&play).clone(),
        };
        let fits = |candidate: &Candidate| match (self.picked, &self.offers) {
            (_, Some((offers, _))) => offers.contains(&candidate.text),
            (Some(picked), _) => candidate.leg.path().first() == Some(&picked),
            _ => letters(&self.position.spell(&candidate.leg)).starts_with(&letters(typed)),
        };
        let mut candidates: Vec<_> = self
            .open_plays()
            .into_iter()
            .map(candidate)
            .filter(fits)
            .collect();
        candidates.sort_by_key(|candidate| {
            candidate
                .leg
                .path()
                .first()
                .map(|&from| crate::moves::by_name(game, from))
        });
        candidates
    }

    /// The pieces that can move or, once there is only one, where it can go.
    pub fn squares(&self) -> Vec<Square> {
        let candidates = self.candidates();
        let starts: Vec<Square> = candidates
            .iter()
            .filter_map(|candidate| candidate.leg.path().first().copied())
            .collect();
        let has_begun = !self.field.text.is_empty() && !self.field.text.ends_with('+');
        let is_one_piece = has_begun && starts.windows(2).all(|pair| pair[0] == pair[1]);
        if !is_one_piece {
            return starts;
        }
        let ends = candidates
            .iter()
            .filter_map(|candidate| candidate.leg.path().last().copied());
        starts.into_iter().chain(ends).collect()
    }

    /// The text was changed by hand.
    pub fn typed(&mut self) {
        (self.picked, self.offers) = (None, None);
    }

    pub fn complete(&mut self) {
        let (offers, next) = self.offers.clone().unwrap_or_else(|| {
            let candidates = self.candidates().into_iter();
            (candidates.map(|candidate| candidate.text).collect(), 0)
        });
        if let Some(text) = offers.get(next % offers.len().max(1)) {
            self.field = Field::new(text);
            self.offers = Some((offers, next + 1));
        }
    }

    pub fn confirm(&mut self) -> Progress {
        let text = self.field.text.trim().to_owned();
        let declined = text.strip_suffix('+');
        let candidates = self.candidates();
        let mut reading = self.read(declined.unwrap_or(&text));
        if reading.is_err()
            && declined.is_none()
            && let [only] = &candidates[..]
        {
            reading = self.read(&only.text);
        }
        let earns_bonus = |play: &Play| !self.position.bonus_plays(play).is_empty();
        match reading {
            Ok(Played { ref play, .. }) if !text.contains('+') && earns_bonus(play) => {
                self.field = Field::new(format!("{}+", self.position.spell(play)));
                self.typed();
                Progress::Going
            }
            Ok(played) => Progress::Done(played.into()),
            Err(_) if text.is_empty() => Progress::Going,
            Err(fault) => {
                let words = [&[fault.message().to_owned()], fault.notes()].concat();
                Progress::Illegal(words.join("; "))
            }
        }
    }

    pub fn pick(&mut self, square: Square) -> Progress {
        let game = self.position.game();
        let Some(name) = game.square_name(square) else {
            return Progress::Going;
        };
        let earned = self
            .field
            .text
            .split_inclusive('+')
            .next()
            .filter(|main| main.ends_with('+'))
            .unwrap_or_default()
            .to_owned();
        self.offers = None;
        let ends_here = |candidate: &Candidate| {
            self.picked.is_some() && candidate.leg.path().last() == Some(&square)
        };
        let meant: Vec<_> = self.candidates().into_iter().filter(ends_here).collect();
        let is_own = self
            .position
            .piece_at(square)
            .is_some_and(|piece| piece.side == self.position.side_to_move());
        match (
            &meant[..],
            self.picked.and_then(|from| game.square_name(from)),
        ) {
            ([only], _) => self.field = Field::new(&only.text),
            ([_, _, ..], _) => {
                self.offers = Some((
                    meant.into_iter().map(|candidate| candidate.text).collect(),
                    0,
                ));
                self.complete();
                return Progress::Refused(
                    "Several moves end there. Tab goes through them, and Enter plays one."
                        .to_owned(),
                );
            }
            ([], Some(from)) if !is_own => {
                self.field = Field::new(format!("{earned}{from}-{name}"))
            }
            ([], _) => {
                (self.field, self.picked) = (Field::new(earned + &name), Some(square));
                let can_leave = self
                    .candidates()
                    .iter()
                    .any(|candidate| candidate.leg.kind() == PlayKind::Leave);
                return match self.candidates().len() {
                    0 if is_own => {
                        Progress::Refused(format!("The piece on {name} has no legal move."))
                    }
                    0 => Progress::Refused(format!(
                        "{} has no piece on {name}.",
                        self.position.side_to_move()
                    )),
                    _ if can_leave => Progress::Refused(
                        "Pick the piece again to take it off the board.".to_owned(),
                    ),
                    _ => Progress::Going,
                };
            }
        }
        self.confirm()
    }

    /// Moves the pointer by columns and rows of the picture.
    pub fn point(&mut self, files: i8, ranks: i8) {
        let moved = |square| stepped(self.position.game(), square, files, ranks);
        self.pointer = self
            .pointer
            .map(moved)
            .or_else(|| self.squares().first().copied());
    }
}
