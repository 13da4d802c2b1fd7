"""Hints and patience change how soon an obligation is settled, and never make a false claim hold."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dune_model import catalog
from dune_model.checkers.obligations import Asker, Finding
from dune_model.checkers.open_obligations import listed_beside, read_list
from dune_model.checkers.proof_hints import (
    BY_CASES,
    BY_FEW_CASES,
    LEMMAS_FIRST,
    TACTICS,
    Hints,
    hints_beside,
    read_hints,
    written,
)
from dune_model.checkers.prove import GAVE_UP, obligations_of, rules_of
from dune_model.compiler.smt.solver import Answer
from support.small_games import ARRIVAL, BOARD, GUARD, edited, proofs_of

BRANCHES = """if count == 3:
            game.board[by][target] += {}
        elif source in SAND:
            game.tanks[by] += {}
        else:
            game.board[by][target] += {}"""
WHOLE = ["count"] * 3


def failed(model, **more):
    return {(one.property, one.rule) for proof in proofs_of(model, **more) for one in proof.failures}


def everywhere(model, *names):
    pairs = [(prop.name, rule) for rule in rules_of(model) for prop in obligations_of(model, rule)]
    return Hints({}, dict.fromkeys(pairs, frozenset(names)))


@pytest.mark.parametrize("names", [(), ("play-goes-on", "no-such-lemma"), *zip(sorted(TACTICS))])
@pytest.mark.parametrize("edits", [{}, {ARRIVAL: "pass"}, {GUARD: "pass"}])
def test_a_wrong_hint_changes_no_outcome(names, edits, tmp_path):
    model = edited(tmp_path, BOARD, edits)
    assert failed(model, hints=everywhere(model, *names)) == failed(model)


@pytest.mark.parametrize("faulty", range(3))
def test_a_step_that_is_taken_by_cases_is_judged_in_each(faulty, tmp_path):
    counts = ["0" if at == faulty else "count" for at in range(3)]
    sound, broken = (edited(tmp_path, BOARD, {ARRIVAL: BRANCHES.format(*its)}) for its in (WHOLE, counts))
    assert failed(sound, hints=everywhere(sound, BY_CASES)) == set()
    assert ("forces-add-up", "turn.move") in failed(broken, hints=everywhere(broken, BY_CASES))


def test_without_patience_an_obligation_is_open(tmp_path):
    proofs = proofs_of(edited(tmp_path, BOARD, {}), patience=1e-9)
    failures = {(one.property, one.rule): one.why for proof in proofs for one in proof.failures}
    assert failures["forces-add-up", "turn.storm"].endswith(GAVE_UP)
    assert ("in-bounds", "turn.move") in failures


@pytest.mark.parametrize("tactic", [LEMMAS_FIRST, BY_FEW_CASES])
@pytest.mark.parametrize("edits", [{}, {ARRIVAL: "pass"}])
def test_another_try_closes_only_what_is_true(tactic, edits, tmp_path, monkeypatch):
    model, ask = edited(tmp_path, BOARD, edits), Asker.ask
    expected = failed(model)

    def gives_up_at_first(self, ways, path, premises, advice, wishes):
        if advice.own[0] != "forces-add-up" or tactic in (advice.enough or ()):
            return ask(self, ways, path, premises, advice, wishes)
        return Finding(Answer.UNKNOWN)

    monkeypatch.setattr(Asker, "ask", gives_up_at_first)
    assert failed(model) == expected
    assert bool(expected) == bool(edits)


NAMES = st.from_regex(r"[a-z][a-z.-]{0,8}", fullmatch=True)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    st.dictionaries(NAMES, st.sets(NAMES, min_size=1)), st.dictionaries(st.tuples(NAMES, NAMES), st.frozensets(NAMES))
)
def test_hints_are_read_as_they_were_written(likely, enough):
    assert read_hints(written(Hints(likely, enough))) == Hints(likely, enough)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_both_files_may_be_saved_by_any_editor(encoding, ending, tmp_path):
    text, module = "one: a.step  # why\n\ntwo: a.step: one\n", SimpleNamespace(__file__=str(tmp_path / "model.py"))
    for name in ("proof_hints.txt", "open_obligations.txt"):
        (tmp_path / name).write_bytes(text.replace("\n", ending).encode(encoding))
    assert hints_beside(module) == Hints({"one": {"a.step"}}, {("two", "a.step"): frozenset({"one"})})
    assert listed_beside(module) == read_list(text) != {}


def test_the_bundled_hints_name_what_exists():
    subject = catalog.load()
    hints, rules = hints_beside(subject.module), rules_of(subject.model)
    names = {prop.name for rule in rules for prop in obligations_of(subject.model, rule)} | TACTICS
    used = {name for its in (*hints.likely.values(), *hints.enough.values()) for name in its}
    assert {*hints.likely, *(prop for prop, _ in hints.enough), *used} - names == set()
    assert {rule for _, rule in hints.enough} - set(rules) == set()
