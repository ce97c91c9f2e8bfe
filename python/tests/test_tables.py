import math
import random
import sys
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import kifu
from conftest import FIXTURES, random_record

SET_UP = '[GameType "20"] 1. 32-28 /FEN "W:W6:B45"/ 2. 6-1 45-50 1-1'
LEAVING = '[Game "Bushi"] [FEN "1p8/10/10/10/10/4P5/10/10/1p8/10 b"] 1. b10-off e5-e4 *'
SIGNS = {"white": 1, "black": -1}


def legal_moves(records):
    return [move for record in records for move in record if move.position]


def row_of(move):
    record = move.record
    return {
        "file": record.file,
        "record": record.number,
        "game": record.game,
        "ply": move.ply,
        "side": move.side,
        "before": move.position_before.fen,
        "move": move.text,
        "after": move.position.fen,
        "marks": move.marks or None,
        "comment": move.comment or None,
        "result": record.result,
        "winner": record.winner,
        "valid": record.valid,
        "rules": "",
        "Round": record.tags.get("Round"),
    }


def test_the_rows_are_the_legal_plies_of_the_main_lines():
    records = list(kifu.read(FIXTURES))
    expected = [row_of(move) for move in legal_moves(records)]
    for source in [FIXTURES, records]:
        table = kifu.plies(source, tags=["Round"])
        assert pa.table(table).to_pylist() == table.to_polars().to_dicts() == expected
        assert (len(table), table.records, table.invalid) == (len(expected), len(records), 1)
        assert all(table[name] == [row[name] for row in expected] for name in table.columns)
    records = [kifu.parse(SET_UP), random_record("bushi", 3, 1)]
    table = kifu.plies(records, tags="Round")
    assert pl.DataFrame(table).to_dicts() == [row_of(move) for move in legal_moves(records)]


def test_pandas_takes_the_table_with_or_without_pyarrow(monkeypatch):
    table = kifu.plies(FIXTURES / "club.bushi")
    frame = table.to_pandas()
    assert (list(frame["move"]), frame["ply"].dtype) == (table["move"], "int64")
    with pytest.raises(ValueError, match="constructor"):
        pd.DataFrame(table)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    monkeypatch.setattr(pd, "DataFrame", dict)
    assert table.to_pandas()["after"] == list(frame["after"])


def test_no_python_object_is_made_for_a_ply(archive):
    kifu.plies(FIXTURES).to_pandas()
    tracemalloc.start()
    frame = kifu.plies(archive).to_pandas()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(frame) == 48_000
    assert peak < 8 * len(frame)


def test_batches_hold_whole_records_and_make_up_the_table(archive):
    batches = list(kifu.iter_plies(archive, columns=["record"], rows=990))
    assert [len(batch) for batch in batches] == [1000] * 48
    assert [it for batch in batches for it in batch["record"]] == kifu.plies(archive)["record"]


def test_an_empty_table_has_its_columns():
    table = kifu.plies(kifu.find(FIXTURES, player="nobody"), columns=["ply", "move"])
    assert table.to_polars().schema == {"ply": pl.Int64, "move": pl.String}
    assert (table.to_pandas().shape, len(kifu.arrays([])), kifu.arrays([]).game) == (
        (0, 2),
        0,
        None,
    )


@pytest.mark.parametrize(
    "options",
    [{"columns": ["fen"]}, {"columns": []}, {"tags": ["move"]}, {"tags": ["a\0"]}, {"rows": 0}],
)
def test_a_wrong_layout_is_refused_at_once(options):
    with pytest.raises(kifu.InputError):
        kifu.iter_plies(FIXTURES, **options)


def ends(play, position):
    squares = [] if play is None else [position.squares[name] for name in play.path]
    indexes = [int(np.ravel_multi_index(it, position.to_array().shape)) for it in squares]
    return [indexes[0] if indexes else -1, indexes[-1] if len(indexes) > 1 else -1]


@pytest.mark.parametrize("game", kifu.GAMES)
def test_the_arrays_say_what_the_records_do(game):
    records = [random_record(game, 70, 1), kifu.Record(game), random_record(game, 5, 2)]
    records += [kifu.parse(it) for it in [SET_UP, LEAVING] if kifu.parse(it).game == game]
    records += kifu.find(FIXTURES, variant=game)
    data, moves = kifu.arrays(records), legal_moves(records)
    assert (data.game, len(data)) == (game, len(moves))
    for row, move in enumerate(moves):
        before, record = move.position_before, move.record
        assert (data.boards[row] == before.to_array()).all()
        assert data.moves[row].tolist() == ends(move.play, before) + ends(move.play.bonus, before)
        assert (data.turn[row], data.ply[row]) == (SIGNS[move.side], move.ply)
        assert (records[data.record_index[row]] is record, data.valid[row]) == (True, record.valid)
        if record.result == "*":
            assert math.isnan(data.outcome[row])
        else:
            assert data.outcome[row] == SIGNS.get(record.winner, 0)
    assert (data.planes().sum(axis=1) == (data.boards != 0)).all()


