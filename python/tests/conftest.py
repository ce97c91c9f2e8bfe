import random
import signal
from pathlib import Path

import pytest

import kifu

PROJECT = Path(__file__).resolve().parents[2]
FIXTURES = PROJECT / "fixtures"


def first(name):
    return next(kifu.read(FIXTURES / name))


def random_record(game, plies, seed):
    rng = random.Random(seed)
    record = kifu.Record(game)
    while record.plies < plies and (moves := record.end.legal_moves()):
        record.moves.append(rng.choice(moves))
    return record


@pytest.fixture(params=["club.bushi", "international.pdn"])
def annotated(request):
    return first(request.param)


@pytest.fixture(params=["bushi", "international"])
def game(request):
    return request.param


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    """Of many chunks, with both games in turn."""
    pair = "".join(f"{random_record(game, 40, 1)}\n" for game in ["bushi", "international"])
    path = tmp_path_factory.mktemp("archive") / "mixed.pdn"
    path.write_text(pair * 600)
    return path


@pytest.fixture
def ctrl_c():
    """A shell's background job ignores SIGINT, and so do the processes that it starts."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)
