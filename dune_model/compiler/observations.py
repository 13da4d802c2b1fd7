"""The secrecy policy and the views, as IR functions that Show what an observer may compare."""

import attrs

from dune_model.compiler import ir, places
from dune_model.compiler.builder import Builder
from dune_model.compiler.entry import Entry
from dune_model.compiler.layout import GAME, cells_of
from dune_model.compiler.unit import Unit
from dune_model.compiler.values import NOTHING, Compound, Data, Place, Scalar, as_data, exprs, variables
from dune_model.spec.control import Frame
from dune_model.spec.model import Model
from dune_model.spec.policy import Audience, Fact, Policy, Who
from dune_model.spec.records import record_type
from dune_model.spec.rules import Rules
from dune_model.spec.steps import Step
from dune_model.spec.types import ArrayType, BagType, RecordType, ScalarType, is_value


@attrs.frozen
class StepSecrecy:
    #: (game; observer, by, arguments): shows the visible arguments and what the step releases.
    appearance: ir.Function
    #: (game; by, arguments), for a step that attests something.
    attested: ir.Function | None
    is_private: bool
    #: The same two in parts, by the name of the policy's entry. The arguments are under "".
    shown: dict[str, ir.Function]
    attesting: dict[str, ir.Function]


class Observations:
    def __init__(self, unit: Unit, model: Model, policy: Policy) -> None:
        self._unit, self._rules, self._policy = unit, model.rules, policy
        policy.check_shown(model.rules)
        #: (game; observer): what everybody may know, and the rest of what this observer may.
        self.public, self.private = self._knowledge(public=True), self._knowledge(public=False)
        #: `public` without the game's own fields, for a checker that compares `public_cells` itself.
        self.public_rest = self._knowledge(public=True, has_fields=False)
        #: (game; observer)
        self.views = self._views()
        #: (game; seat): one seat's view, or a spectator's for None.
        self.view = self._view()
        self.steps = {step: self._step(step) for step in model.rules.steps}
        #: Cells that are equal in any two paired states.
        self.public_cells = {
            cell.name
            for root, record in _records(model.rules)
            for field in policy.fields(record, model.rules)
            if field.to is Who.EVERYONE
            for cell in cells_of(".".join((root, *field.path)), field.type)
        }

    def _knowledge(self, *, public: bool, has_fields: bool = True) -> ir.Function:
        entry = Entry(self._unit, "public" if public else "private")
        out, observer = entry.out, entry.parameter(self._unit.seats)
        game = entry.names[GAME]
        assert isinstance(game, Place)
        for field in self._policy.fields(self._rules.state, self._rules) if has_fields else ():
            if (field.to is Who.EVERYONE) != public or field.to is Who.NOBODY:
                continue
            place = game
            for name in field.path:
                place = places.field(place, name)
            if field.to is Who.OWNER:
                loop = ir.ForMembers(out.var(ir.NUMBER), observer, [])
                out.add(loop)
                block, place = loop.body, places.item(place, loop.var)
            else:
                out.add(branch := ir.If(_reaches(entry, field.to, observer), [], []))
                block = branch.then
            with out.inside(block):
                _show(out, place)
        self._facts(entry, None, observer, public)

        cases = {}
        for cls in self._rules.frames:
            # A frame's labels see that frame alone, so frames that a step leaves alone stay paired.
            frame = out.fresh(record_type(cls))
            entry.names = {"frame": frame}
            with out.inside([]) as block:
                if public:
                    out.add(ir.Show(()))
                for field in self._policy.fields(record_type(cls), self._rules):
                    if (field.to is Who.EVERYONE) == public:
                        self._frame_field(entry, _part(frame, field.path), field.to, observer)
                self._facts(entry, cls, observer, public)
            cases[out.layout.kinds[cls]] = (variables(frame), block)
        out.add(ir.ForFrames(GAME, cases))
        return entry.end()

    def _frame_field(self, entry: Entry, data: Data, to: Audience, observer: ir.Expr) -> None:
        if to is Who.OWNER and isinstance(data, Compound):
            shown = [(ir.op("has", observer, ir.number(at)), part) for at, part in enumerate(data.parts)]
        else:
            shown = [(_reaches(entry, to, observer), data)]
        for condition, part in shown:
            with entry.out.when(condition):
                entry.out.add(ir.Show(exprs(part)))

    def _facts(self, entry: Entry, frame: type[Frame] | None, observer: ir.Expr, public: bool) -> None:
        for fact in self._policy.facts(frame):
            if (fact.to is Who.EVERYONE) == public:
                self._tell(entry, fact, observer)

    def _tell(self, entry: Entry, fact: Fact, observer: ir.Expr) -> None:
        out, block = entry.out, entry.out.block
        if fact.per_owner:
            loop = ir.ForRange(out.var(ir.NUMBER), ir.number(0), ir.number(out.layout.seats), [])
            out.add(loop)
            block, entry.names["owner"] = loop.body, Scalar(loop.var, self._unit.seat)
        with out.inside(block), out.when(_reaches(entry, fact.to, observer)):
            owner = exprs(as_data(entry.names["owner"])) if fact.per_owner and fact.to is not Who.EVERYONE else ()
            out.add(ir.Show(owner + exprs(entry.ask(fact.function))))
        entry.names.pop("owner", None)

    def _views(self) -> ir.Function:
        entry = Entry(self._unit, "views")
        out, observer, view = entry.out, entry.parameter(self._unit.seats), self._rules.view
        if view:
            loop = ir.ForMembers(out.var(ir.NUMBER), observer, [])
            spectator = ir.If(ir.is_empty(observer), [], [loop])
            out.add(spectator)
            for block, seat in ((spectator.then, NOTHING), (loop.body, Scalar(loop.var, self._unit.seat))):
                entry.names["seat"] = seat
                with out.inside(block):
                    out.add(ir.Show(exprs(entry.ask(view))))
        return entry.end()

    def _view(self) -> ir.Function:
        entry = Entry(self._unit, "view")
        out, seat = entry.out, entry.parameter(self._unit.seat)
        if self._rules.view:
            out.add(spectator := ir.If(ir.op("eq", seat, ir.number(ir.NONE)), [], []))
            for block, who in ((spectator.then, NOTHING), (spectator.otherwise, Scalar(seat, self._unit.seat))):
                entry.names["seat"] = who
                with out.inside(block):
                    out.add(ir.Show(exprs(entry.ask(self._rules.view))))
        return entry.end()

    def _step(self, step: Step) -> StepSecrecy:
        policy = self._policy.of(step)
        entry = Entry(self._unit, f"appearance {step.name}")
        observer = entry.parameter(self._unit.seats)
        entry.take_move(step)
        entry.take_frame(step)
        parts = _Parts(entry)
        for parameter in step.parameters:
            with entry.out.when(_reaches(entry, policy.arguments[parameter.name].to, observer)):
                entry.out.add(ir.Show(exprs(as_data(entry.names[parameter.name]))))
        parts.cut("")
        for fact in policy.releases:
            self._tell(entry, fact, observer)
            parts.cut(fact.name)
        appearance, shown = entry.end(), parts.functions()
        if not policy.attests:
            return StepSecrecy(appearance, None, policy.is_private, shown, {})
        entry = Entry(self._unit, f"attested {step.name}")
        entry.take_move(step)
        entry.take_frame(step)
        parts = _Parts(entry)
        for fact in policy.attests:
            entry.out.add(ir.Show(exprs(entry.ask(fact.function))))
            parts.cut(fact.name)
        return StepSecrecy(appearance, entry.end(), policy.is_private, shown, parts.functions())


