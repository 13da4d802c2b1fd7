"""Sampled games, in C."""

import ctypes
from functools import cache

from dune_model.checkers.native_scenario import fired_steps, pack_goals, runtime, set_limits, structure
from dune_model.checkers.playout import INTERJECTIONS, MOST_TRANSITIONS, Ending, Playout, Sitting
from dune_model.compiler.bots import compile_bots
from dune_model.compiler.c.native import Native
from dune_model.compiler.program import compile_model
from dune_model.spec.bots import Bots, Question
from dune_model.spec.dice import Dice
from dune_model.spec.judge import Judge, Position
from dune_model.spec.model import Model
from dune_model.spec.properties import BOUNDS, DEADLOCK, PAIRED, Property, counted_by
from dune_model.spec.random_moves import GOING_ON, TRIES, TRIES_FOR_CHANCE, draw_weights
from dune_model.spec.scenario import Scenario
from dune_model.spec.steps import Move
from dune_model.spec.symbols import Symbol
from dune_model.spec.walk import Walk

_MOST_PACKED = 1000
#: For guided play: the weights that a step may have, and the states kept.
MOST_WEIGHTS, MOST_KEPT = 8, 20_000
#: The transitions in one of its runs, and from a start to a state that it keeps.
LONGEST_RUN, DEEPEST = 2048, 8192


@cache
def native_simulator(model: Model, bots: Bots | None) -> Native:
    numbers = {
        "TRIES": TRIES,
        "TRIES_FOR_CHANCE": TRIES_FOR_CHANCE,
        "GOING_ON": GOING_ON,
        "INTERJECTIONS": INTERJECTIONS,
        "MOST_WEIGHTS": MOST_WEIGHTS,
        "MOST_KEPT": MOST_KEPT,
        "LONGEST_RUN": LONGEST_RUN,
        "DEEPEST": DEEPEST,
    }
    defines = "".join(f"#define {name} {number}\n" for name, number in numbers.items())
    code = compile_bots(model, bots) if bots else None
    parts = runtime("scenario.h", "moves.h", "simulate.c", "twins.h", "guided.c", "conduct.c")
    return Native(compile_model(model), defines + parts, code)


class NativeSimulator:
    def __init__(
        self, judge: Judge, scenario: Scenario, bots: Bots | None = None, most: int = MOST_TRANSITIONS
    ) -> None:
        self.native = native = native_simulator(judge.model, bots)
        self.judge, self.scenario, self.rules = judge, scenario, judge.model.rules
        self.fired: set[str] = set()
        self.reached: set[str] = set()
        self.counted: set[tuple[str, Symbol]] = set()
        self._noted = 0
        self._numbered = [*native.program.claims, BOUNDS, DEADLOCK, *PAIRED]
        u64, i32, flags = ctypes.c_uint64, ctypes.c_int32, ctypes.c_uint8 * len(self._numbered)
        self.game = structure(
            **dict.fromkeys(("dice", "most", "transitions", "actions"), u64),
            levels=i32 * len(self.rules.seats.members),
            weights=i32 * (len(self.rules.steps) + 1),
            **dict.fromkeys(("asked", "luck", "is_interjection"), i32),
            enabled=flags,
            broken=flags,
        )(most=most)
        self.game.enabled[:] = [prop in judge.properties for prop in self._numbered]
        self._moves = (native.move_type * (most + 1))()
        self.goals = pack_goals(native, scenario.goals)
        self._packed: dict[Walk, bytes] = {}
        #: The last state that was judged sound.
        self.state = b""
        set_limits(native, scenario.scope)

    def pack(self, position: Position) -> bytes:
        return self.native.memory.pack(self.native.program.layout.flatten(position))

    def read(self, cell: str) -> int:
        """One scalar of that state."""
        return self.native.memory.slots[cell].read(self.state)[0]

    def moves(self) -> list[Move]:
        return [self.native.to_move(move) for move in self._moves[: self.game.transitions]]

    @property
    def asked(self) -> Question:
        game = self.game
        seat = self.rules.seats.members[game.asked]
        return Question(seat, game.levels[game.asked], game.luck, bool(game.is_interjection))

    @property
    def broken(self) -> tuple[Property, ...]:
        return tuple(prop for prop, flag in zip(self._numbered, self.game.broken, strict=True) if flag)

    def position(self) -> Position:
        return self.native.program.layout.restore(self.native.memory.unpack(self.state))

    def note_use(self) -> None:
        self.reached |= {goal.name for goal, its in zip(self.scenario.goals, self.goals, strict=True) if its.reached}
        censuses, words = self.judge.model.specification.censuses, self.native.module.set_words
        counted = (ctypes.c_uint64 * words * len(censuses)).in_dll(self.native.library, "counted")
        fired = (ctypes.c_uint8 * len(self.rules.steps)).in_dll(self.native.library, "fired")
        # Most games do nothing new, and naming all that they did would take longer than playing a short one.
        if not (new := int.from_bytes(bytes(fired) + bytes(counted), "little") & ~self._noted):
            return
        self._noted |= new
        self.fired |= fired_steps(self.native)
        for (name, census), bits in zip(censuses.items(), counted, strict=True):
            self.counted.update((name, one) for one in counted_by(census)(int.from_bytes(bytes(bits), "little")))

    def play(self, sitting: Sitting) -> Playout:
        game, dice = self.game, Dice(*sitting.seed)
        game.weights[:-1] = list(draw_weights(self.rules, dice).values())
        game.levels[:] = [sitting.levels.get(seat, -1) for seat in self.rules.seats.members]
        game.broken[:] = [0] * len(self._numbered)
        game.dice, game.transitions, game.actions = dice.state, 0, 0
        start = self._packed.get(sitting.start) or self.pack(sitting.start.here.position)
        if len(self._packed) < _MOST_PACKED:
            self._packed[sitting.start] = start
        state = ctypes.create_string_buffer(start, len(start))
        ending = self.native.library.simulate(ctypes.byref(game), state, self._moves, self.goals, len(self.goals))
        if ending >= len(Ending):
            raise OverflowError("a number outgrew 64 bits")
        self.state = state.raw
        self.note_use()
        return Playout(Ending(ending), game.transitions, game.actions, self.broken)
