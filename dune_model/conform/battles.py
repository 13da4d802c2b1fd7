"""How does this battle end?"""

import attrs

from dune_model.conform import fields
from dune_model.conform.fields import Counts, Unsupported, field, group_of, keyed, write_group
from dune_model.conform.question import Question
from dune_model.conform.readings import Readings
from dune_model.conform.records import Fields
from dune_model.conform.sitting import Sitting, TurnedDown, clear_sector, place, seat
from dune_model.game.choices import MOST_HALF_POINTS, Plan
from dune_model.game.components import ATREIDES, CARD_SETS, COPIES, HARKONNEN, MOST_SPICE, Card, Cards, Faction
from dune_model.game.dials import makes_up, troops_of
from dune_model.game.forces import group_in
from dune_model.game.geography import AREA, Locations, Territory
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.aftermath import BattleEnds, Casualties, Keeping
from dune_model.game.phases.battle import Accusing, ChoosingBattle, Planning
from dune_model.game.phases.battle_result import Outcome
from dune_model.game.roster import FORCES_EACH, LEADERS_OF, NATIVE, STRENGTH, Group, Leader
from dune_model.game.setups import CardPool
from dune_model.game.state import KWISATZ_LOSSES, Game, Phase
from dune_model.game.weapons import score
from dune_model.spec.codec import at, expect, normal, parse_symbol, table
from dune_model.spec.errors import InputError
from dune_model.spec.records import record_type

ROLES = ("aggressor", "defender")
_KEYS = ("faction", "forces", "leader", "weapon", "defense", "dial", "dialed", "calls_traitor")
_OPTIONAL = ("leader_strength", "supported", "spice", "kwisatz_haderach")
_FOR_EXPANSIONS = ("poison_tooth_used", "stone_burner_kills", "reserves", "cyborg_losses_replaced")
_HERO = "cheap-hero"
#: Enough to support every force.
_PURSE = FORCES_EACH


@attrs.frozen
class Side:
    faction: Faction
    forces: Counts
    plan: Plan
    dialed: Group
    calls_traitor: bool


def _half_points(dial: object) -> int:
    if isinstance(dial, bool) or not isinstance(dial, int | float) or 2 * dial not in range(MOST_HALF_POINTS + 1):
        raise InputError(f"expected a whole or half number from 0 to {MOST_HALF_POINTS // 2}, not {dial!r:.60}")
    return int(2 * dial)


def _read_side(data: object, pool: CardPool) -> Side:
    def card(name: object) -> Card | None:
        if name is not None and not COPIES[found := parse_symbol(Card, name)] & pool.cards:
            raise Unsupported(f"the rules of {found}")
        return None if name is None else pool.take([name])[0]

    def leader(name: object) -> Leader | Card | None:
        return card(name) if name is None or normal(expect(name, str)) == _HERO else parse_symbol(Leader, name)

    given = table(fields.without_expansions(expect(data, dict), _FOR_EXPANSIONS), _KEYS + _OPTIONAL, _KEYS)
    faction, head = field(given, "faction", fields.faction), field(given, "leader", leader)
    field(given, "supported", fields.counts, {})  # By ADV-2 it follows from the dial, the tokens and the spice.
    plan = Plan(
        field(given, "dial", _half_points),
        field(given, "spice", fields.up_to(FORCES_EACH), 0),
        head if isinstance(head, Leader) else None,
        head if isinstance(head, Card) else None,
        field(given, "weapon", card),
        field(given, "defense", card),
        field(given, "kwisatz_haderach", fields.flag, False),
    )
    forces, dialed = field(given, "forces", fields.counts), group_of(field(given, "dialed", fields.counts))
    return Side(faction, forces, plan, dialed, field(given, "calls_traitor", fields.flag))


