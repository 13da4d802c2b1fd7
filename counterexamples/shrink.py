"""Making a finding as simple as it can be made: fewer steps, smaller arguments, a plainer deal."""

import json
import time
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from itertools import islice, takewhile, zip_longest
from typing import Any

import attrs

from dune_model.counterexamples.deletions import deletions
from dune_model.counterexamples.replay import DoesNotApply, Finding, Replayer, Setting
from dune_model.spec.errors import InputError, Refused
from dune_model.spec.properties import RELOADS, ledgers_of
from dune_model.spec.saves import complaint, snapshot
from dune_model.spec.steps import Kind, Move
from dune_model.spec.symbols import SetOf, Symbol
from dune_model.spec.walk import Trace, Walk

Worlds = tuple[Trace, ...]
#: Moves added to make a step apply, and what each counts for, with the search for it and the automatic steps after it.
_MOST_FILLED, _FILLER_COST = 12, 3
#: A trace starts from a late save if it has more moves than the first, or shrinks to more actions than the second.
_MOST_FROM_THE_START, _MOST_ACTIONS = 60, 12
#: Moves after that save. With a refused move, or the one that shows a leak, they make eight.
_KEPT = 7
#: Values tried of one large choice.
_MOST_TRIED = 200
#: Moves played in all. It is a count and not a time, so that a finding always shrinks to the same fixture.
_MOST_EFFORT = 30_000


def simplicity(finding: Finding) -> tuple[int, ...]:
    """What "simpler" means. Every pass only proposes; this decides."""
    worlds = finding.witness.worlds
    setups = [dict(_leaves(world.setup)) for world in worlds]
    apart = sum(one != other for one, other in zip_longest(worlds[0].moves, worlds[-1].moves))
    apart += len(setups[0].items() ^ setups[-1].items())
    return (
        finding.actions,
        sum(len(world.moves) for world in worlds),
        apart,
        len(finding.witness.observer or ()),
        sum(map(len, setups)),
        sum(item for setup in setups for item in setup.values() if isinstance(item, int)),
        sum(_weight(arg) for world in worlds for move in world.moves for arg in move.args),
    )


def _leaves(data: Any, path: tuple[object, ...] = ()) -> Iterator[tuple[tuple[object, ...], Any]]:
    if isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _leaves(item, (*path, key))
    else:
        yield path, data


def _weight(arg: Any) -> int:
    if isinstance(arg, SetOf):
        return sum(_weight(member) + 1 for member in arg)
    return arg.index if isinstance(arg, Symbol) else abs(arg or 0)


def is_shorter(finding: Finding, other: Finding) -> bool:
    return simplicity(finding)[:2] < simplicity(other)[:2]


def without_steps(worlds: Worlds) -> Iterator[Worlds]:
    for kept in deletions([world.moves for world in worlds]):
        yield tuple(Trace(world.setup, moves) for world, moves in zip(worlds, kept, strict=True))


def shrink(setting: Setting, finding: Finding, deadline: float | None = None) -> Finding:
    """Unless the deadline cuts it short, deleting one step or two from the result gives nothing shorter."""
    if max(len(world.moves) for world in finding.witness.worlds) > _MOST_FROM_THE_START:
        finding = _start_late(setting, finding)
    shrinker = _Shrinker(setting, finding, deadline)
    shrinker.run()
    # A deal reads better than a save, but not at any length.
    if shrinker.best.actions > _MOST_ACTIONS and (late := _start_late(setting, shrinker.best)) is not shrinker.best:
        shrinker = _Shrinker(setting, late, deadline)
        shrinker.run()
    return shrinker.finish()


