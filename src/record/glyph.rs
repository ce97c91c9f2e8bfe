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
    (11, "=", "=", "the position is equal and quiet"),
    (12, "=", "=", "the position is equal and lively"),
    (13, "∞", "~", "the position is unclear"),
    (14, "+=", "+=", "White is slightly better"),
    (15, "=+", "=+", "Black is slightly better"),
    (16, "±", "+/-", "White is better"),
    (17, "∓", "-/+", "Black is better"),
    (18, "+-", "+-", "White is winning"),
    (19, "-+", "-+", "Black is winning"),
    (20, "+--", "+--", "White has a crushing advantage"),
    (21, "--+", "--+", "Black has a crushing advantage"),
    (22, "⊙", "(.)", "White is in zugzwang"),
    (23, "⊙", "(.)", "Black is in zugzwang"),
    (36, "↑", "|^", "White has the initiative"),
    (37, "↑", "|^", "Black has the initiative"),
    (40, "→", "->", "White has the attack"),
    (41, "→", "->", "Black has the attack"),
    (44, "=∞", "=~", "White has compensation"),
    (45, "=∞", "=~", "Black has compensation"),
    (132, "⇆", "<=>", "White has counterplay"),
    (133, "⇆", "<=>", "Black has counterplay"),
    (138, "⊕", "(+)", "White is short of time"),
    (139, "⊕", "(+)", "Black is short of time"),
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

/// `+/-` for 16.
pub(crate) fn ascii_symbol(nag: u32) -> Option<&'static str> {
    GLYPHS.iter().find(|row| row.0 == nag).map(|row| row.2)
}

/// The glyphs that have this symbol, in either form.
pub(crate) fn named(symbol: &str) -> impl Iterator<Item = u32> {
    let rows = GLYPHS.iter();
    rows.filter(move |row| row.1 == symbol || row.2 == symbol)
        .map(|row| row.0)
}
