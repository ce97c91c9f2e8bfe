//! A place in a record's tree.

/// A place in a record: its start, or just after one move of the main line or of a variation.
///
/// ```
/// use kifu::{MovePath, Reader};
///
/// let text = "1. 32-28 (1. 31-27 19-23) (1. 33-29 1-6) 19-23 *";
/// let record = Reader::new(text.as_bytes()).next().unwrap()?;
/// let fault = record.diagnostics().iter().find(|fault| fault.is_error()).unwrap();
///
/// let second_variation = MovePath::START.into_variation(1);
/// assert_eq!(fault.path(), Some(&second_variation.with_played(2)));
/// assert_eq!(record.move_at(&second_variation).unwrap().text(), "33-29");
/// # Ok::<(), kifu::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MovePath {
    branches: Vec<(usize, usize)>,
    played: usize,
}

impl MovePath {
    /// Before the first move.
    pub const START: MovePath = MovePath::main_line(0);

    /// After so many plies of the main line.
    pub const fn main_line(played: usize) -> MovePath {
        MovePath {
            branches: Vec::new(),
            played,
        }
    }

    /// The variations that lead here, from the main line inward: for each, the index of the move
    /// that it replaces, and its index among that move's variations.
    pub fn branches(&self) -> &[(usize, usize)] {
        &self.branches
    }

    /// How many moves of the innermost line have been played.
    pub fn played(&self) -> usize {
        self.played
    }

    /// How many moves lead from the record's start to here.
    pub fn ply(&self) -> usize {
        let shared: usize = self.branches.iter().map(|(index, _)| index).sum();
        shared + self.played
    }

    /// Whether it is in no variation.
    pub fn is_main_line(&self) -> bool {
        self.branches.is_empty()
    }

    /// The place after so many moves of the same line.
    pub fn with_played(&self, played: usize) -> MovePath {
        MovePath {
            branches: self.branches.clone(),
            played,
        }
    }

    /// The place after the first move of a variation on the move that comes next.
    pub fn into_variation(mut self, variation: usize) -> MovePath {
        self.branches.push((self.played, variation));
        MovePath { played: 1, ..self }
    }

    /// The place in the outer line at which this variation starts, and the variation's index.
    pub fn parent(&self) -> Option<(MovePath, usize)> {
        let (&(played, variation), outer) = self.branches.split_last()?;
        let branches = outer.to_vec();
        Some((MovePath { branches, played }, variation))
    }

    /// The place one move earlier. Before a variation's first move, that is in an outer line.
    pub fn previous(&self) -> Option<MovePath> {
        let mut path = self.with_played(self.played.checked_sub(1)?);
        while path.played == 0
            && let Some((index, _)) = path.branches.pop()
        {
            path.played = index;
        }
        Some(path)
    }
}

#[cfg(test)]
mod tests {
    use super::MovePath;

    #[test]
    fn a_variation_replaces_a_move_and_so_has_its_ply() {
        let nested = MovePath::main_line(4).into_variation(0).into_variation(2);
        assert_eq!(nested.branches(), [(4, 0), (1, 2)]);
        assert_eq!(nested.ply(), 6);
    }

    #[test]
    fn the_place_before_a_variation_is_in_the_line_that_has_a_move_there() {
        let first = MovePath::main_line(4).into_variation(0);
        let on_first = first.with_played(0).into_variation(1);
        assert_eq!(on_first.previous(), Some(MovePath::main_line(4)));
        assert_eq!(MovePath::START.previous(), None);
    }
}
