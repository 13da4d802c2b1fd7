"""cvc5 is asked what Z3 was, and only its own `unsat` counts as a confirmation."""

import time

import pytest

from dune_model import catalog
from dune_model.checkers.result import Verdict
from dune_model.checkers.second_opinion import Opinion, ask_cvc5, export
from dune_model.compiler.smt.gates import Gates, needed
from dune_model.rechecks import recheck
from dune_model.request import Request

pytest.importorskip("cvc5")


def question(*assertions):
    declared = "(declare-const a Int) (declare-const b (_ BitVec 32)) (declare-fun f ((_ BitVec 32)) Int)"
    return f"(set-logic ALL) {declared} {' '.join(f'(assert {one})' for one in assertions)} (check-sat)"


IMPOSSIBLE, POSSIBLE = question("(< (f b) a)", "(< a (f (bvnot (bvnot b))))"), question("(< (f b) a)")


@pytest.mark.parametrize(
    ("text", "opinion"),
    [
        (IMPOSSIBLE, Opinion.CONFIRMED),
        (POSSIBLE, Opinion.CONTRADICTED),
        (f"(set-info :status unsat) {POSSIBLE}", Opinion.CONTRADICTED),
        (question("false", "undeclared"), Opinion.GAVE_UP),
        (IMPOSSIBLE.removesuffix("(check-sat)"), Opinion.GAVE_UP),
    ],
)
def test_its_opinion(text, opinion):
    assert ask_cvc5(text)[0] is opinion


def test_it_gives_up_at_its_limit():
    assert ask_cvc5(POSSIBLE, effort=1) == (Opinion.GAVE_UP, "resourceout")


def test_each_question_gets_a_file_of_its_own(tmp_path):
    written = export(tmp_path, "waiting in ../market", [("a", IMPOSSIBLE), ("b", POSSIBLE), ("a", POSSIBLE)])
    names = ["a/waiting-in-..-market.smt2", "b/waiting-in-..-market.smt2", "a/waiting-in-..-market_2.smt2"]
    assert [one.path.relative_to(tmp_path).as_posix() for one in written] == names
    assert len([path for path in tmp_path.rglob("*") if path.is_file()]) == 3
    assert written[1].path.read_text().startswith("; property: b\n; rule: waiting in ../market\n")


def agreement(folder, *texts, **more):
    request = Request(catalog.load("two-phase"), [], workers=1, **more)
    return recheck(
        request, export(folder, "rule", [(f"claim-{at // 2}", text) for at, text in enumerate(texts)]), print
    ).result(request)


def test_the_report_counts_each_kind(tmp_path):
    result = agreement(tmp_path, *[IMPOSSIBLE] * 60, "(nonsense)")
    assert result.verdict is Verdict.REACHED
    assert result.detail.startswith("30 confirmed, 1 gave up, 0 contradicted, of the 31 obligations")
    result = agreement(tmp_path, IMPOSSIBLE, POSSIBLE)
    assert result.verdict is Verdict.UNDECIDED
    assert result.detail.startswith("0 confirmed") and "claim-0: rule: cvc5 CONTRADICTS Z3" in result.detail


def test_a_recheck_that_confirms_nothing_is_no_agreement(tmp_path):
    assert agreement(tmp_path, "(nonsense)").verdict is Verdict.UNDECIDED
    assert "1 questions were not asked: out of time" in agreement(tmp_path, IMPOSSIBLE, deadline=time.time()).detail


def test_an_export_leaves_out_the_premises_that_were_not_used():
    gates = Gates()
    first, second, used, unused = (gates.declare() for _ in range(4))
    gates.say(f"(=> {used} {gates.all([first, f'(not {first})'])})")
    gates.say(f"(=> {unused} {gates.any([first, second])})")
    gates.say(used)
    text = "\n".join(["(set-logic ALL)", *needed(gates.lines, {unused}), "(check-sat)"])
    assert second not in text and unused not in text
    assert ask_cvc5(text)[0] is Opinion.CONFIRMED
