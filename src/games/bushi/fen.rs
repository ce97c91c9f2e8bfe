//! Positions as text: the ranks, the side to move, and who has jumped whom.

use super::cell::Cell;
use super::position::{PIECES_OF_A_SIZE, PieceId, Position, SIZES};
use super::rules::{Options, RepeatJump};
use crate::diagnostic::words::{quoted, single_spaced};
use crate::diagnostic::{Code, Diagnostic};
use crate::games::Side;
use crate::syntax::fen::{Jump, RankItem, bushi_fen, jump_memory};
use crate::syntax::{SquareName, fen_dialect, whole};

pub(super) fn read(options: Options, fen: &str) -> Result<(Position, Vec<Diagnostic>), String> {
    let Some(standard) = fen_dialect::of_bushi(fen) else {
        return read_standard(options, fen);
    };
    let (position, mut warnings) = read_standard(options, &standard)?;
    warnings.push(fen_dialect::warning(&standard));
    Ok((position, warnings))
}

/// Chess's counters say something that the standard form can't, so a FEN with them stays.
pub(super) fn tidy(fen: &str) -> String {
    match fen_dialect::of_bushi(fen) {
        Some(standard) if fen_dialect::move_number(fen).is_none() => standard,
        _ => single_spaced(fen),
    }
}

fn read_standard(options: Options, fen: &str) -> Result<(Position, Vec<Diagnostic>), String> {
    let fen = whole(bushi_fen, fen).ok_or("it can't be read")?;
    let mut position = Position::empty(options);
    if fen.ranks.len() != 10 {
        return Err(format!(
            "it must have 10 ranks with `/` between them, not {}",
            fen.ranks.len()
        ));
    }
    let mut placed = [[0; 3]; 2];
    for (items, rank) in fen.ranks.iter().zip((0..10).rev()) {
        read_rank(&mut position, items, rank, &mut placed)?;
    }
    position.side = fen
        .side
        .ok_or("the side to move, `b` or `w`, must follow the ranks")?;
    if position.has_won(Side::White) && position.has_won(Side::Black) {
        return Err("both sides have won".to_owned());
    }
    let memory: String = fen.memory.split_whitespace().collect();
    if memory.is_empty() || memory == "-" {
        return Ok((position, Vec::new()));
    }
    if options.repeat_jump() == RepeatJump::Free {
        let message =
            "under `repeat-jump=free` no jump is remembered, so the third field is ignored";
        return Ok((
            position,
            vec![Diagnostic::unplaced(Code::UnusedMemory, message)],
        ));
    }
    for (entry, jump) in whole(jump_memory, memory.as_str()).ok_or("its memory can't be read")? {
        remember(&mut position, entry, jump)?;
    }
    Ok((position, Vec::new()))
}

fn read_rank(
    position: &mut Position,
    items: &[RankItem],
    rank: u8,
    placed: &mut [[u8; 3]; 2],
) -> Result<(), String> {
    let wrong_width = || format!("rank {} must have 10 squares", rank + 1);
    let mut file: u8 = 0;
    for &item in items {
        let letter = match item {
            RankItem::Piece(letter) => letter,
            RankItem::Empty(run) if run == 0 || run > 10 - file => return Err(wrong_width()),
            RankItem::Empty(run) => {
                file += run;
                continue;
            }
        };
        let size = "PMG".find(letter.to_ascii_uppercase());
        let size = size.ok_or_else(|| {
            format!(
                "{} is no piece; they are P, M and G",
                quoted(&letter.to_string())
            )
        })?;
        let side = if letter.is_ascii_uppercase() {
            Side::White
        } else {
            Side::Black
        };
        let corner = || {
            format!(
                "a piece stands on the missing corner {}",
                SquareName::algebraic(file, rank + 1)
            )
        };
        let cell = Cell::new(file, rank)
            .ok_or_else(|| if file < 10 { corner() } else { wrong_width() })?;
        let copy = &mut placed[side as usize][size];
        if *copy == PIECES_OF_A_SIZE {
            return Err(format!(
                "{side} has more than four {} pieces",
                SIZES[size].name()
            ));
        }
        position.put(cell, PieceId::new(side, size as u8, *copy));
        *copy += 1;
        file += 1;
    }
    if file == 10 {
        Ok(())
    } else {
        Err(wrong_width())
    }
}

fn remember(position: &mut Position, entry: &str, jump: Jump) -> Result<(), String> {
    let piece = |name: Option<SquareName>| {
        let cell = name.and_then(Cell::named);
        cell.and_then(|cell| position.at(cell))
            .ok_or_else(|| format!("the memory {} names a square with no piece", quoted(entry)))
    };
    let (jumper, jumped) = match (position.options.repeat_jump(), jump) {
        (RepeatJump::Pair, Jump::Over(jumper, jumped)) => (piece(jumper)?, piece(jumped)?),
        (RepeatJump::Pair, Jump::By(_)) => {
            return Err(format!(
                "under `repeat-jump=pair` the memory has pairs such as `c7>c6`, not {}",
                quoted(entry)
            ));
        }
        (_, Jump::Over(..)) => {
            return Err(format!(
                "under `repeat-jump=once` the memory has squares such as `c7`, not {}",
                quoted(entry)
            ));
        }
        (_, Jump::By(jumper)) => {
            let jumper = piece(jumper)?;
            position.remember(jumper, jumper);
            return Ok(());
        }
    };
    if jumper.side() == jumped.side() || jumped.size() > jumper.size() {
        return Err(format!(
            "the memory {} must name an opposing piece that is no larger",
            quoted(entry)
        ));
    }
    position.remember(jumper, jumped);
    Ok(())
}

pub(super) fn write(position: &Position, out: &mut Vec<u8>) {
    let write_run = |run: u8, out: &mut Vec<u8>| match run {
        0 => {}
        10 => out.extend(b"10"),
        _ => out.push(b'0' + run),
    };
    for rank in (0..10).rev() {
        let mut run = 0;
        for file in 0..10 {
            let Some(piece) = position.cells[file * 10 + rank] else {
                run += 1;
                continue;
            };
            write_run(std::mem::take(&mut run), out);
            out.push(if piece.side() == Side::White {
                piece.letter()
            } else {
                piece.letter().to_ascii_lowercase()
            });
        }
        write_run(run, out);
        out.push(if rank == 0 { b' ' } else { b'/' });
    }
    out.push(if position.side == Side::White {
        b'w'
    } else {
        b'b'
    });
    write_memory(position, out);
}

pub(super) fn write_memory(position: &Position, out: &mut Vec<u8>) {
    if position.barred == [0; 32] {
        return;
    }
    let pieces: smallvec::SmallVec<[(Cell, PieceId); 24]> = position.pieces().collect();
    let mut separator = b' ';
    let mut write_entry = |jumper: Cell, jumped: Option<Cell>| {
        out.push(std::mem::replace(&mut separator, b','));
        out.extend_from_slice(jumper.name().text().as_bytes());
        if let Some(jumped) = jumped {
            out.push(b'>');
            out.extend_from_slice(jumped.name().text().as_bytes());
        }
    };
    for &(cell, jumper) in pieces
        .iter()
        .filter(|(_, piece)| position.has_used_its_jump(*piece))
    {
        if position.options.repeat_jump() == RepeatJump::Once {
            write_entry(cell, None);
            continue;
        }
        for &(other, _) in pieces
            .iter()
            .filter(|(_, piece)| position.is_barred(jumper, *piece))
        {
            write_entry(cell, Some(other));
        }
    }
}
