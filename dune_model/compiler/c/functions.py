"""IR functions as C functions. Each returns 0, or the number of the outcome that stopped it."""

import re
from collections.abc import Iterable, Iterator

from dune_model.compiler import ir
from dune_model.compiler.c.memory import Memory, words

_INFIX = {"and": " && ", "or": " || ", "eq": " == ", "lt": " < ", "le": " <= "}


def c_type(sort: ir.Sort) -> str:
    return f"set{words(sort)}" if sort > 0 else "int64_t"


def initialiser(value: int, sort: ir.Sort) -> str:
    if sort <= 0:
        return str(value)
    return "{{" + ", ".join(f"{value >> 64 * at & (2**64 - 1):#x}u" for at in range(words(sort))) + "}}"


def offsets(sorts: Iterable[ir.Sort]) -> list[int]:
    """Where each value starts in an array of 64-bit words, and then their total."""
    starts = [0]
    for sort in sorts:
        starts.append(starts[-1] + words(sort))
    return starts


def get_word(array: str, at: int, sort: ir.Sort) -> str:
    return f"{c_type(sort)}_get({array} + {at})" if sort > 0 else f"(int64_t){array}[{at}]"


def put_word(array: str, at: int, sort: ir.Sort, value: str) -> str:
    return f"{c_type(sort)}_put({array} + {at}, {value});" if sort > 0 else f"{array}[{at}] = {value};"


def _loaded(place: str, sort: ir.Sort) -> str:
    return f"(set1){{{{{place}}}}}" if 0 < sort <= 32 else place


def _stored(value: str, sort: ir.Sort) -> str:
    return f"({value}).w[0]" if 0 < sort <= 32 else value


