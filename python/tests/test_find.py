import pytest

import kifu
from conftest import FIXTURES

LEAGUE, CLUB = FIXTURES / "league.bushi", FIXTURES / "club.bushi"
INTERNATIONAL, ENGLISH = FIXTURES / "international.pdn", FIXTURES / "english.pdn"
OPENED = kifu.Position("bushi").play("e1:e3").play("e10:e8").play("d2-d3").play("d9-d8")


@pytest.mark.parametrize(
    ("path", "filters", "numbers"),
    [
        (LEAGUE, {}, [1, 2, 3, 4]),
        (LEAGUE, {"player": ["ada", "BEN"]}, [1, 4]),
        (LEAGUE, {"white": "ada"}, [3, 4]),
        (LEAGUE, {"black": "ben", "event": "winter"}, [2, 4]),
        (LEAGUE, {"tags": {"Black": "cleo"}}, [3]),
        (LEAGUE, {"date": "1950.."}, []),
        (LEAGUE, {"variant": "english"}, []),
        (LEAGUE, {"winner": "white"}, [2, 3]),
        (LEAGUE, {"winner": "draw"}, [4]),
        (LEAGUE, {"plies": 4}, [2, 3, 4]),
        (LEAGUE, {"plies": range(4)}, []),
        (LEAGUE, {"plies": "5.."}, [1]),
        (LEAGUE, {"position": OPENED}, [3, 4]),
        (LEAGUE, {"after": "d2-d3 d9-d8"}, [3]),
        (LEAGUE, {"pattern": "Be3", "lasting": 3}, [1, 2, 4]),
        (CLUB, {"bonus": True}, [1]),
        (CLUB, {"move": "f1:d3"}, []),
        (CLUB, {"move": "f1:d3", "variations": True}, [1]),
        (INTERNATIONAL, {"winner": "none"}, [2]),
        (INTERNATIONAL, {"comment": "cut off"}, [1]),
        (INTERNATIONAL, {"jumps": "3..4"}, [2]),
        (INTERNATIONAL, {"material": "B1K"}, []),
        (INTERNATIONAL, {"material": "B1K", "either_side": True}, [2]),
        (INTERNATIONAL, {"crowns": True}, []),
        (ENGLISH, {"crowns": True}, [1]),
    ],
)
def test_a_filter_finds_the_same_in_a_file_and_in_memory(path, filters, numbers):
    found = [(it.number, it.matches) for it in kifu.find(path, **filters)]
    assert [number for number, _ in found] == numbers
    assert [(it.number, it.matches) for it in kifu.find(list(kifu.read(path)), **filters)] == found


def test_searches_can_be_chained_and_begin_where_a_reader_has_got_to():
    twice = kifu.find(kifu.find(LEAGUE, player="ada"), player="ben")
    assert [record.number for record in twice] == [1, 4]
    reader = kifu.read(LEAGUE)
    next(reader)
    assert [record.number for record in kifu.find(reader, player="ada")] == [3, 4]


def test_a_large_search_comes_in_order(archive):
    found = kifu.find(archive, variant="bushi")
    assert [record.number for record in found] == list(range(1, 1201, 2))


@pytest.mark.parametrize(
    "filters",
    [
        {"pattern": "Z1"},
        {"player": " "},
        {"winner": "red"},
        {"date": "yesterday"},
        {"variant": "english", "pattern": "W46"},
        {"lasting": 3},
        {"either_side": True},
        *({"plies": counts} for counts in [-1, "", "a..b", "9..3", "1..2..3", range(1, 9, 2)]),
    ],
)
def test_a_filter_that_makes_no_sense_is_refused_at_once(filters):
    with pytest.raises(kifu.InputError):
        kifu.find(LEAGUE, **filters)


def test_a_filter_that_fits_no_game_that_was_read_is_an_error():
    for source in [ENGLISH, list(kifu.read(ENGLISH))]:
        with pytest.raises(kifu.InputError, match="no square `46`"):
            list(kifu.find(source, pattern="W46"))
    assert len(list(kifu.find(kifu.read([ENGLISH, INTERNATIONAL]), pattern="W46"))) == 1
