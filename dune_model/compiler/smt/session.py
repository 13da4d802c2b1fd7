"""Z3, fed with SMT-LIB text a piece at a time."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import z3

from dune_model.compiler.smt.gates import Gates
from dune_model.compiler.smt.solver import Answer

_SETTINGS = {
    "smt.auto_config": False,
    "smt.arith.solver": 2,
    "smt.arith.propagate_eqs": False,
    "smt.arith.eager_eq_axioms": False,
    "smt.relevancy": 0,
}
#: What Z3 does not count of reading a model, in its own steps.
_STEPS_A_LINE = 4
_GATE, _VALUE = re.compile(r"t\d+"), re.compile(r"(u\d+) -> (.*)")


@cache
def _context() -> z3.Context:
    z3.set_param("model.compact", False)
    context = z3.Context()
    z3.Z3_set_ast_print_mode(context.ref(), z3.Z3_PRINT_LOW_LEVEL)  # A model is then one plain line for each constant.
    return context


class Session:
    def __init__(self) -> None:
        self._z3 = z3.SimpleSolver(_context())
        self._z3.set(**_SETTINGS)
        self._constants: set[str] = set()
        self._flags: dict[str, Any] = {}
        self._began = self._count()
        #: Z3's own steps so far, and the lines that it has read.
        self.steps = self.read = self._overhead = 0

    def check(self, gates: Gates, flags: Sequence[str], effort: int, seconds: float) -> Answer:
        """`effort` counts Z3's own steps, so the answer does not depend on the machine. Only a user's budget does."""
        solver, context = self._z3, _context()
        solver.set("rlimit", 0)
        solver.from_string(self._new_part(gates))
        for flag in flags:
            if flag not in self._flags:
                self._flags[flag] = z3.Bool(flag, context)
        solver.set("rlimit", effort)
        if seconds < 1e6:
            solver.set("timeout", max(1, int(seconds * 1000)))
        assumed = (z3.Ast * len(flags))(*[self._flags[flag].ast for flag in flags])
        answer = z3.Z3_solver_check_assumptions(context.ref(), solver.solver, len(flags), assumed)
        self._overhead += _STEPS_A_LINE * self.read
        self.steps = self._count() - self._began + self._overhead
        if answer == z3.Z3_L_UNDEF and solver.reason_unknown() == "interrupted from keyboard":
            raise KeyboardInterrupt
        return {z3.Z3_L_TRUE: Answer.POSSIBLE, z3.Z3_L_FALSE: Answer.IMPOSSIBLE}.get(answer, Answer.UNKNOWN)

    def core(self) -> set[str]:
        """The flags that "impossible" rests on."""
        core = {flag.get_id() for flag in self._z3.unsat_core()}
        return {name for name, flag in self._flags.items() if flag.get_id() in core}

    def values(self) -> dict[str, str]:
        """By constant. One that does not matter may be missing."""
        return dict(_VALUE.findall(self._z3.model().sexpr()))

    def _new_part(self, gates: Gates) -> str:
        """As one formula with local names: Z3 is slow on definitions, and simplifies each assertion afresh.

        A gate that a later part refers to becomes a constant, so that it need not be written out again and again.
        """
        lines, first = gates.lines[self.read :], self.read
        said = [line.removeprefix("(assert ")[:-1] for line in lines if line.startswith("(assert ")]
        declared = [line for line in lines if line.startswith("(declare")]
        needed, kept = set[str](), dict[str, None]()
        pending = [(name, True) for name in _GATE.findall(" ".join(said))]
        while pending:
            name, is_used_by_new = pending.pop()
            if name not in self._constants:
                is_new = int(name[1:]) >= first
                if is_used_by_new and not is_new:
                    kept[name] = None
                if name not in needed:
                    needed.add(name)
                    pending += [(part, is_new) for part in _GATE.findall(gates.bodies[name][0])]
        self._constants.update(kept)
        self.read = len(gates.lines)
        declared += [f"(declare-const {name} {gates.bodies[name][1]})" for name in kept]
        lets = [f"(let ((c{name} {name}))" for name in kept]
        lets += [f"(let (({name} {gates.bodies[name][0]}))" for name in sorted(needed, key=lambda name: int(name[1:]))]
        said += [f"(= c{name} {name})" for name in kept]
        return "".join([*declared, "(assert ", *lets, f"(and true {' '.join(said)})", ")" * (len(lets) + 1)])

    def _count(self) -> int:
        statistics = self._z3.statistics()
        return next((int(statistics[at][1]) for at, key in enumerate(statistics.keys()) if key == "rlimit count"), 0)