class Writer:
    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.outcomes: dict[ir.Outcome, int] = {}
        self.tables: dict[tuple[tuple[int, ...], ir.Sort], str] = {}
        self.set_widths = {1}
        self._sites = 0
        #: The C function of each summary, and the text of those that the function in hand is the first to use.
        self._summaries: dict[object, str] = {}
        self._new_summaries: list[str] = []
        self._locals: list[ir.Var] = []

    def outcome(self, outcome: ir.Outcome) -> int:
        """Refusals are odd and breaches even."""
        return self.outcomes.setdefault(outcome, 2 * len(self.outcomes) + 2 + outcome.refusal)

    def function(self, function: ir.Function) -> Iterator[str]:
        self.set_widths.update(words(var.sort) for var in function.variables)
        parameters = [f"State *{world}" for world in function.worlds]
        parameters += [f"{c_type(var.sort)} {var.name}" for var in function.parameters]
        parameters += [f"{c_type(sort)} *r{at}" for at, sort in enumerate(function.results)]
        self._locals = [var for var in function.variables if var not in function.parameters]
        self._new_summaries = []
        body = list(self._block(function.body))
        yield from self._new_summaries
        yield f"static inline int {function.name}({', '.join(parameters) or 'void'}) {{"
        yield from (*self._declared(body), "return 0;\n}")

    def _declared(self, body: list[str]) -> list[str]:
        used = set(re.findall(r"\bv\d+\b", "\n".join(body)))
        return [*(f"{c_type(var.sort)} {var.name};" for var in self._locals if var.name in used), *body]

    def _summary(self, loop: ir.ForFrames) -> str:
        """A fold has a case for every frame, so it is written once however many properties read it."""
        carried = [var for var, _ in loop.carried]
        if loop.key not in self._summaries:
            self._summaries[loop.key] = name = f"summary{len(self._summaries)}"
            pointers = "".join(f", {c_type(var.sort)} *to_{var.name}" for var in carried)
            body = [f"{var.name} = *to_{var.name};" for var in carried]
            body += [*self._for_frames(loop), *(f"*to_{var.name} = {var.name};" for var in carried)]
            self._new_summaries += [f"static void {name}(State *{loop.world}{pointers}) {{", *self._declared(body), "}"]
        return f"{self._summaries[loop.key]}({loop.world}{''.join(f', &{var.name}' for var in carried)});"

    def _for_frames(self, loop: ir.ForFrames) -> Iterator[str]:
        world = loop.world
        yield f"for (const Frame *f = {world}->frames; f < {world}->frames + {world}->depth; f++)"
        yield "switch (f->kind) {"
        for kind, (fields, body) in loop.cases.items():
            yield from self._nested(f"case {kind}:", body, self._fields(fields, "(*f)", kind))
            yield "break;"
        yield "}"

    def expr(self, expr: ir.Expr) -> str:
        self.set_widths.add(words(expr.sort))
        if isinstance(expr, ir.Var):
            return expr.name
        if isinstance(expr, ir.Const):
            return f"(({c_type(expr.sort)}){initialiser(expr.value, expr.sort)})"
        if isinstance(expr, ir.Lookup):
            name = self.tables.setdefault((expr.table, expr.sort), f"table{len(self.tables)}")
            return f"{name}[{self.expr(expr.index)}]"
        name, args, first = expr.operator, [self.expr(arg) for arg in expr.args], expr.args[0].sort
        if name in ("not", "known"):
            return f"(!{args[0]})" if name == "not" else args[0]
        if name == "ite":
            return f"({args[0]} ? {args[1]} : {args[2]})"
        if name == "single" or first > 0:
            return f"{c_type(max(first, expr.sort))}_{name}({', '.join(args)})"
        return f"({_INFIX[name].join(args)})" if name in _INFIX else f"num_{name}({', '.join(args)})"

    def _cell(self, world: str, cell: ir.Cell, indexes: tuple[ir.Expr, ...]) -> str:
        return f"{world}->{self.memory.slots[cell.name].member}" + "".join(f"[{self.expr(at)}]" for at in indexes)

    def _fields(self, variables: tuple[ir.Var, ...], frame: str, kind: int) -> Iterator[str]:
        for var, slot in zip(variables, self.memory.frames[kind], strict=True):
            yield f"{var.name} = {_loaded(f'{frame}.k{kind}.{slot.member}', var.sort)};"

    def _block(self, block: ir.Block) -> Iterator[str]:
        for statement in block:
            yield from self._statement(statement)

    def _nested(self, head: str, body: ir.Block, first: Iterable[str] = ()) -> Iterator[str]:
        yield f"{head} {{"
        yield from first
        yield from self._block(body)
        yield "}"

    def _statement(self, statement: ir.Statement) -> Iterator[str]:
        expr = self.expr
        match statement:
            case ir.Let(var, value):
                yield f"{var.name} = {expr(value)};"
            case ir.Load(var, world, cell, indexes):
                yield f"{var.name} = {_loaded(self._cell(world, cell, indexes), cell.sort)};"
            case ir.Store(world, cell, indexes, value):
                yield f"{self._cell(world, cell, indexes)} = {_stored(expr(value), cell.sort)};"
            case ir.Check(condition, outcome):
                yield f"if (!{expr(condition)}) return {self.outcome(outcome)};"
            case ir.If(condition, then, otherwise):
                yield from self._nested(f"if ({expr(condition)})", then)
                if otherwise:
                    yield from self._nested("else", otherwise)
            case ir.ForRange(ir.Var(name), start, stop, body):
                yield from self._nested(f"for ({name} = {expr(start)}; {name} < {expr(stop)}; {name}++)", body)
            case ir.ForMembers(ir.Var(name), members, body):
                sets, left = c_type(members.sort), f"{name}_left"
                head = f"for ({sets} {left} = {expr(members)}; {sets}_any({left}); {left} = {sets}_rest({left}))"
                yield from self._nested(head, body, [f"{name} = {sets}_first({left});"])
            case ir.ForEvents(fields, kind, body):
                starts = offsets(var.sort for var in fields)
                reads = [
                    f"{v.name} = {get_word('e->words', at, v.sort)};" for v, at in zip(fields, starts, strict=False)
                ]
                head = f"for (const Event *e = events; e < events + event_count; e++) if (e->kind == {kind})"
                yield from self._nested(head, body, reads)
            case ir.ForFrames(carried=(_, *_), extras=()):
                yield self._summary(statement)
            case ir.ForFrames():
                yield from self._for_frames(statement)
            case ir.Jump(to):
                yield f"{to};"
            case ir.Return(values):
                yield from (f"*r{at} = {expr(value)};" for at, value in enumerate(values))
                yield "return 0;"
            case ir.Call(targets, function, worlds, args):
                passed = [*worlds, *map(expr, args), *(f"&{var.name}" for var in targets)]
                call = f"{function.name}({', '.join(passed)})"
                stops = function.may_refuse or function.may_breach
                yield f"{{ int stop = {call}; if (stop) return stop; }}" if stops else f"{call};"
            case ir.KindOf(var, world, below):
                yield f"{var.name} = {world}->depth < {below} ? 0 : {world}->frames[{world}->depth - {below}].kind;"
            case ir.FieldsOf(variables, world, below, kind):
                yield from self._fields(variables, f"{world}->frames[{world}->depth - {below}]", kind)
            case ir.Push(world, kind, values, when_full):
                yield f"if ({world}->depth == MOST_FRAMES) return {self.outcome(when_full)};"
                yield f"{{ Frame *f = &{world}->frames[{world}->depth++]; f->kind = {kind};"
                for value, slot in zip(values, self.memory.frames[kind], strict=True):
                    yield f"f->k{kind}.{slot.member} = {_stored(expr(value), value.sort)};"
                yield "}"
            case ir.Pop(world):
                yield f"memset(&{world}->frames[--{world}->depth], 0, sizeof(Frame));"
            case ir.Emit(kind, values, to, when_full):
                yield f"if (event_count == MOST_EVENTS) return {self.outcome(when_full)};"
                yield f"{{ Event *e = &events[event_count++]; *e = (Event){{{kind}, {int(to is None)}, "
                yield f"{f'{expr(to)}.w[0]' if to else 0}}};"
                for value, at in zip(values, offsets(value.sort for value in values), strict=False):
                    yield put_word("e->words", at, value.sort, expr(value))
                yield "}"
            case ir.Show(values):
                self._sites += 1
                yield f"shown = mix(shown, {self._sites});"
                for value in values:
                    yield f"shown = {f'{c_type(value.sort)}_' if value.sort > 0 else ''}mix(shown, {expr(value)});"
