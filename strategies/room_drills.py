"""Turning plain moves into scripts: the same moves, with all that a network and a server can do to them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from dune_model.counterexamples.room_reference import Reference
from dune_model.counterexamples.room_script import Mishap, Restart, RoomStep, Script, Send, Version
from dune_model.spec.codec import move_to_json
from dune_model.spec.dice import Dice
from dune_model.spec.engine import BREACHES
from dune_model.spec.errors import Refused
from dune_model.spec.random_moves import draw_arguments
from dune_model.spec.scenario import UNLIMITED
from dune_model.spec.steps import Move
from dune_model.strategies.room_scout import Lead, Line


def scripts_for(lead: Lead, statements: Mapping[str, bool], dice: Dice) -> tuple[Script, ...]:
    """`statements` are those that the room has been seen to run, and whether inside a transaction."""
    if len(lead.lines) == 1:
        steps = [tuple(_drilled(lead.lines[0], lead.new, statements, dice))]
    else:
        steps = _in_step(lead.lines, dice)
    return tuple(Script(line.opening(), line.seed, its) for line, its in zip(lead.lines, steps, strict=True))


def _sends(line: Line) -> Iterator[Send]:
    """Each seat counts its own ids, so that seats use the same ones."""
    counts, rules = Counter[object](), line.references[0].model.rules
    for move in line.moves:
        counts[move.by] += 1
        yield Send(move_to_json(rules, move), str(counts[move.by]))


def _drilled(line: Line, new: tuple[int, ...], statements: Mapping[str, bool], dice: Dice) -> Iterator[RoomStep]:
    """Each new action is made just after a load, sent twice, and followed by a restart. The rest is by chance."""
    sends = list(_sends(line))
    for at, send in enumerate(sends):
        if at not in new:
            yield send
            continue
        # A room that has only been created still reads its game from the file, but it may have kept its generator.
        if at - 1 not in new and (at or line.references[0].dice.rolled):
            if dice.below(3):
                yield Restart()
            else:
                send = attrs.evolve(send, is_on_second_connection=True)
        again = attrs.evolve(send, version=dice.choice([Version.PREVIOUS, Version.PREVIOUS, Version.CURRENT]))
        yield _refused(line.references[at], send, sends[:at], dice)
        yield from _delivered(line, at, send, statements, dice)
        yield again
        if not dice.below(3):  # A second click that got an id of its own.
            yield attrs.evolve(send, id=f"{send.id}b", version=Version.PREVIOUS, may_be_refused=True)
        yield Restart()
        if not dice.below(3):
            yield attrs.evolve(dice.choice(sends[: at + 1]), version=again.version)
    # What a refusal, a retry or a restart did to the room may show only in the next move.
    if not dice.below(3) and (move := move_on_offer(line.references[-1], dice, is_accepted=True)):
        yield Send(move, "last", may_be_refused=True)


def _delivered(line: Line, at: int, send: Send, statements: Mapping[str, bool], dice: Dice) -> Iterator[RoomStep]:
    gaps = [name for name, is_in_transaction in statements.items() if not is_in_transaction]
    match dice.below(6) if gaps else None:
        case 0 | 1:
            rival = Send(send.move, dice.choice([send.id, f"{send.id}r"]))
            # The script goes on with this move, so that is what wins: it cuts in on another.
            other = move_on_offer(line.references[at], dice, is_accepted=True) if dice.below(2) else None
            loser = attrs.evolve(send, move=other, id="rival") if other else attrs.evolve(send, id=rival.id)
            yield attrs.evolve(loser, meets=Send(send.move, send.id), before=dice.choice(gaps))
        case 2:
            yield attrs.evolve(send, meets=dice.choice(list(Mishap)), before=dice.choice(list(statements)))
            yield send
        case _:
            yield send


def _refused(reference: Reference, send: Send, earlier: list[Send], dice: Dice) -> Send:
    """A submission near to a legal one. It has the same id, which a refusal must leave free."""
    refused = attrs.evolve(send, may_be_refused=True)
    used = [one.id for one in earlier if one.move["by"] == send.move["by"] and one.move != send.move]
    match dice.below(6):
        case 0 if used:
            return attrs.evolve(refused, id=used[-1])
        case 1:
            return attrs.evolve(refused, move=send.move | dice.choice([{"action": "unheard-of"}, {"unheard-of": 1}]))
        case 2 | 3 | 4 if move := move_on_offer(reference, dice, is_accepted=False):
            return attrs.evolve(refused, move=move, id=send.id if move["by"] == send.move["by"] else "refused")
    return attrs.evolve(refused, version=Version.PREVIOUS if earlier else Version.AHEAD)


def move_on_offer(reference: Reference, dice: Dice, *, is_accepted: bool) -> dict[str, Any] | None:
    """A random move on offer that the rules accept, or refuse."""
    engine, game = reference.engine, reference.game
    turns = [turn for turn in engine.turns(game) if turn.by]
    # Any-time actions are on offer to everybody all the time, and would crowd out the rest.
    turns += [turn for turn in turns if turn.step.frame] * 16
    for turn in dice.sample(turns, min(len(turns), 8)):
        args: list[Any] = []
        by = turn.by if is_accepted or dice.below(4) else dice.choice(list(engine.rules.seated(game)))
        try:
            if not draw_arguments(game, turn, UNLIMITED, dice, args):
                continue
            engine.apply(game, move := Move(turn.step.action, by, tuple(args)))
        except Refused:
            if is_accepted:
                continue
        except BREACHES:
            continue
        else:
            if not is_accepted:
                continue
        return move_to_json(engine.rules, move)
    return None


def _in_step(lines: tuple[Line, ...], dice: Dice) -> list[tuple[RoomStep, ...]]:
    """Both rooms get the same treatment. At the end a seat is refused, and everybody connects again."""
    probe = move_on_offer(lines[0].references[-1], dice, is_accepted=False)
    worlds = []
    for line in lines:
        sends = list(_sends(line))
        steps: list[RoomStep] = [*sends, *(attrs.evolve(send, version=Version.PREVIOUS) for send in sends[-1:])]
        for version in (Version.AHEAD, Version.CURRENT) if probe else ():
            steps.append(Send(probe or {}, "probe", version, may_be_refused=True))
        worlds.append((*steps, Restart()))
    return worlds
