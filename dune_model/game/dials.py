"""What a faction's forces can dial, in half points (ADV-1, ADV-2)."""

from dune_model.game.choices import MOST_HALF_POINTS, Element, Plan, Promise, Topic
from dune_model.game.components import EMPEROR, FREMEN, IXIANS, Faction
from dune_model.game.payments import means
from dune_model.game.roster import FORCES_EACH, MOST_ELITE, Group
from dune_model.game.sides import dialer, fighters, opponent, with_partner
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.spec import Span, value

NO_DIAL = MOST_HALF_POINTS + 1


@value
class Troops:
    group: Group = Group()
    #: Whether an elite force counts as two.
    doubled: bool = False
    #: Whether forces count in full without support.
    free: bool = False
    #: Whether the elite ones do, though the others need it (HWC-4).
    elite_free: bool = False
    #: Whether the regular ones count half, and take no support (IXI-4).
    suboids: bool = False

    def regular_worth(self) -> int:
        """Of one, with no support."""
        return 2 if self.free and not self.suboids else 1

    def elite_worth(self) -> int:
        return (2 if self.doubled else 1) * (2 if self.free or self.elite_free else 1)

    def supportable(self, group: Group) -> Group:
        """Each of these takes one spice, which doubles its worth."""
        regular = 0 if self.free or self.suboids else group.regular
        return Group(regular, 0 if self.free or self.elite_free else group.elite)


def faces_fremen(game: Game, side: Faction) -> bool:
    return FREMEN in with_partner(game, opponent(game, side))


def troops_of(game: Game, by: Faction) -> Troops:
    """The forces that this side's dial commits (EMP-4, FRE-9, FRE-10, IXI-3)."""
    owner = dialer(game, by)
    if owner is EMPEROR:
        doubled = not faces_fremen(game, by) and Use.CANCEL_SARDAUKAR not in game.denied
    elif owner is IXIANS:
        doubled = Use.CANCEL_CYBORG_STRENGTH not in game.denied
    else:
        doubled = owner is not FREMEN or Use.CANCEL_FEDAYKIN not in game.denied
    free = not game.table.advanced or (owner is FREMEN and Use.CANCEL_FULL_STRENGTH not in game.denied)
    elite_free = owner is EMPEROR and game.battle.sardaukar_are_free
    return Troops(fighters(game, owner), doubled, free, elite_free, owner is IXIANS)


def makes_up(troops: Troops, lost: Group, half_points: int, support: int) -> bool:
    """Whether these forces, with exactly this support, add up to the dial."""
    room = troops.supportable(lost)
    unsupported = lost.regular * troops.regular_worth() + lost.elite * troops.elite_worth()
    # Each spice adds one half point, and one more on an elite force that counts as two.
    on_elite = half_points - unsupported - support
    if not troops.doubled:
        return on_elite == 0 and support <= room.size()
    return 0 <= on_elite <= room.elite and 0 <= support - on_elite <= room.regular


def regulars_that_fit(troops: Troops, plan: Plan, elite: int) -> Span:
    """Those that make up the dial beside this many elite forces always form a run."""
    low = 1
    high = 0
    for regular in range(troops.group.regular + 1):
        if makes_up(troops, Group(regular, elite), plan.half_points, plan.support):
            low = regular if high < low else low
            high = regular
    return Span(low, high)


def can_dial(troops: Troops, half_points: int, support: int) -> bool:
    """For each number of elite forces, supporting as many of them as can be leaves the fewest regular ones."""
    for elite in range(min(troops.group.elite, MOST_ELITE) + 1):
        on_elite = min(troops.supportable(Group(0, elite)).elite, support) if troops.doubled else 0
        rest = half_points - elite * troops.elite_worth() - support - on_elite
        regular = rest // 2 if troops.regular_worth() == 2 else rest
        lost = Group(min(max(0, regular), troops.group.regular), elite)
        if lost.regular == regular and makes_up(troops, lost, half_points, support):
            return True
    return False


def regular_reach(troops: Troops, spice: int) -> int:
    """Regular forces alone can dial every multiple of their worth up to this."""
    return troops.group.regular * troops.regular_worth() + min(spice, troops.supportable(troops.group).regular)


def elite_steps(troops: Troops, spice: int) -> int:
    """An elite force adds its worth once when it is dialed, and once more when it is supported."""
    return min(troops.group.elite + min(spice, troops.supportable(troops.group).elite), 2 * MOST_ELITE)


def highest_dial(troops: Troops, spice: int) -> int:
    steps = elite_steps(troops, spice)
    return steps * troops.elite_worth() + regular_reach(troops, spice - max(0, steps - troops.group.elite))


def lowest_dial(troops: Troops, spice: int, least: int) -> int:
    """The first from `least` on that can be made. Elite forces leave gaps that few regular ones may not fill."""
    lowest = NO_DIAL
    for steps in range(elite_steps(troops, spice) + 1):
        rest = max(0, least - steps * troops.elite_worth())
        if troops.regular_worth() == 2:
            rest += rest % 2
        if rest <= regular_reach(troops, spice - max(0, steps - troops.group.elite)):
            lowest = min(lowest, steps * troops.elite_worth() + rest)
    return lowest


def least_support(troops: Troops, half_points: int) -> int:
    """For a dial that can be made."""
    least = FORCES_EACH
    for steps in range(elite_steps(troops, FORCES_EACH) + 1):
        rest = half_points - steps * troops.elite_worth()
        if 0 <= rest <= regular_reach(troops, FORCES_EACH):
            least = min(least, max(0, steps - troops.group.elite) + max(0, rest - regular_reach(troops, 0)))
    return least


def can_dial_within(troops: Troops, spice: int, span: Span) -> bool:
    return lowest_dial(troops, spice, span.low) <= span.high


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
            if can_dial_within(troops_of(game, by), means(game, by), span_after(span, promise)):
                span = span_after(span, promise)
    return span


def open_dials(game: Game, by: Faction) -> Span:
    troops = troops_of(game, by)
    span = bound_dial(game, by)
    spice = means(game, by)
    return Span(lowest_dial(troops, spice, span.low), min(span.high, highest_dial(troops, spice)))


def can_make_dial(game: Game, by: Faction, half_points: int) -> bool:
    return lowest_dial(troops_of(game, by), means(game, by), half_points) == half_points
