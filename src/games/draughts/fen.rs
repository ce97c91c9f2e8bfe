//! Positions as text: `W:W21,22,K30:B1,2`.

use super::bits::Bits;
use super::layout::Layout;
use super::position::Draughts;
use super::variant::Variant;
use crate::diagnostic::words::{list, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::games::{Notation, Side};
use crate::syntax::SquareName;

pub(super) struct Setup {
    pub side: Side,
    /// White's and Black's.
    pub pieces: [u128; 2],
    pub kings: u128,
}

fn side_of(letter: &str) -> Option<Side> {
    match letter {
        "W" | "w" => Some(Side::White),
        "B" | "b" => Some(Side::Black),
        _ => None,
    }
}

/// lidraughts adds the half-move clock and the move number.
fn is_counter(field: &str) -> bool {
    field
        .strip_prefix(['H', 'F', 'h', 'f'])
        .is_some_and(|count| count.parse::<u32>().is_ok())
}

/// Keeps the order and the ranges of a FEN, unless it has to be spelled like `canonical`.
pub(super) fn tidy(fen: &str, canonical: &str) -> String {
    let fen: String = fen
        .trim_end_matches(['.', ' '])
        .split_whitespace()
        .collect();
    let has_files = |fen: &str| fen.contains(|letter: char| letter.is_ascii_lowercase());
    let lists = || fen.split(':').skip(1).filter(|field| !is_counter(field));
    let is_standard_item = |item: &str| {
        let mut squares = item.strip_prefix('K').unwrap_or(item).split('-');
        squares.all(|square| {
            SquareName::parse(square).is_some_and(|name| {
                name.to_string() == square && name.is_numeric() != has_files(canonical)
            })
        })
    };
    let is_standard_list = |list: &str| {
        list.strip_prefix(['W', 'B'])
            .is_some_and(|items| items.is_empty() || items.split(',').all(is_standard_item))
    };
    if fen.starts_with(['W', 'B', '?']) && lists().all(is_standard_list) {
        return fen;
    }
    let counters = fen
        .split(':')
        .filter(|field| is_counter(field))
        .flat_map(|counter| [":", counter]);
    let side = fen[..1].to_ascii_uppercase();
    side + &canonical[1..] + &counters.collect::<String>()
}

pub(super) fn read(variant: &Variant, fen: &str) -> Result<Setup, String> {
    let fen: String = fen
        .chars()
        .filter(|character| !character.is_whitespace())
        .collect();
    let mut fields = fen.trim_end_matches('.').split(':');
    let turn = fields.next().unwrap_or_default();
    let side = side_of(turn)
        .ok_or_else(|| format!("it must start with `W:` or `B:`, not {}", quoted(turn)))?;
    let mut setup = Setup {
        side,
        pieces: [0; 2],
        kings: 0,
    };
    let mut lists = 0;
    for field in fields {
        let (letter, items) = field.split_at_checked(1).unwrap_or((field, ""));
        if is_counter(field) {
            continue;
        }
        lists += 1;
        if field.is_empty() {
            continue;
        }
        let owner = side_of(letter)
            .ok_or_else(|| format!("the list {} must start with `W` or `B`", quoted(field)))?;
        // On twelve files, `k3` among lettered squares is one of them and not a king on 3.
        let k_is_file = variant.files > 10
            && !items
                .split(',')
                .any(|item| item.starts_with(|c: char| c.is_ascii_digit()));
        for item in items.split(',').filter(|item| !item.is_empty()) {
            setup.place(variant.layout(), owner, item, k_is_file)?;
        }
    }
    if lists != 2 {
        return Err("it must have two lists of pieces, as in `W:W31,32:B1,K2`".to_owned());
    }
    Ok(setup)
}

impl Setup {
    fn place(
        &mut self,
        layout: &Layout,
        owner: Side,
        item: &str,
        k_is_file: bool,
    ) -> Result<(), String> {
        let is_square = k_is_file && item.starts_with('k') && SquareName::parse(item).is_some();
        let king = item.strip_prefix(['K', 'k']).filter(|_| !is_square);
        let squares = king.unwrap_or(item);
        let (first, last) = squares.split_once('-').unwrap_or((squares, squares));
        let name = |text: &str| {
            let name = SquareName::parse(text)
                .ok_or_else(|| format!("{} is not a square", quoted(item)))?;
            layout
                .bit(name)
                .map(|_| name)
                .ok_or_else(|| format!("there is no playing square {name}"))
        };
        let (first, last) = (name(first)?, name(last)?);
        let names: Vec<SquareName> = match (first.is_numeric() && last.is_numeric(), first == last)
        {
            (_, true) => vec![first],
            (true, _) if first.index() < last.index() => (first.index()..=last.index())
                .map(|n| SquareName::numeric(n as u16))
                .collect(),
            _ => {
                return Err(format!(
                    "the range {} must run from a lower number to a higher",
                    quoted(item)
                ));
            }
        };
        for name in names {
            let bit = layout.bit(name).unwrap_or_default();
            let as_other_kind =
                self.pieces[owner as usize].has(bit) && self.kings.has(bit) != king.is_some();
            if as_other_kind || self.pieces[owner.opponent() as usize].has(bit) {
                return Err(format!("two pieces stand on {name}"));
            }
            self.pieces[owner as usize] |= 1 << bit;
            self.kings |= u128::from(king.is_some()) << bit;
        }
        Ok(())
    }

    pub fn warnings(&self, layout: &Layout, notation: Notation) -> Vec<Diagnostic> {
        let uncrowned =
            (self.pieces[0] & layout.far_row[0] | self.pieces[1] & layout.far_row[1]) & !self.kings;
        if !uncrowned.any() {
            return Vec::new();
        }
        let squares = list(
            uncrowned
                .bits()
                .map(|bit| layout.name(bit, notation).to_string()),
            "and",
        );
        vec![Diagnostic::unplaced(
            Code::Uncrowned,
            format!("a man stands on its crowning row, on {squares}; it stays a man"),
        )]
    }
}

#[inline]
pub(super) fn write<B: Bits>(position: &Draughts<B>, notation: Notation, out: &mut Vec<u8>) {
    let (layout, listing) = (position.layout, position.layout.listing(notation));
    out.extend_from_slice(if position.side == Side::White {
        b"W:W"
    } else {
        b"B:W"
    });
    listing.write(position.pieces_of(Side::White), position.kings, layout, out);
    out.extend_from_slice(b":B");
    listing.write(position.pieces_of(Side::Black), position.kings, layout, out);
}
