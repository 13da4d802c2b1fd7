"""What a faction's forces can dial, in half points (ADV-1, ADV-2)."""

from dune_model.game.choices import MOST_HALF_POINTS, Element, Promise, Topic
from dune_model.game.components import EMPEROR, FREMEN, Faction
from dune_model.game.payments import own_spice
from dune_model.game.roster import MOST_ELITE, Group
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.spec import Span, value


@value
class Troops:
    group: Group = Group()
    #: Whether an elite force counts as two.
    doubled: bool = False
    #: Whether forces count in full without support.
    free: bool = False


def troops_of(game: Game, by: Faction) -> Troops:
    """EMP-4, FRE-9, FRE-10."""
    if by is EMPEROR:
        doubled = FREMEN not in game.battle.sides and Use.CANCEL_SARDAUKAR not in game.denied
    else:
        doubled = by is not FREMEN or Use.CANCEL_FEDAYKIN not in game.denied
    free = not game.table.advanced or (by is FREMEN and Use.CANCEL_FULL_STRENGTH not in game.denied)
    return Troops(game.battle.forces[by], doubled, free)


def unsupported(troops: Troops, group: Group) -> int:
    return group.size() + (group.elite if troops.doubled else 0)


def makes_up(troops: Troops, lost: Group, half_points: int, support: int) -> bool:
    """Whether these forces, with exactly this support, add up to the dial."""
    if troops.free:
        return support == 0 and half_points == 2 * unsupported(troops, lost)
    # Each spice adds one half point, and one more on an elite force that counts as two.
    on_elite = half_points - unsupported(troops, lost) - support
    if not troops.doubled:
        return on_elite == 0 and support <= lost.size()
    return 0 <= on_elite <= lost.elite and 0 <= support - on_elite <= lost.regular


def can_dial(troops: Troops, half_points: int, support: int) -> bool:
    """For each number of elite forces, supporting as many of them as can be leaves the fewest regular ones."""
    for elite in range(min(troops.group.elite, MOST_ELITE) + 1):
        worth = 2 * elite if troops.doubled else elite
        if troops.free:
            regular = half_points // 2 - worth
        else:
            on_elite = min(elite, support) if troops.doubled else 0
            regular = min(max(half_points - worth - support - on_elite, 0), troops.group.regular)
            regular = max(regular, min(support - on_elite, troops.group.regular))
        if 0 <= regular <= troops.group.regular and makes_up(troops, Group(regular, elite), half_points, support):
            return True
    return False


def highest_dial(troops: Troops, spice: int) -> int:
    if troops.free:
        return 2 * unsupported(troops, troops.group)
    on_elite = min(spice, troops.group.elite) if troops.doubled else 0
    return unsupported(troops, troops.group) + min(spice, troops.group.size()) + on_elite


def lowest_dial(troops: Troops, least: int) -> int:
    """Up to the highest dial, every multiple of the smallest step can be made."""
    only_elite = troops.doubled and troops.group.regular == 0
    if troops.free and only_elite:
        return (least + 3) // 4 * 4
    return (least + 1) // 2 * 2 if troops.free or only_elite else least


def can_dial_within(troops: Troops, spice: int, span: Span) -> bool:
    return lowest_dial(troops, span.low) <= min(span.high, highest_dial(troops, spice))


def span_after(span: Span, promise: Promise) -> Span:
    if promise.yes:
        return Span(max(span.low, 2 * promise.query.number), span.high)
    return Span(span.low, min(span.high, 2 * promise.query.number - 1))


def bound_dial(game: Game, by: Faction) -> Span:
    """What Prescience, and each promise that can still be kept, leave open (ATR-3, TRU-2)."""
    span = Span(0, MOST_HALF_POINTS)
    if by is game.battle.foretold and game.battle.element is Element.DIAL:
        span = Span(game.plans[by].half_points, game.plans[by].half_points)
    for promise in game.promises:
        if promise.query.target is by and promise.query.topic is Topic.WILL_DIAL:
            if can_dial_within(troops_of(game, by), own_spice(game, by), span_after(span, promise)):
                span = span_after(span, promise)
    return span


def open_dials(game: Game, by: Faction) -> Span:
    troops = troops_of(game, by)
    span = bound_dial(game, by)
    return Span(lowest_dial(troops, span.low), min(span.high, highest_dial(troops, own_spice(game, by))))


def least_support(troops: Troops, half_points: int) -> int:
    missing = 0 if troops.free else max(0, half_points - unsupported(troops, troops.group))
    on_elite = min(missing // 2, troops.group.elite) if troops.doubled else 0
    return missing - on_elite
