import json

import pytest

import kifu

LOOSE = (
    '[Bianco  "René Müller"]\r\n[GameType "20"]\r\n1.32-28 {Old. [%clk 0:04]}  19 - 23 *\r\n\r\n'
    '[Game "Bushi"]   [Bianco  "René Müller"] 1.e1xe3 {Old. [%clk 0:04]} e10xe8 *\r\n'
)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.pdn").write_bytes(LOOSE.encode("cp1252"))
    return tmp_path / "a.pdn"


def test_setting_a_tag_changes_no_other_byte(path):
    with kifu.edit(path) as file:
        for record in file:
            assert record.guessed_encoding == "windows-1252"
            record.tags["White"] = "Zoë"
    assert path.read_bytes() == LOOSE.replace(' "René Müller"', '"Zoë"').encode("cp1252")


def test_setting_a_comment_keeps_its_commands(path):
    with kifu.edit(path) as file:
        for record in file:
            record.moves[0].comment = "New."
    assert [it.moves[0].comment for it in kifu.read(path)] == ["New. [%clk 0:04]"] * 2
    assert b"  19 - 23 *" in path.read_bytes()
    move = file[0].moves[0]
    move.comment += " More."
    assert move.comment == "New. [%clk 0:04] More."
    move.comments = []
    assert move.comment == ""


def test_records_are_deleted_replaced_and_added(path):
    with kifu.edit(path) as file:
        del file[0]
        file.append(kifu.Record("russian"))
        file[-1].moves.append("c3-d4")
        file.append(kifu.Record("pool"))
        file[2] = kifu.Record("english")
    assert [(it.game, it.plies) for it in kifu.read(path)] == [
        ("bushi", 2),
        ("russian", 1),
        ("english", 0),
    ]
    assert path.read_bytes().startswith(b'[Game "Bushi"]   [Bianco  "Ren\xe9')


def test_what_cant_be_saved_leaves_the_file(path):
    file = kifu.edit(path)
    file[0].tags["Site"] = "Минск"
    with pytest.raises(kifu.WriteError, match="encoding="):
        file.save()
    stale = kifu.edit(path)
    del stale[0]
    with kifu.edit(path, encoding="cp1252") as named:
        named[0].tags["Site"] = "Минск"
        with pytest.warns(kifu.KifuWarning, match="to UTF-8"):
            named.save()
        del named[0].tags["Site"]
    with pytest.raises(kifu.WriteError, match="changed on disk"):
        stale.save()


def test_draws_and_the_outcome_are_those_of_check():
    record = kifu.parse(
        '[Game "Bushi"] 1. d2-d3 d9-d8 2. d3-d2 d8-d9 3. d2-d3 d9-d8 4. d3-d2 d8-d9 1-0'
    )
    assert [(claim.rule, claim.ply, claim.number) for claim in record.draws] == [
        ("repetition", 8, "4...")
    ]
    assert (str(record.outcome), record.outcome.winner_on_board) == ("1-0 (Black won)", None)
    assert json.loads(record.to_check_json(draws=True))["draws"] == [
        {"rule": "repetition", "ply": 8}
    ]
