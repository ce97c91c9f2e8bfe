"""Threads, signals, forks, and input that nobody meant."""

import contextlib
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

import kifu
from conftest import FIXTURES

# Only a hang takes this long.
PATIENCE = 120

WAITING = """
import kifu, sys, threading, time
def announce():
    # This runs only if the main thread has let go of the GIL.
    time.sleep(0.3)
    print("waiting", flush=True)
threading.Thread(target=announce).start()
try:
    {call}
except KeyboardInterrupt:
    print("interrupted")
"""


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize(
    "call",
    [
        "list(kifu.read('-'))",
        "list(kifu.find('-', player='nobody'))",
        "kifu.plies('-')",
        "kifu.arrays('-')",
        "kifu.diff_all('-', [])",
    ],
)
def test_endless_work_releases_the_gil_and_is_interrupted(call):
    command = [sys.executable, "-c", WAITING.format(call=call)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        watchdog = threading.Timer(PATIENCE, child.kill)
        watchdog.start()
        child.stdin.write((FIXTURES / "league.bushi").read_bytes() * 300)
        child.stdin.flush()
        assert child.stdout.readline() == b"waiting\n"
        child.send_signal(signal.SIGINT)
        assert (child.stdout.readline(), child.wait()) == (b"interrupted\n", 0)
        watchdog.cancel()


@pytest.mark.usefixtures("ctrl_c")
def test_a_long_comparison_lets_other_threads_run_and_is_interrupted(archive):
    records = list(kifu.read(archive))
    are_read = threading.Event()

    def all_records():
        yield from records
        are_read.set()

    def interrupt():
        are_read.wait()
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        kifu.merge_all(records * 10, all_records())


def test_threads_share_a_reader(archive):
    reader = kifu.read(archive)
    with ThreadPoolExecutor(4) as pool:
        parts = pool.map(lambda _: [record.number for record in reader], range(4))
    assert sorted(number for part in parts for number in part) == list(range(1, 1201))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_start_a_reader_but_not_go_on_with_one(archive):
    started, fresh = kifu.read(archive), kifu.read(archive)
    next(started)
    child = os.fork()
    if child == 0:
        status = 1
        try:
            with pytest.raises(RuntimeError, match="another process"):
                next(started)
            status = 0 if len(list(fresh)) == 1200 else 1
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0
    assert len(list(started)) == 1199


@pytest.mark.skipif(not hasattr(kifu._native, "_provoke_panic"), reason="needs a debug build")
def test_a_panic_becomes_an_ordinary_exception(capfd):
    with pytest.raises(kifu.InternalError, match="provoked"):
        kifu._native._provoke_panic()
    assert capfd.readouterr().err == ""


def use_everything(record):
    values = [record, record.moves, record.start, *record.moves[:3], *record.moves[-1:]]
    for value in values:
        for name in dir(value):
            getattr(value, name)
        repr(value)
    assert pickle.loads(pickle.dumps(record)).diagnostics == record.diagnostics
    record._repr_html_(), record._repr_svg_(), record.mend(), kifu.merge(record, record)
    assert len(kifu.plies(record)) == len(kifu.arrays(record)) == record.plies
    list(kifu.find(record, jumps=1))


def test_mangled_records_raise_nothing_but_kifus_own_errors(annotated):
    rng = random.Random(1)
    valid = set()
    for _ in range(60):
        text = list(rng.choice([annotated.to_text()[:420], annotated.to_json()]))
        for _ in range(rng.randrange(4)):
            text[rng.randrange(len(text))] = rng.choice('(){}[]"%\n/x-+?0919aé\0 ')
        with warnings.catch_warnings(), contextlib.suppress(kifu.ReadError):
            warnings.simplefilter("ignore", kifu.KifuWarning)
            for record in kifu.read_text("".join(text)):
                valid.add(record.valid)
                use_everything(record)
    assert valid == {True, False}