def _lay_out(given: Fields, sides: list[Side], others: dict[Faction, Counts], area: Locations, advanced: bool) -> Game:
    forces = {side.faction: side.forces for side in sides} | others
    if len(forces) < len(sides) + len(others):
        raise InputError("a faction is named twice among the sides and the bystanders")
    leaders = {side.plan.leader: side.faction for side in sides if side.plan.leader}
    captives = [leader for leader, holder in leaders.items() if holder is HARKONNEN and NATIVE[leader] is not holder]
    # BAT-5: only a faction that has no leader may fight without one.
    leaderless = [side.faction for side in sides if not side.plan.leader and not side.plan.hero]
    suspects = {side.faction: other.plan.leader for side, other in (sides, sides[::-1]) if side.calls_traitor}
    game = seat(
        [*forces, *(fields.faction(NATIVE[leader].id) for leader in leaders)],
        Phase.BATTLE,
        advanced=advanced,
        storm=clear_sector(area),
        spice={side.faction.id: _PURSE for side in sides},
        hands={side.faction.id: [card.id for card in side.plan.cards()] for side in sides},
        traitors={caller.id: [leader.id] for caller, leader in suspects.items() if leader},
        captives=[leader.id for leader in captives],
        dead_leaders=[leader.id for one in leaderless for leader in LEADERS_OF[one] if leader not in captives],
        kwisatz_losses=KWISATZ_LOSSES if ATREIDES in forces else 0,
    )
    place(game, {faction: {area.first(): counts} for faction, counts in forces.items()})
    game.board.spice[area.first()] = field(given, "spice_in_territory", fields.up_to(MOST_SPICE), 0)
    return game


def _fight(sitting: Sitting, sides: list[Side], area: Locations) -> None:
    """Up to the end of the aftermath. The winner keeps every card that it may."""
    sitting.go_to(ChoosingBattle)
    sitting.play(sides[0].faction, "fight", at=area.first(), faction=sides[1].faction)
    sitting.go_to(Planning)
    for side in sides:
        sitting.play(side.faction, "seal-plan", **{name: getattr(side.plan, name) for name in record_type(Plan).fields})
        troops, plan = troops_of(sitting.game, side.faction), side.plan
        if not troops.group.holds(side.dialed) or not makes_up(troops, side.dialed, plan.half_points, plan.support):
            raise TurnedDown(f"by our rules, {side.faction.id}'s dialed forces do not make up its dial")
    sitting.go_to(Accusing)
    for side in sides:
        if side.calls_traitor:
            sitting.play(side.faction, "decide-traitor", call=True)
    sitting.go_to(Casualties, Keeping, BattleEnds)
    if sitting.is_at(Casualties):
        winner = next(side for side in sides if side.faction is sitting.game.battle.winner)
        sitting.play(winner.faction, "take-losses", at=area.first(), **write_group(winner.dialed))
    sitting.go_to(Keeping, BattleEnds)


def _fate(game: Game, side: Side, area: Locations, given: Fields) -> Fields:
    fate: Fields = {
        "leader_killed": side.plan.leader in game.board.fallen,
        "forces_lost": write_group(game.board.armies[side.faction].tanks),
        "forces_left": write_group(group_in(game.board, side.faction, area)),
        "discarded": [normal(str(card)) for card in side.plan.cards() & game.discard],
        "spice_change": game.spice[side.faction] - _PURSE,
    }
    if given.get("kwisatz_haderach"):
        fate["kwisatz_haderach_killed"] = game.board.kwisatz_haderach_dead
    return fate


def answer(given: Fields, readings: Readings, *, advanced: bool) -> Fields:
    pool = CardPool(CARD_SETS["base"], [])
    sides = [field(given, role, lambda data: _read_side(data, pool)) for role in ROLES]
    others = field(given, "bystanders", keyed(fields.faction, fields.counts), {})
    with at("territory"):
        area = AREA[parse_symbol(Territory, given["territory"])]
    sitting = Sitting(_lay_out(given, sides, others, area, advanced))
    _fight(sitting, sides, area)
    game, (outcome,) = sitting.game, sitting.seen(Outcome)
    found: Fields = {
        "winner": outcome.winner and outcome.winner.id,
        "explosion": outcome.is_explosion,
        "spice_for_leaders": sum(paid.amount for paid in sitting.seen(Paid) if paid.charge is Charge.BOUNTY),
        "input": {},
    }
    for role, side, other in zip(ROLES, sides, sides[::-1], strict=True):
        found[role] = _fate(game, side, area, given[role])
        if not game.battle.callers and not outcome.is_explosion:
            found[role]["total"] = score(side.plan, other.plan, Cards.none()) / 2
        strength = STRENGTH[side.plan.leader] if side.plan.leader else 0 if side.plan.hero else None
        found["input"][role] = {"leader_strength": strength} if "leader_strength" in given[role] else {}
    if "bystanders" in given:
        found["bystanders_lost"] = {one.id: game.board.armies[one].tanks.size() for one in others}
    if "spice_in_territory" in given:
        found["spice_in_territory"] = game.board.spice.total()
    return found


QUESTION = Question(answer, ("territory", *ROLES), ("bystanders", "spice_in_territory"), ("choam_in_game",))
