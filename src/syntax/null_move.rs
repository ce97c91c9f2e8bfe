//! PDN's null move: a set-up such as `/FEN "B::"/`, which leaves the pieces and says whose turn it
//! is.

/// The initial of the side that is to move, if the set-up is a null move.
pub fn null_move(fen: &str) -> Option<char> {
    let mut characters = fen
        .trim_end_matches(['.', ' '])
        .chars()
        .map(super::chars::plain)
        .filter(|c| !c.is_whitespace());
    let side = characters.next()?.to_ascii_uppercase();
    (matches!(side, 'W' | 'B') && characters.eq([':', ':'])).then_some(side)
}
