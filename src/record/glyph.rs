//! The symbols and meanings of numeric annotation glyphs.

/// Each glyph that has a symbol: its number, its symbol, that in ASCII, and its meaning.
#[rustfmt::skip]
const GLYPHS: &[(u32, &str, &str, &str)] = &[
    (1, "!", "!", "a good move"),
    (2, "?", "?", "a mistake"),
    (3, "!!", "!!", "a brilliant move"),
    (4, "??", "??", "a blunder"),
    (5, "!?", "!?", "an interesting move"),
    (6, "?!", "?!", "a dubious move"),
    (7, "□", "[]", "a forced move"),
    (10, "=", "=", "the position is equal"),
    (13, "∞", "~", "the position is unclear"),
    (14, "+=", "+=", "White is slightly better"),
    (15, "=+", "=+", "Black is slightly better"),
    (16, "±", "+/-", "White is better"),
    (17, "∓", "-/+", "Black is better"),
    (18, "+-", "+-", "White is winning"),
    (19, "-+", "-+", "Black is winning"),
    (20, "+--", "+--", "White has a crushing advantage"),
    (21, "--+", "--+", "Black has a crushing advantage"),
    (146, "N", "N", "a new move"),
];

/// `±` for 16.
pub(crate) fn symbol(nag: u32) -> Option<&'static str> {
    GLYPHS.iter().find(|row| row.0 == nag).map(|row| row.1)
}

/// "White is better" for 16.
pub(crate) fn meaning(nag: u32) -> Option<&'static str> {
    GLYPHS.iter().find(|row| row.0 == nag).map(|row| row.3)
}
