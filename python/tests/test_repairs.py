import pickle

import pytest

import kifu
from conftest import first

SLIPS = {
    "bushi": ('[Game "Bushi"]\n1.e1xe4 e10xe8 2.e3-e4 e8-e7 3.e4-e5 *', "e1:e3"),
    "international": ('[GameType "20"]\n1.32-28 19-23 2.28x19 14x32 3.37-32 10-14 *', "14x23"),
}


def test_a_diagnostic_has_its_place_cause_and_suggestions():
    record = first("slip.pdn")
    [fault] = record.diagnostics
    assert (fault.severity, fault.ply, fault.end_column) == ("error", 38, 64)
    assert str(fault).startswith(f"{record.file}:9:59: error[unfinished-capture]: the man on 25")
    assert "^^^^^" in fault.report
    assert (fault.related[0].line, fault.related[0].column) == (8, 51)
    best = fault.suggestions[0]
    assert (best.kind, best.certain, best.rest_legal) == ("edit", True, True)
    assert best.edits == (kifu.Edit(ply=27, found="49-44", replacement="49-43", line=8, column=51),)


def test_validate_raises_the_first_error_with_its_place(game):
    with pytest.raises(kifu.InputError, match=r"^-:2:\d+: ") as raised:
        kifu.parse(SLIPS[game][0]).validate()
    again = pickle.loads(pickle.dumps(raised.value))
    assert (again.line, again.code, str(again)) == (2, raised.value.code, str(raised.value))
    assert kifu.Record(game).validate() is None


def test_a_warning_leaves_a_record_valid():
    record = kifu.parse("1. 32-28 19-23 *")
    assert record.valid
    assert [(it.severity, it.code) for it in record.diagnostics] == [("warning", "assumed-game")]


def test_mending_gives_a_new_record_and_keeps_the_layout(game):
    text, meant = SLIPS[game]
    record = kifu.parse(text)
    for copy in [record, pickle.loads(pickle.dumps(record))]:
        mending = copy.mend()
        assert (mending.record.valid, mending.faults_left, len(mending.repairs)) == (True, 0, 1)
        assert meant in [move.text for move in mending.record]
        assert (mending.record.number, copy.valid) == (1, False)
    assert " 3." + text.split(" 3.")[1] in record.mend().text


def test_a_valid_record_is_left_alone(annotated):
    mending = annotated.mend()
    assert (mending.record, mending.repairs) == (annotated, ())
    assert mending.record is not annotated


def test_a_chosen_suggestion_is_made_but_not_one_of_another_record():
    record = first("slip.pdn")
    stood = record.diagnostics[0].suggestions[1]
    mended = record.mend(stood).record
    assert (stood.certain, mended.valid, mended.moves[26].text) == (False, True, "49-44")
    with pytest.raises(kifu.InputError, match="can't be made"):
        kifu.parse(SLIPS["bushi"][0]).mend(stood)


def test_a_pickled_record_keeps_its_verdict_until_it_is_edited():
    record = first("slip.pdn")
    again = pickle.loads(pickle.dumps(record))
    assert (again.diagnostics, again.file, again.valid) == (record.diagnostics, record.file, False)
    again.moves[26] = "49-43"
    assert (again.diagnostics, again.valid) == ((), True)
