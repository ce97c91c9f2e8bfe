"""What makes the package feel like any other: pickles, reprs, docstrings, types and pictures."""

import copy
import inspect
import pickle
import subprocess
import sys
import xml.etree.ElementTree as ElementTree
from html.parser import HTMLParser

import pytest

import kifu
from conftest import PROJECT, first

HOSTILE = '</iframe></script><script>alert("&")</script>\x1b[2J'


def test_values_survive_pickling_and_copying(annotated):
    slip = first("slip.pdn")
    varied = next(move for move in annotated if move.variations)
    values = [annotated, annotated.moves, varied, varied.variations[0], varied.variations[0][0]]
    values += [varied.play, varied.position, annotated.tags, slip.diagnostics, slip.mend()]
    values += [kifu.diff(annotated, slip), kifu.merge(annotated, annotated), varied.position.pieces]
    for value in values:
        assert (
            pickle.loads(pickle.dumps(value)) == copy.copy(value) == copy.deepcopy(value) == value
        )
        assert "object at" not in repr(value)
    arrays = kifu.arrays(annotated)
    assert (pickle.loads(pickle.dumps(arrays)).boards == arrays.boards).all()


def test_a_stored_pickle_loads():
    record, move, play = pickle.loads((PROJECT / "python/tests/stored/1.pickle").read_bytes())
    assert (record, record.diagnostics[0].line) == (first("slip.pdn"), 9)
    assert (move, play.text) == (first("club.bushi").moves[2].variations[0][0], "d6xf8+f3-f4")


def test_arrays_that_were_pickled_without_their_rules_load():
    arrays = kifu.arrays(PROJECT / "fixtures/club.bushi")
    for name in ["paths", "rules", "memory"]:
        del vars(arrays)[name]
    loaded = pickle.loads(pickle.dumps(arrays))
    assert (loaded.boards == arrays.boards).all()
    assert (len(loaded.paths), len(loaded.rules), len(loaded.memory)) == (0, 0, 0)
    with pytest.raises(kifu.InputError, match="without their rules"):
        loaded.position(0)


def test_only_what_is_equal_is_one_key(annotated):
    again = annotated.copy()
    assert len({*annotated, *again}) == len(annotated)
    assert len({move.position for move in [*annotated, *again]}) == len(annotated)
    for value in [annotated, annotated.moves, annotated.moves[0], annotated.start]:
        assert value != str(value)
    for editable in [annotated, annotated.moves]:
        with pytest.raises(TypeError):
            hash(editable)


def test_a_record_with_no_moves_is_true(game):
    assert (len(kifu.Record(game)), bool(kifu.Record(game))) == (0, True)


def test_all_that_is_public_has_a_docstring():
    for name in set(kifu.__all__) - {"GAMES", "Side"}:
        public = getattr(kifu, name)
        assert inspect.getdoc(public), name
        for member, value in getattr(public, "__dict__", {}).items():
            if not member.startswith("_") and (callable(value) or inspect.isdatadescriptor(value)):
                assert inspect.getdoc(value), f"{name}.{member}"


def test_the_stubs_match_the_module(tmp_path):
    settings = tmp_path / "mypy.ini"
    settings.write_text("[mypy]\nignore_missing_imports = True\n")
    command = [
        sys.executable,
        "-m",
        "mypy.stubtest",
        "kifu._native",
        "--mypy-config-file",
        settings,
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


def test_users_text_stays_text_in_a_notebook_and_a_terminal(annotated):
    annotated.tags["White"] = annotated.moves[0].comment = HOSTILE
    for drawn in [annotated, annotated.moves[0], annotated.start]:
        names = {it.tag.split("}")[1] for it in ElementTree.fromstring(drawn._repr_svg_()).iter()}
        assert "circle" in names
        assert 300 < int(ElementTree.fromstring(drawn._repr_svg_()).get("width")) < 450
        assert "script" not in names
    assert "\x1b" not in repr(annotated) + repr(annotated.tags)

    elements = []
    parser = HTMLParser()
    parser.handle_starttag = lambda name, attributes: elements.append((name, dict(attributes)))
    parser.feed(annotated._repr_html_())
    [(name, attributes)] = elements
    assert (name, attributes["sandbox"]) == ("iframe", "allow-scripts")
    assert attributes["srcdoc"] == annotated.to_html()
    assert "<script>alert" not in annotated.to_html()


def test_what_has_no_position_draws_nothing():
    record = kifu.parse('[GameType "20"] [FEN "nonsense"] 1. 32-28 *')
    assert [record._repr_html_(), record._repr_svg_(), record.moves[0]._repr_svg_()] == [None] * 3
