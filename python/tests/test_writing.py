import json
import pickle

import pytest

import kifu
from conftest import FIXTURES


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
    assert kifu.write(kifu.find(path, variant="bushi"), path) == 600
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
    annotated.moves[0].comment = "a } b"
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
