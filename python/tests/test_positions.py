import pickle
import random

import pytest

import kifu

JUMP = "10/10/10/10/10/4P5/4p5/10/1p8/10 b"


@pytest.mark.parametrize("game", kifu.GAMES)
def test_every_legal_move_survives_text_and_pickling(game):
    rng = random.Random(1)
    position = kifu.Position(game)
    assert position.legal_moves()
    for _ in range(60):
        plays = position.legal_moves()
        if not plays:
            break
        assert len(set(plays)) == len(plays)
        play = rng.choice(plays)
        after = position.play(play)
        assert after == position.play(str(play)) != position
        assert (play.side, pickle.loads(pickle.dumps(play))) == (position.turn, play)
        for copy in [pickle.loads(pickle.dumps(after)), eval(repr(after))]:
            assert (copy, hash(copy), copy.key) == (after, hash(after), after.key)
        position = after


@pytest.mark.parametrize(("game", "count"), [("international", 658), ("english", 302)])
def test_three_plies_give_the_published_count(game, count):
    positions = [kifu.Position(game)]
    for _ in range(3):
        positions = [it.play(play) for it in positions for play in it.legal_moves()]
    assert len(positions) == count


def test_bushi_lists_each_move_alone_and_with_each_bonus():
    position = kifu.Position("bushi", JUMP)
    alone, bonuses = position.legal_moves(bonuses=False), position.bonus_moves("e4xe6")
    assert set(position.legal_moves()) == {*alone, *bonuses}
    assert all(play.bonus is None for play in alone)
    assert position.bonus_moves("b2-b3") == []
    play = position.parse_move("e4xe6+b2-b3")
    assert play in bonuses
    assert (play.kind, play.over, play.captured) == ("jump", ("e5",), ())
    assert (play.bonus.text, play.bonus.path) == ("b2-b3", ("b2", "b3"))
    assert pickle.loads(pickle.dumps(play.bonus)) == play.bonus
    assert position.play(play).pieces["b3"] == kifu.Piece("black", "small")


def test_rule_options_are_part_of_a_position():
    free = kifu.Position("bushi", rules={"repeat-jump": "free"})
    assert free != kifu.Position("bushi")
    assert free == pickle.loads(pickle.dumps(free)) == eval(repr(free))


def test_an_illegal_move_says_why(game):
    position = kifu.Position(game)
    move = {"bushi": "e5-e6", "international": "28-23"}[game]
    with pytest.raises(kifu.IllegalMoveError, match=move[:2]) as raised:
        position.play(move)
    assert raised.value.code == "no-piece"
    two_moves = f"{position.legal_moves()[0]} {position.legal_moves()[1]}"
    assert not any(position.is_legal(text) for text in [move, "", "hello", two_moves])
    with pytest.raises(TypeError, match="not int"):
        position.play(3228)


def test_a_move_from_elsewhere_is_judged_again():
    capture = kifu.Position("russian", "W:Wc3:Bd4").legal_moves()[0]
    assert kifu.Position("russian", "W:Wc3,a1:Bd4").is_legal(capture)
    assert not kifu.Position("russian", "W:Wc3:Bb4").is_legal(capture)
    with pytest.raises(kifu.IllegalMoveError, match="Russian"):
        kifu.Position("brazilian", "W:Wc3:Bd4").play(capture)


def test_a_records_moves_can_be_played(annotated):
    position = annotated.start
    for move in annotated:
        assert move.position_before == position
        position = position.play(move)
        assert move.position == position
    assert position == annotated.end


def test_captures_with_the_same_ends_are_told_apart():
    position = kifu.Position("international", "W:WK47:B14,19,29,31,42")
    plays = [play for play in position.legal_moves() if play.path[-1] == "36"]
    assert len({position.play(play) for play in plays}) == 2
    with pytest.raises(kifu.IllegalMoveError, match="could be"):
        position.play("47x36")


def test_the_board():
    position = kifu.Position("international", "W:W6,K46:B19")
    assert position.pieces == {
        "46": ("white", "king"),
        "19": ("black", "man"),
        "6": ("white", "man"),
    }
    assert (position.piece_at(19), position.piece_at("20")) == (("black", "man"), None)
    board = position.to_array()
    assert (board[0, 0], board[position.squares["19"]], abs(board).sum()) == (2, -1, 4)
    assert kifu.Position("international", "W:W6:B19").parse_move("6-1").crowns
    assert len(kifu.Position("bushi", JUMP).departed) == 21
    for square in [0, 51, -1, "z9", ""]:
        with pytest.raises(kifu.InputError, match="no square"):
            position.piece_at(square)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["chess"], "bushi"),
        (["bushi", "10/10 b"], "no position"),
        (["english", "W:W99:B1"], "99"),
        (["bushi", None, {"bonus": "never"}], "`any` or `forward`"),
    ],
)
def test_nonsense_is_refused_with_the_reason(arguments, words):
    for make in [kifu.Position, kifu.Record]:
        with pytest.raises(kifu.InputError, match=words):
            make(*arguments)


def test_legal_moves_are_searched_by_any_move_or_its_text(annotated):
    for move in annotated:
        plays = move.position_before.legal_moves()
        assert plays.index(move) == plays.index(move.play) == plays.index(move.text)
        assert move.position_before.play(plays[plays.index(move)]) == move.position
    assert [it in plays for it in [move, annotated[0], "hello", 7]] == [True, False, False, False]


def test_another_route_is_found_as_the_one_that_is_listed():
    position = kifu.Position("bushi", "1M8/10/10/10/10/10/10/3p6/3ppp4/4g5 b")
    plays, detour = position.legal_moves(), position.parse_move("e1:c3:e3")
    assert plays[plays.index(detour)].text == "e1:e3"
