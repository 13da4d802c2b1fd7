"""An IR function that a checker calls directly, and the names that model functions may ask it for."""

from dune_model.compiler import ir, places
from dune_model.compiler.layout import GAME
from dune_model.compiler.unit import Unit
from dune_model.compiler.values import Data, Outputs, Place, Scalar, Unsupported, Value, as_data, exprs
from dune_model.spec.errors import ModelError
from dune_model.spec.properties import ledgers_of
from dune_model.spec.steps import Function, Step, location
from dune_model.spec.types import Type


class Entry:
    """Its world is `game`, or `before` and `after` for a function of a transition."""

    def __init__(self, unit: Unit, name: str, *, transition: bool = False) -> None:
        self.unit = unit
        self.out = unit.begin(name)
        self.worlds = self.out.function.worlds = ("before", "after") if transition else (GAME,)
        state = unit.layout.roots[GAME]
        self.names: dict[str, Value] = {world: Place(world, GAME, state) for world in self.worlds}
        if transition:
            self.names["log"] = Outputs()

    def parameter(self, kind: Type) -> ir.Expr:
        return exprs(self.out.parameter(kind))[0]

    def take_move(self, step: Step, arguments: int | None = None) -> ir.Expr:
        """Add the parameters `by` and the step's first arguments, and return `by`."""
        by = self.parameter(self.unit.seat)
        if not step.by_table:
            self.names["by"] = Scalar(by, self.unit.seat)
        for parameter in step.parameters[:arguments]:
            self.names[parameter.name] = self.out.parameter(parameter.type)
        return by

    def take_frame(self, step: Step) -> None:
        if step.frame:
            self.names["self"] = self.names["frame"] = places.frame_at(self.out, GAME, 1, step.frame)

    def take_ledgers(self, function: Function) -> set[str]:
        roots = set()
        for name, ledger in ledgers_of(function).items():
            root = getattr(ledger, "__name__", "")
            if root == GAME or root not in self.unit.layout.roots:
                raise ModelError(f"{location(function)}: {name!r} is not a ledger that a monitor keeps")
            self.names[name] = Place(self.worlds[-1], root, self.unit.layout.roots[root])
            roots.add(root)
        return roots

    def ask(self, function: Function, kind: Type | None = None, may_write: set[str] | None = None) -> Data:
        """Call a function that has no guard, and changes nothing but `may_write`."""
        out, guards, before = self.out, self.out.guards, set(self.out.function.writes)
        found = self.unit.call_by_name(out, function, self.names)
        try:
            if out.guards > guards:
                raise Unsupported("only a step may use require(): use claim(), or return a value")
            if out.function.writes - before - (may_write or set()):
                raise Unsupported("only a step may change the game, and only its monitor a ledger")
            return out.convert(as_data(found), kind) if kind else as_data(found)
        except Unsupported as error:
            raise ModelError(f"{location(function)}: {function.__name__}: {error}") from None

    def end(self, *results: ir.Expr) -> ir.Function:
        if results:
            self.out.function.results = tuple(result.sort for result in results)
            self.out.add(ir.Return(results))
        return self.unit.end(self.out)
