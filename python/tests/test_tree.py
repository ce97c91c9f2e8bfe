import random
from collections.abc import Sequence

import pytest

import kifu
from conftest import first, random_record


def walk(line):
    for move in line:
        yield move
        for variation in move.variations:
            yield from walk(variation)


def test_a_line_is_a_sequence(annotated):
    line, moves = annotated.moves, list(annotated)
    assert isinstance(line, Sequence)
    assert len(line) == len(annotated) == annotated.plies
    assert (line[-1], line[1:6:2], list(reversed(line))) == (moves[-1], moves[1:6:2], moves[::-1])
    assert (line.index(moves[3]), line.count(moves[3]), moves[3] in line) == (3, 1, True)
    for index in [len(line), -len(line) - 1]:
        with pytest.raises(IndexError):
            line[index]


def test_annotations_and_variations_are_read():
    moves = first("international.pdn").moves
    assert moves.comment == "Random moves, annotated to show the notation."
    assert (moves[0].commands, moves[31].marks, moves[30].nags) == ({"clk": "1:20:00"}, "$19", (4,))
    [variation] = moves[4].variations
    assert (str(variation), variation.replaces) == ("30-25 6-11 39-33", moves[4])
    inner = variation[1].variations[0][0]
    assert (inner.number, inner.ply, inner.side) == ("3...", 6, "black")
    assert inner.position_before == variation[0].position
    assert (moves.replaces, inner.line[0]) == (None, inner)


def test_a_comment_is_found_and_replaced_wherever_it_stands():
    record = kifu.parse('{top} [Game "Bushi"] 1. {a} e1:e3 {b} (1. d2-d3) {c} *')
    move = record.moves[0]
    assert (move.comments, move.comment) == (("a", "b", "c"), "a b c")
    assert record.comments_before == ("top",)
    move.variations[0].discard()
    assert move.comment == "a b c"
    move.comment += " d"
    assert kifu.parse(str(record)).moves[0].comments == ("a b c d",)
    move.comment = ""
    assert move.comments == ()


def test_play_goes_on_from_a_set_up():
    record = kifu.parse('[GameType "20"] 1. 32-28 /FEN "W:W46:B5"/ *')
    assert record.moves[0].setups == ("W:W46:B5",)
    assert record.moves.append("46-41").position_before.fen == "W:W46:B5"


def test_moves_after_a_fault_keep_their_text_and_can_be_put_right():
    record = first("slip.pdn")
    last = record.moves[-1]
    assert (last.text, last.position, last.play, last.side) == ("40x29", None, None, None)
    with pytest.raises(kifu.IllegalMoveError, match="earlier fault"):
        record.moves.append("14-20")
    record.moves[26].text = "49-43"
    assert (record.valid, last.side) == (True, "white")


def test_a_refused_edit_changes_nothing(annotated):
    before, line = str(annotated), annotated.moves
    legal = annotated.end.legal_moves()[0]
    edits = [
        lambda: line.append("hello"),
        lambda: line.extend([legal, legal]),
        lambda: line.insert(0, line[1]),
        lambda: line.__setitem__(0, line[1]),
        lambda: line[0].add_variation(line[0], line[0]),
        lambda: setattr(line[0], "marks", "good"),
        lambda: setattr(annotated, "result", "3-7"),
        line.promote,
        line.discard,
    ]
    for edit in edits:
        with pytest.raises(kifu.InputError):
            edit()
        assert str(annotated) == before


def test_an_edit_that_breaks_later_moves_shows_in_the_verdict(annotated):
    gone = annotated.moves[0]
    text = gone.text
    del annotated.moves[0]
    assert not annotated.valid
    with pytest.raises(kifu.RemovedError):
        gone.comment = "lost"
    assert repr(gone) == "<kifu.Move, removed>"
    annotated.moves.insert(0, text)
    assert annotated.valid


def test_a_copy_is_edited_apart(annotated):
    copy = annotated.copy()
    del copy.moves[2:]
    assert (len(copy), copy == annotated, len(annotated) > 2) == (2, False, True)


def test_text_that_looks_like_notation_stays_text(game):
    record = random_record(game, 2, 1)
    record.tags["Event"] = 'a "b"] 1. e1:e3 *'
    record.moves[0].comment = "see } 1-0 ("
    assert kifu.parse(record.to_json()) == record
    with pytest.warns(kifu.KifuWarning):
        again = kifu.parse(record.to_text())
    assert (again.valid, again.plies, again.tags["Event"]) == (True, 2, record.tags["Event"])


def test_variations_nest_only_as_deeply_as_they_can_be_read():
    record = kifu.parse('[GameType "20"] 1. 32-28' + " (1. 32-28" * 200 + ")" * 200 + " *")
    innermost = list(walk(record.moves))[-1]
    with pytest.raises(kifu.InputError, match="200"):
        innermost.add_variation("32-28")
    assert (record.valid, innermost.variations) == (True, ())


@pytest.mark.parametrize("seed", range(3))
def test_a_move_stays_the_same_move_through_any_edits(game, seed):
    rng = random.Random(seed)
    record = random_record(game, 8, seed)
    names = {}
    for step in range(60):
        for move in walk(record.moves):
            if not move.comment:
                move.comment = name = str(len(names))
                names[name] = move
        move = rng.choice(list(walk(record.moves)))
        line, before = move.line, move.position_before
        choice = rng.random()
        if choice < 0.45 and before:
            added = move.add_variation(rng.choice(before.legal_moves()))
            added.append(rng.choice(added[0].position.legal_moves()))
        elif choice < 0.8 and line.replaces:
            line.promote()
        elif choice < 0.87 and line.replaces:
            line.discard()
        elif choice < 0.93 and move.play:
            line.insert(move.ply - line[0].ply, move.play)
        elif len(line) > 1:
            del line[rng.randrange(len(line))]
        present = {move.comment: move.ply for move in walk(record.moves)}
        for name, kept in names.items():
            if name in present:
                assert (kept.comment, kept.ply) == (name, present[name]), step
            else:
                with pytest.raises(kifu.RemovedError):
                    _ = kept.text


def test_a_line_is_searched_by_any_move_or_its_text(annotated):
    move = annotated[3]
    assert [annotated.moves.index(it) for it in [move, move.play, move.text]] == [3, 3, 3]
    assert [it in annotated for it in [move.text, "hello", None]] == [True, False, False]


def test_a_variation_goes_with_its_last_move(annotated, tmp_path):
    move = annotated[0]
    variation = move.add_variation(move)
    only = variation[0]
    assert variation.pop() == move.text
    assert (move.variations, only == move, only in [move, only]) == ((), False, True)
    assert kifu.write(annotated, tmp_path / "a.pdn") == 1
    annotated.moves.clear()
    assert (len(annotated), annotated.valid) == (0, True)


def test_what_an_edit_wouldnt_reach_refuses_it(annotated):
    for mapping in [annotated[0].commands, annotated.rules, annotated.start.rules]:
        with pytest.raises(TypeError):
            mapping["a"] = "b"
    assert kifu.Position(annotated.game, rules=annotated.rules) == annotated.start
