import itertools
import json
import pickle
import random
import re

import pytest

import kifu
from conftest import FIXTURES, random_record


@pytest.mark.parametrize(
    ("name", "start"), [("a.pdn", "[Event"), ("a.json", "[\n{"), ("a.JSONL", "{")]
)
def test_what_is_written_reads_back(tmp_path, name, start):
    records = list(kifu.read(FIXTURES))
    assert kifu.write(iter(records), tmp_path / name) == len(records)
    assert (tmp_path / name).read_text().startswith(start)
    assert list(kifu.read(tmp_path / name)) == records


def test_a_file_may_be_replaced_while_it_is_read(tmp_path, archive):
    path = tmp_path / "a.pdn"
    path.write_bytes(archive.read_bytes())
    assert kifu.write(kifu.find(path, variant="bushi"), path, force=True) == 600
    assert {record.game for record in kifu.read(path)} == {"bushi"}


def test_an_exception_leaves_the_old_file_and_no_other(tmp_path, annotated):
    def records():
        yield annotated
        raise KeyboardInterrupt

    path = tmp_path / "a.pdn"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        kifu.write(records(), path)
    with pytest.raises(TypeError, match="Record"):
        kifu.write([annotated, "text"], path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.parametrize("name", ["none/a.pdn", "a.pdn.gz", "a.csv", "."])
def test_what_cant_be_written_is_refused(tmp_path, annotated, name):
    with pytest.raises(kifu.Error):
        kifu.write(annotated, tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_the_format_can_be_named_and_what_text_cant_hold_is_told(tmp_path, annotated):
    annotated.moves[0].comments = ["a } b"]
    kifu.write(annotated, tmp_path / "a", format="json")
    assert json.loads((tmp_path / "a").read_text())[0]["moves"][0]["comments"] == ["a } b"]
    with pytest.warns(kifu.KifuWarning):
        kifu.write(annotated, tmp_path / "a")


def test_a_file_is_not_emptied_by_a_used_up_reader_or_a_search_in_vain(tmp_path, annotated):
    path = tmp_path / "a.pdn"
    kifu.write(annotated, path)
    reader = kifu.read(path)
    assert list(reader) == [annotated]
    for use in [kifu.plies, kifu.find, lambda it: kifu.write(it, path)]:
        with pytest.raises(kifu.InputError, match="used up"):
            use(reader)
    with pytest.raises(kifu.WriteError, match="no record") as raised:
        kifu.write(kifu.find(path, player="nobody"), path)
    assert (raised.value.file, list(kifu.read(path))) == (str(path), [annotated])


def test_a_misread_source_is_kept_whatever_became_of_its_records(tmp_path):
    old = (FIXTURES / "slip.pdn").read_text().replace("Sample", "René").encode("latin-1")
    path = tmp_path / "a.pdn"
    path.write_bytes(old)
    [record] = kifu.read(path, encoding="utf-8")
    for edition in [record, record.mend().record, pickle.loads(pickle.dumps(record))]:
        with pytest.raises(kifu.WriteError, match="encoding"):
            kifu.write(edition, path)
    assert path.read_bytes() == old
    kifu.write((it.mend().record for it in kifu.read(path)), path)
    assert [(it.tags["Event"], it.valid) for it in kifu.read(path)] == [("René", True)]


def test_a_selection_replaces_its_source_only_by_force(tmp_path, archive):
    path = tmp_path / "a.pdn"
    kifu.write(kifu.read(FIXTURES), path)
    old = path.read_bytes()
    others = list(kifu.read(FIXTURES))
    with pytest.raises(kifu.WriteError, match="force=True"):
        kifu.write([*others, *kifu.find(path, variant="bushi")], path)
    with pytest.raises(kifu.WriteError, match="only 0 of"):
        kifu.write(kifu.find([path, archive], plies=40, variant="bushi"), path)
    assert path.read_bytes() == old


def test_a_source_that_changed_on_disk_is_kept(tmp_path, annotated):
    path = tmp_path / "a.pdn"
    kifu.write(annotated, path)
    with path.open("rb") as stream:
        readings = [list(kifu.read(path)), list(kifu.read(stream))]
    mine = [*kifu.read(path), kifu.Record("bushi")]
    for _ in range(2):
        kifu.write(mine, path)
    for stale in readings:
        with pytest.raises(kifu.WriteError, match="changed on disk"):
            kifu.write(stale, path)
    assert list(kifu.read(path)) == mine


def test_a_merge_and_a_dedup_may_replace_their_sources(tmp_path, annotated):
    ours, theirs = tmp_path / "a.pdn", tmp_path / "b.pdn"
    kifu.write([annotated, annotated], ours)
    found = kifu.dedup(ours)
    assert [(pair.kept[1], pair.copy[1]) for pair in found.dropped] == [(1, 2)]
    assert kifu.write(found, ours) == 1
    annotated.tags["Annotator"] = "Ada"
    for path in [ours, theirs]:
        kifu.write(annotated.copy(), theirs)
        assert kifu.write(kifu.merge_all(ours, theirs), path) == 1
        assert next(kifu.read(path)).tags["Annotator"] == "Ada"


def test_no_tag_is_added_that_fmt_would_not_add(tmp_path):
    kifu.write(kifu.parse("1. 22-18 *"), tmp_path / "a.pdn")
    assert (tmp_path / "a.pdn").read_text() == "1. 22-18 *\n"


def spoiled_text(rng, words):
    """Records of both games with loose ends. Each of `words` that is used stands in it once."""
    text = ""
    for _ in range(rng.randint(1, 4)):
        record = random_record(rng.choice(["bushi", "international"]), 6, rng.random())
        record.tags["White"] = next(words)
        pieces = ["{%s}", "{%s", "%s}", "%% %s\n", "%s"]
        end = rng.choice(["*", "*", ""])
        text += f"{str(record).rstrip()[:-1]}{rng.choice(pieces) % next(words)} {end}\n\n"
    return text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("format", ["text", "json", "jsonl"])
@pytest.mark.filterwarnings("ignore::kifu.KifuWarning")
def test_write_loses_nothing(tmp_path, encoding, line_end, format):
    def contents(path):
        records = kifu.read(path)
        return [(len(it), it.valid, re.findall(r"Zq[a-z]+", str(it))) for it in records]

    rng = random.Random(f"{encoding}{line_end}{format}")
    words = ("Zq" + "".join(rng.choices("abcdefgh", k=7)) + "é" for _ in itertools.count())
    path, written = tmp_path / "a.dat", 0
    for _ in range(8):
        text = spoiled_text(rng, words)
        if format != "text":
            lines = [record.to_json() for record in kifu.read_text(text)]
            text = (
                "[\n" + ",\n".join(lines) + "\n]\n" if format == "json" else "\n".join([*lines, ""])
            )
        old = text.replace("\n", line_end).encode(encoding)
        for out in [tmp_path / "new.pdn", path]:
            path.write_bytes(old)
            before = contents(path)
            try:
                kifu.write(kifu.read(path), out)
            except kifu.WriteError:
                assert path.read_bytes() == old
                continue
            assert contents(out) == before, text
            written += 1
        new = path.read_bytes().decode(encoding)
        assert (new[:2], "é" in new) == (old.decode(encoding)[:2], True)
        assert new.count("\n") == new.count(line_end)
    assert written > 12
