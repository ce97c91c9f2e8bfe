//! Positions as text: the ranks, the side to move, and who has jumped whom.

use super::cell::Cell;
use super::position::{PIECES_OF_A_SIZE, PieceId, Position, SIZES};
use super::rules::{Options, RepeatJump};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::games::Side;
use crate::syntax::SquareName;

pub(super) fn read(options: Options, fen: &str) -> Result<(Position, Vec<Diagnostic>), String> {
    let mut fields = fen.split_whitespace();
    let mut race = Position {
        cells: [None; Cell::COUNT],
        barred: [0; 32],
        on_board: [0; 2],
        on_the_way: [0; 2],
        side: Side::Black,
        options,
    };
    let ranks: Vec<&str> = fields.next().unwrap_or_default().split('/').collect();
    if ranks.len() != 10 {
        return Err(format!(
            "it must have 10 ranks with `/` between them, not {}",
            ranks.len()
        ));
    }
    let mut placed = [[0; 3]; 2];
    for (text, rank) in ranks.into_iter().zip((0..10).rev()) {
        read_rank(&mut race, text, rank, &mut placed)?;
    }
    race.side = match fields.next() {
        Some("b" | "B") => Side::Black,
        Some("w" | "W") => Side::White,
        _ => return Err("the side to move, `b` or `w`, must follow the ranks".to_owned()),
    };
    if race.has_won(Side::White) && race.has_won(Side::Black) {
        return Err("both sides have won".to_owned());
    }
    let memory: String = fields.collect();
    if memory.is_empty() || memory == "-" {
        return Ok((race, Vec::new()));
    }
    if options.repeat_jump() == RepeatJump::Free {
        let message =
            "under `repeat-jump=free` no jump is remembered, so the third field is ignored";
        return Ok((
            race,
            vec![Diagnostic::unplaced(Code::UnusedMemory, message)],
        ));
    }
    memory
        .split(',')
        .try_for_each(|entry| read_memory(&mut race, entry))?;
    Ok((race, Vec::new()))
}

fn read_rank(
    race: &mut Position,
    mut text: &str,
    rank: u8,
    placed: &mut [[u8; 3]; 2],
) -> Result<(), String> {
    let wrong_width = || format!("rank {} must have 10 squares", rank + 1);
    let mut file: u8 = 0;
    while let Some(letter) = text.chars().next() {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        if digits > 0 {
            let run = text[..digits].parse().ok().filter(|&run| run > 0);
            file = run
                .and_then(|run| file.checked_add(run))
                .filter(|&file| file <= 10)
                .ok_or_else(wrong_width)?;
            text = &text[digits..];
            continue;
        }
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
        race.put(cell, PieceId::new(side, size as u8, *copy));
        *copy += 1;
        file += 1;
        text = &text[1..];
    }
    if file == 10 {
        Ok(())
    } else {
        Err(wrong_width())
    }
}

fn read_memory(race: &mut Position, entry: &str) -> Result<(), String> {
    let token = |name: &str| {
        let cell = SquareName::parse(name).and_then(Cell::named);
        cell.and_then(|cell| race.at(cell))
            .ok_or_else(|| format!("the memory {} names a square with no piece", quoted(entry)))
    };
    let (jumper, jumped) = match (race.options.repeat_jump(), entry.split_once('>')) {
        (RepeatJump::Pair, Some((jumper, jumped))) => (token(jumper)?, token(jumped)?),
        (RepeatJump::Pair, None) => {
            return Err(format!(
                "under `repeat-jump=pair` the memory has pairs such as `c7>c6`, not {}",
                quoted(entry)
            ));
        }
        (_, Some(_)) => {
            return Err(format!(
                "under `repeat-jump=once` the memory has squares such as `c7`, not {}",
                quoted(entry)
            ));
        }
        (_, None) => {
            let jumper = token(entry)?;
            race.remember(jumper, jumper);
            return Ok(());
        }
    };
    if jumper.side() == jumped.side() || jumped.size() > jumper.size() {
        return Err(format!(
            "the memory {} must name an opposing piece that is no larger",
            quoted(entry)
        ));
    }
    race.remember(jumper, jumped);
    Ok(())
}

pub(super) fn write(race: &Position, out: &mut Vec<u8>) {
    let write_run = |run: u8, out: &mut Vec<u8>| match run {
        0 => {}
        10 => out.extend(b"10"),
        _ => out.push(b'0' + run),
    };
    for rank in (0..10).rev() {
        let mut run = 0;
        for file in 0..10 {
            let Some(token) = race.cells[file * 10 + rank] else {
                run += 1;
                continue;
            };
            write_run(std::mem::take(&mut run), out);
            out.push(if token.side() == Side::White {
                token.letter()
            } else {
                token.letter().to_ascii_lowercase()
            });
        }
        write_run(run, out);
        out.push(if rank == 0 { b' ' } else { b'/' });
    }
    out.push(if race.side == Side::White { b'w' } else { b'b' });
    if race.barred != [0; 32] {
        write_memory(race, out);
    }
}

fn write_memory(race: &Position, out: &mut Vec<u8>) {
    let pieces: smallvec::SmallVec<[(Cell, PieceId); 24]> = race.pieces().collect();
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
        .filter(|(_, token)| race.has_used_its_jump(*token))
    {
        if race.options.repeat_jump() == RepeatJump::Once {
            write_entry(cell, None);
            continue;
        }
        for &(other, _) in pieces
            .iter()
            .filter(|(_, token)| race.is_barred(jumper, *token))
        {
            write_entry(cell, Some(other));
        }
    }
}
