import pickle
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import kifu

ENDING = '[GameType "21"] [FEN "W:WK19:BK31"]'
RACE = kifu.Position("bushi", "1mgg6/1gp7/p9/10/10/10/10/10/6M3/4P5 w")
GAME = '[GameType "20"] 1. 33-28 18-22 2. 39-33 {Mine.} 12-18 *'


def texts(plays):
    return [play.text for play in plays]


def test_a_win_has_its_keys_and_a_line_that_can_be_played():
    solution = kifu.solve(RACE, depth=5)
    assert (solution.outcome, solution.side, solution.wins_in) == ("win", "white", 5)
    assert solution.exact
    assert solution.gain is None
    assert solution.recorded is None
    assert texts(solution.keys) == ["e1-off", "g2-f1", "g2-g1", "g2-h1"]
    position = RACE
    for play in solution.line:
        position = position.play(play)
    assert position.winner == "white"
    assert solution.record.end == position
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_a_records_moves_are_judged_and_left_as_they_are():
    record = kifu.parse(ENDING + " 19-15 31-27 *")
    before = record.to_text()
    solution = kifu.solve(record, effort=0.02)
    assert (solution.recorded, texts(solution.refutation)) == ("refuted", ["19-15", "31-27"])
    assert record.to_text() == before
    assert "19-23" in solution.record.to_text()
    assert kifu.solve(record, ply=1, effort=0.02).recorded is None


def test_a_game_is_reviewed_annotated_and_made_into_problems():
    game = kifu.parse(GAME)
    review = kifu.analyze(game, effort=0.05)
    assert [(it.ply, it.kind) for it in review.findings] == [(3, "loses"), (4, "missed")]
    assert review.findings[0].position == game.moves[2].position
    assert str(review.findings[1]) == "With 22-27 instead, Black gains a man"
    assert game == kifu.parse(GAME)
    assert "39-33? {Mine.}" in review.record.to_text()
    assert kifu.analyze(review.record, effort=0.05).record == review.record
    [problem] = kifu.problems(game, effort=0.05)
    assert kifu.solve(problem, effort=0.05).recorded == "holds"


def test_threads_give_the_same_answers():
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: kifu.analyze(kifu.parse(GAME), effort=0.02), range(3))
    assert first.findings
    assert all(other == first for other in others)


@pytest.mark.parametrize(
    ("fen", "options", "words"),
    [
        ("W:W:B1", {}, "already over"),
        ("W:W21:B1", {"effort": 0}, "the effort is"),
        ("W:W21:B1", {"effort": float("nan")}, "the effort is"),
        ("W:W21:B1", {"depth": 0}, "the depth is"),
        ("W:WK21,K22,K23:BK1,K2,K3", {"depth": 60, "effort": 0.001}, "too large"),
    ],
)
def test_what_cant_be_solved_is_an_input_error(fen, options, words):
    with pytest.raises(kifu.InputError, match=words):
        kifu.solve(kifu.Position("english", fen), **options)


@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_stops_the_search():
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        kifu.solve(kifu.Position("international"), effort=1e6)
    # Once the search has stopped, the process is idle.
    for _ in range(100):
        before = time.process_time()
        time.sleep(0.1)
        if time.process_time() - before < 0.01:
            return
    pytest.fail("the search goes on")