class _Parts:
    """Runs of a function's statements. Each follows on those that the function had at first."""

    def __init__(self, entry: Entry) -> None:
        self._function, self._bodies = entry.out.function, dict[str, ir.Block]()
        self._first, self._done = list(self._function.body), len(self._function.body)

    def cut(self, name: str) -> None:
        self._bodies[name] = self._bodies.get(name, self._first) + self._function.body[self._done :]
        self._done = len(self._function.body)

    def functions(self) -> dict[str, ir.Function]:
        return {name: attrs.evolve(self._function, body=body) for name, body in self._bodies.items()}


def _show(out: Builder, place: Place) -> None:
    """With loops, since a board written out cell by cell would take long to build and to run."""
    kind = place.type
    if is_value(kind) or (isinstance(kind, ArrayType) and isinstance(kind.item, ScalarType)):
        out.add(ir.Show(tuple(places.load(out, leaf) for leaf in places.leaves(place))))
    elif isinstance(kind, BagType):
        members, key = places.load(out, places.held(place)), out.var(ir.NUMBER)
        out.add(ir.Show((members, places.load(out, places.total(place)))))
        out.add(each := ir.ForMembers(key, members, []))
        with out.inside(each.body):
            _show(out, places.count(place, key))
    elif isinstance(kind, ArrayType):
        out.add(loop := ir.ForRange(out.var(ir.NUMBER), ir.number(0), ir.number(len(kind.keys)), []))
        with out.inside(loop.body):
            _show(out, places.item(place, loop.var))
    else:
        for part in places.parts(place):
            _show(out, part)


def _records(rules: Rules) -> list[tuple[str, RecordType]]:
    return [(GAME, rules.state), *((cls.__name__, record_type(cls)) for cls in rules.frames)]


def _part(data: Data, path: tuple[str, ...]) -> Data:
    for name in path:
        assert isinstance(data, Compound) and isinstance(data.type, RecordType)
        data = data.parts[list(data.type.fields).index(name)]
    return data


def _reaches(entry: Entry, to: Audience, observer: ir.Expr) -> ir.Expr:
    if to is Who.EVERYONE:
        return ir.TRUE
    if isinstance(to, Who):
        seat = None if to is Who.NOBODY else entry.names.get("by" if to is Who.ACTOR else "owner")
        return ir.op("has", observer, seat.expr) if isinstance(seat, Scalar) else ir.FALSE
    return ir.op("not", ir.is_empty(ir.op("meet", exprs(entry.ask(to, entry.unit.seats))[0], observer)))
