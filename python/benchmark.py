"""Times the package against other Python libraries, and measures its memory on 1 GB.

    pip install './python[pandas,polars]' py-draughts==1.10.1 dame-rs==0.2.0
    python python/benchmark.py

py-draughts is GPL. It is only run beside kifu here, and is no part of the package.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import dame
import draughts

import kifu

DATA = Path(os.environ.get("KIFU_DATA", Path(__file__).parent / "../../shared/data"))
ARCHIVE_PLIES = 1_160_000
ROUNDS = 7

LOOP = """
for record in kifu.read(path):
    if record.valid:
        record.tags["White"], [move.position.fen for move in record.moves]
"""
IN_FLAT_MEMORY = {
    "the loop": LOOP,
    "iter_plies": "for table in kifu.iter_plies(path): pass",
    "iter_arrays": "for batch in kifu.iter_arrays(path): pass",
    "find": "for record in kifu.find(path, jumps='5..'): pass",
}


def games(name: str, game: str) -> list[kifu.Record]:
    """The valid records of a real archive, or seeded random games if it isn't here."""
    if (DATA / name).exists():
        return [record for record in kifu.read(DATA / name) if record.valid]
    print(f"({name} isn't here, so random games stand in for it)")
    rng = random.Random(1)
    records = [kifu.Record(game) for _ in range(200)]
    for record in records:
        while record.plies < 100 and record.end and (moves := record.end.legal_moves()):
            record.moves.append(rng.choice(moves))
    return records


def repeated(records: list[kifu.Record], path: Path, times: int) -> Path:
    text = "".join(record.to_text() + "\n" for record in records).encode()
    with path.open("wb") as file:
        for _ in range(times):
            file.write(text)
    return path


def race(jobs: dict[str, Callable[[], object]]) -> dict[str, float]:
    """Each job's best time in seconds. They take turns, so that a busy moment hits all alike."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            started = time.perf_counter()
            result = job()
            best[name] = min(best[name], time.perf_counter() - started)
            del result
    return best


def report(times: dict[str, float], plies: int, yardstick: str) -> None:
    for name, seconds in times.items():
        ratio = times[yardstick] / seconds
        print(f"  {name}: {plies / seconds:,.0f} plies a second, {ratio:.2f} times {yardstick}")


def loop(path: Path) -> None:
    exec(LOOP, {"kifu": kifu, "path": path})


def against_py_draughts(records: list[kifu.Record], folder: Path) -> None:
    # py-draughts takes the move 1-12 for the end of a game whose Result tag says 1-1.
    texts = [record.to_text().replace("[Result ", "[Outcome ") for record in records]
    for record, text in zip(records, texts, strict=True):
        board = draughts.Board.from_pdn(text)
        assert kifu.Position("international", board.fen.split('"')[1]) == record.end
    path = repeated(records, folder / "games.pdn", 1)
    plies = sum(record.plies for record in records)
    print(f"Replaying {len(records)} games, {plies:,} plies; only kifu makes the FENs")
    jobs: dict[str, Callable[[], object]] = {
        "py-draughts": lambda: [draughts.Board.from_pdn(text) for text in texts],
        "the loop": lambda: loop(path),
    }
    report(race(jobs), plies, "py-draughts")


def in_bulk(records: list[kifu.Record], folder: Path) -> None:
    plies = sum(record.plies for record in records)
    times = ARCHIVE_PLIES // plies + 1
    path = repeated(records, folder / "archive", times)
    print(f"An archive of {records[0].game}, {plies * times:,} plies")
    jobs: dict[str, Callable[[], object]] = {
        "plies": lambda: kifu.plies(path),
        "plies on one thread": lambda: kifu.plies(kifu.read(path, threads=1)),
        "plies to pandas": lambda: kifu.plies(path).to_pandas(),
        "plies to Polars": lambda: kifu.plies(path).to_polars(),
        "arrays": lambda: kifu.arrays(path),
        "the loop": lambda: loop(path),
    }
    if records[0].game == "international":
        jobs["dame-rs"] = lambda: dame.OpeningBook.from_file(path, plies=1000)
        jobs["dame-rs, 20 plies of each game"] = lambda: dame.OpeningBook.from_file(path)
    report(race(jobs), plies * times, "dame-rs" if "dame-rs" in jobs else "the loop")


def peak_megabytes(code: str, path: Path) -> float:
    """Of a new process, by Linux's count."""
    tell = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    program = f"import kifu, sys\npath = sys.argv[1]\n{code}\n{tell}"
    return int(subprocess.check_output([sys.executable, "-c", program, path])) / 1000


def memory(records: list[kifu.Record], folder: Path) -> None:
    size = repeated(records, folder / "once", 1).stat().st_size
    tenth = repeated(records, folder / "tenth", 10**8 // size + 1)
    whole = repeated(records, folder / "whole", 10**9 // size + 1)
    print(f"Peak memory; importing kifu takes {peak_megabytes('', tenth):.0f} MB")
    for name, code in IN_FLAT_MEMORY.items():
        small, large = peak_megabytes(code, tenth), peak_megabytes(code, whole)
        print(f"  {name}: {small:.0f} MB on 100 MB, {large:.0f} MB on 1 GB")


def main() -> None:
    international = games("pdn/dammen/wk2007.pdn", "international")
    with tempfile.TemporaryDirectory() as name:
        against_py_draughts(international, Path(name))
        in_bulk(international, Path(name))
        in_bulk(games("bushi/dagaz.bushi", "bushi"), Path(name))
        if "--no-memory" not in sys.argv:
            memory(international, Path(name))


if __name__ == "__main__":
    main()
