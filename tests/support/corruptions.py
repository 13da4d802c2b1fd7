"""Small random changes to a position. Each copies only what it changes, and stays within the declared types."""

import copy

from dune_model.compiler.layout import GAME
from dune_model.spec.containers import Fixed
from dune_model.spec.judge import Position
from dune_model.spec.records import record_type
from dune_model.spec.types import ArrayType, BagType, IntType, ListType, RecordType, SetType
from support.programs import random_value


def _with(record, field, item):
    twin = copy.copy(record)
    object.__setattr__(twin, field, item)
    return twin


def _member(random, held):
    """As often one that is in the set as any."""
    return random.choice(list(held) if held and random.random() < 0.5 else held.members)


def changed(random, kind, item, path=()):
    """With one scalar changed: the one that `path` names, as far as it goes."""
    match kind:
        case RecordType(fields=fields) if fields:
            field = path[0] if path else random.choice(list(fields))
            return _with(item, field, changed(random, fields[field], getattr(item, field), path[1:]))
        case ArrayType():
            items, at = item.items[:], random.randrange(len(item.items))
            items[at] = changed(random, kind.item, items[at], path)
            return Fixed(dict(enumerate(items))) if kind.frozen else item.holding(items)
        case ListType():
            items, at = item.items[:], random.randint(0, len(item))
            if at < len(items):
                items[at : at + 1] = [changed(random, kind.item, items[at], path[1:])] * random.randint(0, 2)
            else:
                items += [random_value(random, kind.item) for _ in range(random.choice([1, kind.capacity]))]
            return item.holding(items[: kind.capacity])
        case BagType():
            bag, key = item.twin(), _member(random, item.held())
            room = kind.most - bag.total()
            bag[key] = random.choice([0, max(bag[key] - 1, 0), bag[key] + min(room, 1), bag[key] + room])
            return bag
        case SetType(cls) if random.random() < 0.8:
            return cls(item.bits ^ _member(random, item).bit)
        case IntType(bounds) if random.random() < 0.5:
            return min(max(item + random.choice([-1, 1]), bounds.low), bounds.high)
    return random_value(random, kind)


def with_a_field_changed(random, position, cell):
    """`cell` is the compiler's name for it, such as `game.battle.sides` or `LotLedger.paid_by`."""
    root, *path = cell.split(".")
    if root == GAME:
        return Position(changed(random, record_type(type(position.game)), position.game, path), position.ledgers)
    (cls,) = (cls for cls in position.ledgers if cls.__name__ == root)
    ledger = changed(random, record_type(cls), position.ledgers[cls], path)
    return Position(position.game, position.ledgers | {cls: ledger})


def with_the_stack_changed(random, position, kinds, seen):
    """A frame is dropped, added, repeated or changed. An added one is of the `kinds`, or was `seen` in play."""
    stack = position.game.stack
    for _ in range(10):
        frames, roll = stack.items[:], random.random()
        at = random.choice([random.randrange(len(frames)), len(frames) - 1]) if frames else 0
        if roll < 0.15:
            del frames[at : at + 1]
        elif roll < 0.4 and frames:
            frames[at] = changed(random, record_type(type(frames[at])), frames[at])
        elif roll < 0.5 and frames:
            frames.insert(at, frames[at])
        else:
            added = random.choice(seen) if roll < 0.75 else random_value(random, record_type(random.choice(kinds)))
            # One frame more breaks no bound on a stack's height that real positions are far below.
            times = 1 if random.random() < 0.9 else random.randint(2, stack.capacity)
            frames[at + (random.random() < 0.8) : at + 1] = [added] * times
        # Proofs know what a frame may sit on, so a lemma that says only that says nothing.
        if len(frames) <= stack.capacity and all(map(_fits, frames, [None, *frames])):
            return Position(_with(position.game, "stack", stack.holding(frames)), position.ledgers)
    return position


def _fits(frame, parent):
    return frame.fits_on(parent and type(parent))
