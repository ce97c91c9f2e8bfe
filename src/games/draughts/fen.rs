//! Positions as text: `W:W21,22,K30:B1,2`.

use super::bits::Bits;
use super::layout::Layout;
use super::position::{Draughts, Streak};
use super::variant::{Lines, Variant};
use crate::diagnostic::words::{list, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::games::{Notation, Side};
use crate::syntax::fen::{Field, KingMoves, Part, PieceRange, draughts_fen, is_counter};
use crate::syntax::{SquareName, fen_dialect, whole};

const TWO_LISTS: &str = "it must have two lists of pieces, as in `W:W31,32:B1,K2`";

pub(super) struct Setup {
    pub side: Side,
    /// White's and Black's.
    pub pieces: [u128; 2],
    pub kings: u128,
    pub streaks: [Streak; 2],
}

/// Keeps the order and the ranges of a FEN, unless it has to be spelled like `canonical`.
pub(super) fn tidy(fen: &str, canonical: &str) -> String {
    let fen: String = fen
        .trim_end_matches(['.', ' '])
        .split_whitespace()
        .collect();
    let fen = fen_dialect::of_draughts(&fen).unwrap_or(fen);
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

pub(super) fn read(variant: &Variant, fen: &str) -> Result<(Setup, Vec<Diagnostic>), String> {
    let fen: String = fen
        .chars()
        .filter(|character| !character.is_whitespace())
        .collect();
    let fen = fen.trim_end_matches('.');
    read_standard(variant, fen).or_else(|fault| {
        let standard = fen_dialect::of_draughts(fen).ok_or(fault)?;
        let (setup, mut warnings) = read_standard(variant, &standard)?;
        warnings.push(fen_dialect::warning(&standard));
        Ok((setup, warnings))
    })
}

fn read_standard(variant: &Variant, text: &str) -> Result<(Setup, Vec<Diagnostic>), String> {
    let fen = whole(draughts_fen, text).ok_or(TWO_LISTS)?;
    let Some(side) = fen.side.value else {
        return Err(format!(
            "it must start with `W:` or `B:`, not {}",
            quoted(fen.side.text)
        ));
    };
    let mut setup = Setup {
        side,
        pieces: [0; 2],
        kings: 0,
        streaks: [Streak::NONE; 2],
    };
    let is_list =
        |field: &&Part<Field>| matches!(field.value, Some(Field::Pieces(..) | Field::Empty));
    let list_count = fen.fields.iter().filter(is_list).count();
    let (mut last_owner, mut king_moves) = (None, None);
    for field in fen.fields {
        match field.value {
            Some(Field::Counter | Field::Empty) => {}
            Some(Field::KingMoves(counts)) => king_moves = Some(counts),
            Some(Field::Pieces(owner, mut ranges)) => {
                if last_owner.replace(owner) == Some(owner) && list_count == 2 {
                    let other = owner.opponent();
                    return Err(format!(
                        "it has two lists for {owner} and none for {other}; should {} be {}?",
                        quoted(field.text),
                        quoted(&format!(
                            "{}{}",
                            other.name()[..1].to_uppercase(),
                            &field.text[1..]
                        ))
                    ));
                }
                read_k_as_a_file(variant, &mut ranges);
                for range in ranges {
                    setup.place(variant.layout(), owner, range)?;
                }
            }
            None if field.text.starts_with('+') => {
                return Err(format!(
                    "{} is no count of king moves, as `+0+228` is",
                    quoted(field.text)
                ));
            }
            None => {
                return Err(format!(
                    "the list {} must start with `W` or `B`",
                    quoted(field.text)
                ));
            }
        }
    }
    if list_count != 2 {
        return Err(TWO_LISTS.to_owned());
    }
    let mut warnings = Vec::new();
    if let Some([black, white]) = king_moves {
        warnings.extend(setup.count_king_moves(variant, Side::Black, black)?);
        warnings.extend(setup.count_king_moves(variant, Side::White, white)?);
    }
    Ok((setup, warnings))
}

/// On twelve files, `k3` among lettered squares is one of them and not a king on 3.
fn read_k_as_a_file(variant: &Variant, ranges: &mut [PieceRange]) {
    let is_numbered = |range: &PieceRange| range.text.starts_with(|c: char| c.is_ascii_digit());
    if variant.files <= 10 || ranges.iter().any(is_numbered) {
        return;
    }
    for range in ranges {
        if range.text.starts_with('k')
            && let Some(square) = SquareName::parse(range.text)
        {
            range.is_king = false;
            range.first = Some(square);
            range.last = Some(square);
        }
    }
}

impl Setup {
    /// Older exports leave out the king's square, which is plain only if the side has one king.
    fn count_king_moves(
        &mut self,
        variant: &Variant,
        owner: Side,
        KingMoves { moves, king }: KingMoves,
    ) -> Result<Option<Diagnostic>, String> {
        if moves == 0 {
            return Ok(None);
        }
        if variant.lines != Lines::Frisian {
            return Err("it counts king moves, which only Frisian rules do".to_owned());
        }
        if moves > Streak::LIMIT {
            return Err(format!("no king may make {moves} plain moves in a row"));
        }
        let kings = self.pieces[owner as usize] & self.kings;
        let king = match king {
            Some(name) => {
                let bit = variant.layout().bit(name).filter(|&bit| kings.has(bit));
                bit.ok_or_else(|| {
                    format!("it counts the moves of a king on {name}, where {owner} has none")
                })?
            }
            None if kings.count_ones() == 1 => kings.trailing_zeros() as u8,
            None => {
                let message =
                    format!("{owner}'s count of king moves names no king, so it is ignored");
                return Ok(Some(Diagnostic::unplaced(Code::UnusedMemory, message)));
            }
        };
        self.streaks[owner as usize] = Streak { king, moves };
        Ok(None)
    }

    fn place(&mut self, layout: &Layout, owner: Side, range: PieceRange) -> Result<(), String> {
        let PieceRange {
            text: item,
            is_king,
            first,
            last,
        } = range;
        let name = |name: Option<SquareName>| match name {
            Some(name) if layout.bit(name).is_some() => Ok(name),
            Some(name) => Err(format!("there is no playing square {name}")),
            None => Err(format!("{} is not a square", quoted(item))),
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
                self.pieces[owner as usize].has(bit) && self.kings.has(bit) != is_king;
            if as_other_kind || self.pieces[owner.opponent() as usize].has(bit) {
                return Err(format!("two pieces stand on {name}"));
            }
            self.pieces[owner as usize] |= 1 << bit;
            self.kings |= u128::from(is_king) << bit;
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

/// `:+0+228`, unless no king has a run of moves.
pub(super) fn write_king_moves<B: Bits>(position: &Draughts<B>, out: &mut String) {
    if position.streaks == [Streak::NONE; 2] {
        return;
    }
    out.push(':');
    for side in [Side::Black, Side::White] {
        let Streak { king, moves } = position.streaks[side as usize];
        *out += &format!("+{moves}");
        if moves > 0 {
            *out += &position.layout.name(king, Notation::Numeric).to_string();
        }
    }
}