def test_the_planes_are_whites_kinds_and_then_blacks():
    record = kifu.parse('[GameType "20"] [FEN "W:W31,32,33,K46:B1,2"] 1. 31-26 *')
    assert kifu.arrays(record).planes()[0].sum(axis=(1, 2)).tolist() == [3, 1, 2, 0]


def test_records_are_counted_across_chunks_and_batches(archive, game):
    whole = kifu.arrays(kifu.find(archive, variant=game))
    assert whole.record_index.tolist() == [index for index in range(600) for _ in range(40)]
    batches = list(kifu.iter_arrays(kifu.find(archive, variant=game), rows=5000))
    for name in ["boards", "record_index"]:
        joined = np.concatenate([getattr(batch, name) for batch in batches])
        assert (joined == getattr(whole, name)).all()
    assert whole.boards.flags.writeable


def test_games_are_not_mixed_even_on_boards_of_one_size(archive):
    for make in [kifu.arrays, lambda path: list(kifu.iter_arrays(path, rows=1))]:
        with pytest.raises(kifu.InputError, match=r"record 2 of .* is of international"):
            make(archive)


def test_a_source_is_whatever_read_takes():
    expected = kifu.plies(FIXTURES / "club.bushi")["move"]
    with (FIXTURES / "club.bushi").open() as file:
        for source in [file, FIXTURES.glob("club.*")]:
            assert kifu.plies(source)["move"] == expected


OPTIONS = [
    ("bushi", ""),
    ("bushi", "repeat-jump=once bonus=forward"),
    ("bushi", "repeat-jump=free far-row=frozen"),
    ("english", "first=white"),
    ("english", "notation=algebraic"),
    *((game, "") for game in kifu.GAMES),
]


def jumpy_record(game, rules):
    """A game that takes a jump whenever it can, so that the rules have something to remember."""
    record, chance = kifu.Record(game, rules=rules), random.Random(1)
    position = kifu.Position(game, rules=rules)
    plays = []
    while len(plays) < 120 and (legal := position.legal_moves()):
        plays.append(chance.choice([it for it in legal if "x" in it.text] or legal))
        position = position.play(plays[-1])
    record.moves.extend(plays)
    return record


@pytest.mark.parametrize("game", kifu.GAMES)
def test_every_row_rebuilds_its_position(game):
    records = [jumpy_record(game, rules) for name, rules in OPTIONS if name == game]
    if game == "frisian":
        kings = '[GameType "40"] [FEN "W:WK46,50:B1"] 46-41 1-6 41-47 6-11 47-42 11-16 50-45 *'
        records.append(kifu.parse(kings))
    expected = [move.position_before for move in legal_moves(records)]
    rows = pa.table(kifu.plies(records)).to_pylist()
    assert [kifu.Position(it["game"], it["before"], it["rules"]) for it in rows] == expected
    for batches in [[kifu.arrays(records)], list(kifu.iter_arrays(records, rows=1))]:
        assert [it.position(row) for it in batches for row in range(len(it))] == expected
    assert any(kifu.arrays(records).memory) or game not in ["bushi", "frisian"]


@pytest.mark.parametrize(
    ("game", "fen"),
    [
        ("bushi", "1P8/10/10/10/10/10/3p1P4/3p1p4/4p5/10 b"),
        ("english", "W:W31:B18,19,26,27"),
    ],
)
def test_chains_with_the_same_ends_have_different_labels(game, fen):
    position = kifu.Position(game, fen)
    records = []
    for play in position.legal_moves():
        records.append(kifu.Record(game, fen))
        records[-1].moves.append(play)
    data = kifu.arrays(records)
    assert len(np.unique(data.moves, axis=0)) < len(data)
    assert len(np.unique(np.hstack([data.paths, data.moves]), axis=0)) == len(data)
    for path, play in zip(data.paths, position.legal_moves(), strict=True):
        squares = [divmod(it, data.boards.shape[2]) for it in path.tolist() if it >= 0]
        assert squares == [position.squares[name] for name in play.path]
