import pytest

import kifu
from conftest import FIXTURES


def with_comment(record, index, comment):
    copy = record.copy()
    copy.moves[index].comment = comment
    return copy


def test_spelling_is_no_change():
    one, other = (kifu.parse(f'[Game "Bushi"] {it} *') for it in ["1. e1:e3", "1.e1xe3"])
    assert not kifu.diff(one, other)
    assert one == other


def test_a_diff_lists_its_changes(annotated):
    new = with_comment(annotated, 6, "New.")
    new.tags["White"] = "Zed"
    diff = kifu.diff(annotated, new)
    assert [(it.kind, it.name, it.ply, it.old, it.new) for it in diff] == [
        ("tag", "White", None, annotated.tags["White"], "Zed"),
        ("comment", None, 7, None, "New."),
    ]
    assert (len(diff), "New." in str(diff), new == annotated) == (2, True, False)


@pytest.mark.parametrize("name", ["league.bushi", "international.pdn"])
def test_collections_are_paired_whatever_their_order(name):
    new = list(kifu.read(FIXTURES / name))[::-1]
    new[-1].moves[2].comment = "New."
    [diff] = kifu.diff_all(FIXTURES / name, new)
    assert (diff.old_number, diff.new_number, len(diff)) == (1, len(new), 1)
    merged = kifu.merge_all(kifu.read(FIXTURES / name), new, base=FIXTURES / name)
    assert (merged.conflicts, kifu.diff_all(new, merged.records)) == (0, [])
    assert (kifu.same_game(new[0], new[0].copy()), kifu.same_game(*new[:2])) == (True, False)


def test_a_merge_keeps_both_sides_and_counts_conflicts(annotated):
    ours, theirs = with_comment(annotated, 6, "Ours."), with_comment(annotated, 7, "Theirs.")
    merged = kifu.merge(ours, theirs, base=annotated)
    assert (merged.conflicts, merged.records) == (0, (with_comment(ours, 7, "Theirs."),))
    ours.tags["Event"], theirs.tags["Event"] = "Here", "There"
    merged = kifu.merge(ours, theirs, base=annotated)
    assert merged.conflicts == 1
    assert all(word in str(merged.records[0]) for word in ["[%conflict]", "Here", "There"])


def test_with_a_base_a_removal_stands(annotated):
    ours = with_comment(annotated, 1, "")
    assert kifu.merge(ours, annotated, base=annotated).records == (ours,)
    assert kifu.merge(ours, annotated).records == (annotated,)