def _start_late(setting: Setting, finding: Finding) -> Finding:
    """A long trace, from a save made a few moves before its end. Deleting steps would only derail it."""
    model, witness = setting.model, finding.witness
    replayer, longest = Replayer(setting, witness.property), max(len(world.moves) for world in witness.worlds)
    positions = [{stop.chosen: stop.position for stop in line} for line in finding.lines]
    ledgers = ledgers_of(witness.property.function).values() if witness.property.function else ()

    def last_of(side: int, kept: int) -> Trace | None:
        world = witness.worlds[side]
        if (start := len(world.moves) - kept) <= 0:
            return world
        game, real = positions[side][start]
        # A monitor that lost count in the save could complain of something that never happened.
        if complaint(model, game) or any(replayer.judge.begin(game).ledgers[one] != real[one] for one in ledgers):
            return None
        return Trace(snapshot(model, game), world.moves[start:])

    counts = list(range(_KEPT, 0, -1))
    while max(counts) < longest:
        counts.append(max(counts) * 3 // 2)
    for kept in (count for count in counts if count < longest):
        worlds = tuple(filter(None, (last_of(side, kept) for side in range(len(positions)))))
        if len(worlds) == len(positions):
            with suppress(DoesNotApply):
                found = replayer.replay(attrs.evolve(witness, worlds=worlds))
                if found and found.violation == finding.violation:
                    return found
    return finding


class _Shrinker:
    def __init__(self, setting: Setting, finding: Finding, deadline: float | None) -> None:
        self.model, self.best, self.deadline = setting.model, finding, deadline
        self.replayer = Replayer(setting, finding.witness.property)
        self.tried: set[tuple[object, ...]] = set()
        self.played: dict[tuple[object, ...], Walk] = {}
        self.effort = 0
        #: A pass starts again after each success. A new deal is costly, so each gets one try in a round.
        self.changes_tried: set[str] = set()

    def run(self) -> None:
        passes: list[Callable[[Worlds], Iterator[Worlds]]] = [
            self._copy_the_other_world,
            self._simplify_the_deal,
            self._delete_steps,
            self._take_short_cuts,
            self._replace_steps,
        ]

        if self.best.actions > _MOST_ACTIONS:  # Every later try then has fewer moves to play.
            passes.insert(0, self._delete_steps)

        def may_go_on(_: Worlds) -> bool:
            return self.effort + self.replayer.effort < _MOST_EFFORT and self._has_time()

        improved = True
        while improved:
            improved = False
            self.changes_tried.clear()
            self._try_a_spectator()
            for propose in passes:
                while any(map(self._consider, takewhile(may_go_on, propose(self.best.witness.worlds)))):
                    improved = True

    def finish(self) -> Finding:
        """Every deletion of one step or two, whatever effort has been spent. Most fail at once, so they are cheap."""
        while any(map(self._shortens, takewhile(self._has_time, without_steps(self.best.witness.worlds)))):
            self.run()
        return self.best

    def _has_time(self, _: Worlds = ()) -> bool:
        return self.deadline is None or time.time() < self.deadline

    def _shortens(self, worlds: Worlds) -> bool:
        walks = []
        for world in worlds:
            if not (walk := self._play_all(world)):
                return False
            walks.append(walk.fork())
        found = self.replayer.conclude(self.best.witness, walks)
        if found and is_shorter(found, self.best):
            self.best = found
        return self.best is found

    def _play_all(self, trace: Trace) -> Walk | None:
        """None if a step does not apply."""
        walk = self._play(Trace(trace.setup), False)
        for move in trace.moves:
            if walk.violations:
                break
            key = (walk, move, False)
            if (further := self.played.get(key) or self.played.setdefault(key, self._step(walk, move, False))) is walk:
                return None
            walk = further
        return walk

    def _try_a_spectator(self) -> None:
        """If a spectator can tell, then so can everybody, and the seat that did may leave the table."""
        if self.best.witness.observer:
            found = self.replayer.replay(attrs.evolve(self.best.witness, observer=self.model.rules.seats.none()))
            self.best = min(self.best, found or self.best, key=simplicity)

    def _consider(self, worlds: Worlds) -> bool:
        for fill in (False, True):
            try:
                walks = [self._play(world, fill) for world in worlds]
            except InputError:
                return False
            key = tuple((json.dumps(walk.setup), *walk.moves) for walk in walks)
            if key in self.tried:
                continue
            self.tried.add(key)
            found = self.replayer.conclude(self.best.witness, [walk.fork() for walk in walks])
            if found and simplicity(found) < simplicity(self.best):
                self.best = found
                return True
        return False

    def _play(self, trace: Trace, fill: bool) -> Walk:
        """Play what still applies. With `fill`, declines and draws are added to make a step apply."""
        key: tuple[object, ...] = (json.dumps(trace.setup),)
        walk = self.played.get(key) or self.played.setdefault(key, self.replayer.begin(trace))
        for move in trace.moves:
            key = (walk, move, fill)
            if key not in self.played:
                # A walk holds all its stops, so a step costs more the longer the trace is.
                self.effort += 1 + len(walk.stops) // 100
                self.played[key] = walk if walk.violations else self._step(walk, move, fill)
            walk = self.played[key]
        return walk

    def _step(self, start: Walk, move: Move, fill: bool) -> Walk:
        walk = start.fork()
        for _ in range(_MOST_FILLED if fill else 1):
            try:
                if self.replayer.property is RELOADS:
                    walk.reload()
                if not walk.violations:
                    walk.play(move)
                return walk
            except Refused:
                if not (filler := fill and self._filler(walk)):
                    break
                walk.play(filler)
                self.effort += _FILLER_COST
                if walk.violations or (filler.by is None and filler.action == move.action):
                    return walk
        return start

    def _filler(self, walk: Walk) -> Move | None:
        engine = walk.judge.engine
        turns = [turn for turn in engine.turns(walk.game, walk.scope) if turn.step.kind in (Kind.DECLINE, Kind.CHANCE)]
        tried = engine.first_move(walk.game, turns, walk.scope)
        return tried.move if tried else None

    def _copy_the_other_world(self, worlds: Worlds) -> Iterator[Worlds]:
        """A leak is clearest when its worlds differ in one thing."""
        if len(worlds) == 1:
            return
        for side in (0, 1):
            mine, other = worlds[side], worlds[1 - side]
            changed = [
                Trace(mine.setup, other.moves),
                *(Trace(one, mine.moves) for one in _closer(mine.setup, other.setup)),
            ]
            for at, move in enumerate(other.moves[: len(mine.moves)]):
                changed.append(Trace(mine.setup, (*mine.moves[:at], move, *mine.moves[at + 1 :])))
            yield from ((one, other) if side == 0 else (other, one) for one in changed if one != mine)

    def _simplify_the_deal(self, worlds: Worlds) -> Iterator[Worlds]:
        choices = [dict(self.model.simpler(world.setup)) for world in worlds]
        for change in (one for one in choices[0] | choices[-1] if one not in self.changes_tried):
            self.changes_tried.add(change)
            yield tuple(
                Trace(its.get(change, world.setup), world.moves) for world, its in zip(worlds, choices, strict=True)
            )

    def _without(self, worlds: Worlds, gone: Container[int]) -> Iterator[Worlds]:
        """Steps deleted from every world, and then from each alone if they differ in length."""
        edited = tuple(Trace(w.setup, tuple(move for at, move in enumerate(w.moves) if at not in gone)) for w in worlds)
        yield edited
        if len(worlds[0].moves) != len(worlds[-1].moves):
            yield from ((edited[0], worlds[1]), (worlds[0], edited[1]))

    def _delete_steps(self, worlds: Worlds) -> Iterator[Worlds]:
        length = max(len(world.moves) for world in worlds)
        for size in sorted({length // 2, 8, 5, 4, 3, 2, 1} & set(range(1, length + 1)), reverse=True):
            for at in range(length - size + 1):
                yield from self._without(worlds, range(at, at + size))
        for at in range(length if length < 16 else 0):
            for to in range(at + 2, length):
                yield from self._without(worlds, (at, to))

    def _take_short_cuts(self, worlds: Worlds) -> Iterator[Worlds]:
        """The same end by a shorter road: another move in place of a run of them."""
        moves = worlds[0].moves
        for at, stop in self._choices(0):
            for tried in stop:
                for size in range(2, min(6, len(moves) - at) + 1):
                    yield tuple(Trace(w.setup, (*w.moves[:at], tried, *w.moves[at + size :])) for w in worlds)

    def _replace_steps(self, worlds: Worlds) -> Iterator[Worlds]:
        for side, world in enumerate(worlds):
            for at, options in self._choices(side):
                old = world.moves[at]
                for move in options:
                    if move[:2] == old[:2] and sum(map(_weight, move.args)) < sum(map(_weight, old.args)):
                        # A card that is drawn and played later must change in both places.
                        swap = dict(zip(old.args, move.args, strict=True))
                        yield tuple(
                            Trace(w.setup, tuple(move if n == at and m == old else m for n, m in enumerate(w.moves)))
                            for w in worlds
                        )
                        yield tuple(
                            Trace(
                                w.setup, tuple(m._replace(args=tuple(swap.get(a, a) for a in m.args)) for m in w.moves)
                            )
                            for w in worlds
                        )

    def _choices(self, side: int) -> Iterator[tuple[int, list[Move]]]:
        """For each step of a world, the moves that were open in its place."""
        engine, last = self.replayer.judge.engine, {stop.chosen: stop for stop in self.best.lines[side]}
        for at in range(len(self.best.witness.worlds[side].moves)):
            attempts = engine.some_attempts(last[at].position.game, self.replayer.setting.scope, _MOST_TRIED)
            yield at, list(islice((one.move for one in attempts if not isinstance(one.error, Refused)), 24))


def _closer(mine: dict[str, Any], other: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Copies of a set-up with all or one of its parts taken from another."""
    yield other
    for key, item in mine.items():
        if key in other and item != other[key]:
            inner = _closer(item, other[key]) if isinstance(item, dict) else [other[key]]
            yield from (mine | {key: one} for one in inner)
