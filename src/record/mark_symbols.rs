//! A move's marks as people read and type them: `!? ±` for `!? $16`.

use super::{MarkError, Move, glyph};

/// Which characters a symbol may have.
#[derive(Clone, Copy)]
pub enum Symbols {
    /// Such as `±`.
    Unicode,
    /// Such as `+/-`.
    Ascii,
}

impl Symbols {
    /// The marks as they follow the move. Only a glyph that has no symbol keeps its number.
    pub fn marks(self, turn: &Move) -> String {
        let mut text = turn.notes().marks.join(" ");
        for &nag in turn.nags() {
            if !(text.is_empty() && (1..=6).contains(&nag)) {
                text.push(' ');
            }
            let symbol = match self {
                Symbols::Unicode => glyph::symbol(nag),
                Symbols::Ascii => glyph::ascii_symbol(nag),
            };
            text += &symbol.map_or(format!("${nag}"), str::to_owned);
        }
        text
    }

    /// Replaces a move's marks with those typed, in either kind of symbol or as numbers.
    pub fn set_marks(turn: &mut Move, text: &str) -> Result<(), MarkError> {
        let mut words = Vec::new();
        for word in text.split_whitespace() {
            let symbol = word.trim_start_matches(['!', '?']);
            words.push(word[..word.len() - symbol.len()].to_owned());
            // Some glyphs share a symbol, and the move keeps the one that it has.
            let own = glyph::named(symbol).find(|nag| turn.nags().contains(nag));
            let nag = own.or_else(|| glyph::named(symbol).next());
            words.push(nag.map_or(symbol.to_owned(), |nag| format!("${nag}")));
        }
        turn.set_marks(&words.join(" "))
    }
}

/// What a move's glyphs mean, but for `!`, `?` and their like, which everybody knows.
pub fn mark_meanings(turn: &Move) -> Vec<&'static str> {
    let rare = turn.nags().iter().filter(|&&nag| nag > 6);
    rare.filter_map(|&nag| glyph::meaning(nag)).collect()
}
