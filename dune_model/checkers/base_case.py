"""The cells whose values are known before the first step, without a claim about them."""

from collections import defaultdict

import attrs

from dune_model.compiler.layout import GAME, fill
from dune_model.compiler.program import Program
from dune_model.compiler.smt.reads import reads_of
from dune_model.spec.types import RecordType


def declared_cells(program: Program) -> dict[str, list[int]]:
    """Every ledger's cells, and with `rest_as_declared` those of the game that `at_start` never reads."""
    roots = program.layout.roots
    cells: dict[str, list[int]] = defaultdict(list)
    if program.start and program.model.specification.rest_as_declared:
        _fill_defaults(cells, GAME, roots[GAME])
        for name in reads_of(program.start).cells[0]:
            cells.pop(name, None)
    for ledger in program.model.ledgers:
        fill(cells, ledger.__name__, roots[ledger.__name__], ledger())
    return dict(cells)


def _fill_defaults(cells: dict[str, list[int]], name: str, record: RecordType) -> None:
    for field in attrs.fields(record.cls):
        kind, default = record.fields[field.name], field.default
        if default is not attrs.NOTHING:
            fill(cells, f"{name}.{field.name}", kind, default.factory() if hasattr(default, "factory") else default)
        elif isinstance(kind, RecordType) and not kind.frozen:
            # An immutable record with no default, such as the rulings, is chosen whole by whoever starts a game.
            _fill_defaults(cells, f"{name}.{field.name}", kind)
