import gzip
import io
import zipfile

import pytest

import kifu
from conftest import FIXTURES, first

BUSHI = '[Game "Bushi"] [White "Zoë"] 1. e1:e3 e10:e8 *\n'
RUSSIAN = '[GameType "25"] [White "Иванов"] [Black "Петров"] 1. c3-d4 {Хороший ход} *\n'


def texts(records):
    return [str(record) for record in records]


def test_every_kind_of_source_gives_the_same_records(tmp_path):
    path = FIXTURES / "league.bushi"
    data = path.read_bytes()
    (tmp_path / "a.bushi.gz").write_bytes(gzip.compress(data))
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as packed:
        packed.writestr("inner.bushi", data)
    (tmp_path / "a.jsonl").write_text("\n".join(it.to_json() for it in kifu.read(path)))
    expected = texts(kifu.read(path))
    assert len(expected) == 4
    with path.open() as text_file, path.open("rb") as binary_file:
        sources = [str(path), [path], text_file, binary_file, io.BytesIO(gzip.compress(data))]
        for source in [*sources, io.StringIO(data.decode()), *tmp_path.iterdir()]:
            assert texts(kifu.read(source)) == expected, source
    assert texts(kifu.read_text(data.decode())) == expected


def test_a_record_knows_its_file_and_number():
    paths = [FIXTURES / "club.bushi", FIXTURES / "international.pdn"]
    found = [(record.file, record.number) for record in kifu.read(iter(paths))]
    assert found == [(str(paths[0]), 1), (str(paths[1]), 1), (str(paths[1]), 2)]
    assert kifu.Record("bushi").file is None


def test_a_large_source_comes_in_order_from_a_path_a_stream_and_a_string(archive):
    for reader in [kifu.read(archive), kifu.read(io.BytesIO(archive.read_bytes()))]:
        assert [record.number for record in reader] == list(range(1, 1201))
    games = [record.game for record in kifu.read_text(archive.read_text())]
    assert games == ["bushi", "international"] * 600


def test_reading_is_lazy():
    class Endless:
        calls = 0

        def read(self, size):
            self.calls += size > 0
            return BUSHI * (size // len(BUSHI))

    stream = Endless()
    with kifu.read(stream) as reader:
        assert stream.calls == 0
        assert next(reader).valid
        assert stream.calls < 10
    assert list(reader) == []


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf_8_sig", "UTF-16LE", "cp1251", "KOI8-R", "cp866"]
)
def test_an_encoding_may_be_named_as_python_names_it(encoding):
    record = next(kifu.read(io.BytesIO(RUSSIAN.encode(encoding)), encoding=encoding))
    assert (record.tags["White"], record.moves[0].comment) == ("Иванов", "Хороший ход")


def test_an_encoding_is_detected_and_a_string_needs_none():
    assert next(kifu.read(io.BytesIO(RUSSIAN.encode("cp1251")))).tags["White"] == "Иванов"
    assert next(kifu.read(io.BytesIO(BUSHI.encode("latin-1")), encoding="latin-1")).valid
    assert kifu.parse(BUSHI).tags["White"] == "Zoë"


def test_the_game_and_the_rules_overrule_the_tags():
    assert kifu.parse(RUSSIAN, game="brazilian").game == "brazilian"
    assert kifu.parse(BUSHI, rules={"repeat-jump": "free"}).rules["repeat-jump"] == "free"


@pytest.mark.parametrize(
    "options",
    [{"game": "chess"}, {"rules": {"bonus": "never"}}, {"encoding": "klingon"}, {"threads": 0}],
)
def test_a_wrong_option_is_refused_at_once(options):
    with pytest.raises(kifu.InputError):
        kifu.read(FIXTURES, **options)


def test_a_missing_path_raises_at_once_and_text_is_told_from_a_path(tmp_path):
    with pytest.raises(FileNotFoundError):
        kifu.read(tmp_path / "none.pdn")
    for text in [BUSHI, BUSHI * 500, "1. 32-28 *"]:
        with pytest.raises(kifu.InputError, match="read_text"):
            kifu.read(text)


def test_a_bad_file_takes_no_neighbour_with_it(tmp_path):
    (tmp_path / "a.pdn").write_bytes(b"%PDF-1.4")
    (tmp_path / "b.bushi").write_text(BUSHI)
    paths = sorted(tmp_path.iterdir())
    records = []
    with pytest.raises(kifu.ReadError, match="PDF") as raised:
        records.extend(kifu.read(paths))
    assert (len(records), raised.value.file) == (1, str(paths[0]))
    errors = []
    assert len(list(kifu.read([*paths, tmp_path / "none"], on_error=errors.append))) == 1
    assert [error.file for error in errors] == [str(paths[0]), str(tmp_path / "none")]


def test_a_file_that_is_cut_off_gives_its_start_and_then_raises(archive):
    records = []
    with pytest.raises(kifu.ReadError, match="cut off"):
        records.extend(kifu.read(io.BytesIO(gzip.compress(archive.read_bytes())[:-200])))
    assert 0 < len(records) < 1200


def test_an_exception_of_the_stream_is_the_callers_own():
    class Failing:
        def read(self, size):
            return b"" if size == 0 else 1 / 0

    with pytest.raises(ZeroDivisionError):
        list(kifu.read(Failing()))


def test_a_record_that_cant_be_read_is_invalid_and_is_never_taken_for_an_empty_one(tmp_path):
    good = '{"game": "bushi", "moves": ["e1:e3"]}\n'
    text = good + '{"game": "bushi", "moves": [7]}\n' + good
    records = list(kifu.read_text(text))
    assert [(it.number, it.valid) for it in records] == [(1, True), (2, False), (3, True)]
    lost = records[1]
    assert lost.diagnostics[0].line == 2
    uses = [lost.to_text, lost.to_json, lost.mend, lambda: kifu.diff(lost, records[0])]
    uses += [lambda: lost.tags.update(Event="x"), lambda: kifu.write(records, tmp_path / "a.pdn")]
    for use in uses:
        with pytest.raises(kifu.ReadError, match=r"^-:2:"):
            use()
    with pytest.warns(kifu.KifuWarning, match="passed over: -:2:"):
        assert kifu.plies(kifu.read_text(text))["record"] == [1, 3]


@pytest.mark.parametrize("text", ["", BUSHI * 2])
def test_parse_wants_just_one_record(text):
    with pytest.raises(kifu.ReadError):
        kifu.parse(text)


def test_tags_are_a_mapping_in_any_case_and_language():
    record = kifu.parse('[GameType "22"] [Bianco "Rossi"] [Note "a"] [NOTE "b"] 1. 22-18 1-0')
    tags = record.tags
    assert dict(tags) == {"GameType": "22", "Bianco": "Rossi", "Note": "a"}
    assert (tags["white"], tags["Black"], tags["Result"]) == ("Rossi", "?", record.result)
    assert (tags.get("Black"), tags.pop("Black", None), "Black" in tags) == (None, None, False)
    for name in ["Opening", 7]:
        with pytest.raises(KeyError):
            tags[name]
    with pytest.raises(KeyError):
        tags.pop("Black")
    assert (tags.setdefault("Black", "Bo"), tags.pop("note")) == ("Bo", "a")
    assert list(kifu.parse(str(record)).tags)[:3] == ["GameType", "Bianco", "Black"]


def test_a_tag_that_bears_on_play_takes_effect():
    record = first("club.bushi")
    record.tags["Result"] = "0-1"
    assert record.winner == "white"
    record.tags["FEN"] = "nonsense"
    assert (record.valid, record.start) == (False, None)
