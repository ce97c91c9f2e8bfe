"""The package against the command, on the real archives. `KIFU_BIN` names the command."""

import csv
import io
import json
import os
import pickle
import subprocess
import warnings

import pytest

import kifu
from conftest import PROJECT

pytestmark = pytest.mark.shared

DATA = PROJECT / "../shared/data"
LARGEST = "OCA_2.0.pdn.gz"
PLACE = ["severity", "code", "message", "ply", "line", "column", "end_line", "end_column"]


@pytest.fixture(scope="module")
def paths():
    found = [it for it in sorted(DATA.rglob("*")) if it.suffix.lower() in {".pdn", ".bushi", ".gz"}]
    assert len(found) > 90
    return found


@pytest.fixture(scope="module")
def smaller(paths):
    return [path for path in paths if path.name != LARGEST]


def command(*arguments):
    binary = os.environ.get("KIFU_BIN", PROJECT / "target/debug/kifu")
    run = subprocess.run([binary, *arguments], capture_output=True)
    assert run.returncode in (0, 1), run.stderr
    return run.stdout.decode()


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def test_the_verdicts_are_those_of_check(paths):
    expected = json_lines(command("check", "--format", "json", *paths))
    for record, line in zip(kifu.read(paths), expected, strict=True):
        found = [record.file, record.number, record.game, record.valid, record.plies]
        assert found == [line[name] for name in ["file", "record", "game", "valid", "plies"]]
        assert (record.end and record.end.fen, record.result) == (
            line["final"],
            line["result"] or "*",
        )
        assert dict(record.tags) == line["tags"]
        for own, other in zip(record.diagnostics, line["diagnostics"], strict=True):
            assert [getattr(own, name) for name in PLACE] == [other[name] for name in PLACE]
            assert list(map(str, own.suggestions)) == [it["message"] for it in other["suggestions"]]


def test_every_position_is_that_of_convert(paths):
    rows = csv.reader(io.StringIO(command("convert", "--to", "csv", "--rows", "plies", *paths)))
    expected = dict(zip(next(rows), zip(*rows, strict=True), strict=True))
    table = kifu.plies(kifu.read(paths))
    for name in ["file", "record", "ply", "side", "before", "after", "result"]:
        assert tuple(map(str, table[name])) == expected[name], name
    positions = (move.position for record in kifu.read(paths) for move in record.moves)
    fens = [position.fen for position in positions if position]
    # A row also has the counters of Frisian kings.
    assert fens == [fen.split(":+")[0] for fen in expected["after"]]


def test_the_text_is_that_of_fmt(smaller, tmp_path):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", kifu.KifuWarning)
        for path in smaller:
            expected = command("fmt", path)
            assert "\n".join(map(str, kifu.read(path))) == expected
            kifu.write(kifu.read(path), tmp_path / path.name)
            assert (tmp_path / path.name).read_text() == expected


def test_the_verdicts_as_json_are_those_of_check(smaller):
    lines = [record.to_check_json(draws=True) for record in kifu.read(smaller)]
    assert lines == command("check", "--format", "json", "--draws", *smaller).splitlines()


def test_the_duplicates_are_those_of_dedup(smaller):
    listed = json_lines(command("dedup", "--list", "--format", "json", *smaller))
    expected = [(pair["dropped"]["file"], pair["dropped"]["record"]) for pair in listed]
    assert [pair.copy for pair in kifu.dedup(smaller).dropped] == expected != []


def test_the_repairs_are_those_of_fix(smaller, tmp_path):
    repairs = 0
    for path in smaller:
        records = list(kifu.read(path))
        if all(record.valid for record in records):
            continue
        copy = tmp_path / path.name
        copy.write_bytes(path.read_bytes())
        command("fix", "-w", copy)
        for record, fixed in zip(records, kifu.read(copy), strict=True):
            for edition in [record, pickle.loads(pickle.dumps(record))]:
                mending = edition.mend()
                assert mending.record == fixed, (path, record.number)
            repairs += len(mending.repairs)
    assert repairs > 0


def test_a_search_finds_what_find_does(smaller):
    expected = json_lines(command("find", "--jumps", "4..", "--format", "json", *smaller))
    expected = [(line["file"], line["record"], tuple(line["plies"])) for line in expected]
    assert len(expected) > 100
    for source in [kifu.read(smaller), list(kifu.read(smaller))]:
        found = kifu.find(source, jumps="4..")
        assert [(it.file, it.number, it.matches) for it in found] == expected


def test_every_record_survives_pickling_and_writing(smaller, tmp_path):
    for path in smaller:
        records = list(kifu.read(path))
        for record, again in zip(records, pickle.loads(pickle.dumps(records)), strict=True):
            assert (again, again.plies, again.end) == (record, record.plies, record.end), path
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", kifu.KifuWarning)
            assert kifu.write(records, tmp_path / path.name) == len(records)


def test_the_legal_moves_are_those_of_other_programs():
    cases = json_lines((DATA / "draughts-moves.jsonl").read_text())
    assert len(cases) > 500
    for case in cases:
        position = kifu.Position(case["variant"], case["fen"])
        expected = {kifu.Position(case["variant"], move["after"]).key for move in case["moves"]}
        assert {position.play(play).key for play in position.legal_moves()} == expected
        assert all(pickle.loads(pickle.dumps(play)) == play for play in position.legal_moves())
    rules = {"repeat-jump": "free", "far-row": "frozen"}
    for case in json_lines((DATA / "bushi/dagaz-moves.jsonl").read_text()):
        if "bonus_after" not in case:
            plays = kifu.Position("bushi", case["fen"], rules).legal_moves(bonuses=False)
            ends = {
                f"{it.path[0]}>{it.path[-1] if it.path[1:] else 'off'}" for it in plays if it.path
            }
            assert ends == {move.split("/")[0] for move in case["moves"].split()}


def test_every_row_of_bushi_rebuilds_its_position():
    paths = [DATA / "bushi/dagaz.bushi", DATA / "bushi/readings.bushi"]
    expected = [move.position_before for record in kifu.read(paths) for move in record]
    table, data = kifu.plies(paths), kifu.arrays(paths)
    assert list(map(kifu.Position, table["game"], table["before"], table["rules"])) == expected
    assert [data.position(row) for row in range(len(data))] == expected
