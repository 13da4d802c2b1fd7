"""Charity, Revival, and the openings and ends of phases."""

from dune_model.game.cards import ghola, karama
from dune_model.game.cards.amal import AMAL, AmalWindow, can_bear_amal
from dune_model.game.cards.special import SpecialKarama
from dune_model.game.cohort import cohort, fewest_deaths
from dune_model.game.components import (
    EMPEROR,
    Card,
    Faction,
    Factions,
)
from dune_model.game.factions import emperor
from dune_model.game.factions.emperor import Resurrection
from dune_model.game.phases.charity import Claiming
from dune_model.game.phases.closing import close_phase
from dune_model.game.phases.revival import Reviving, free_revivals
from dune_model.game.phases.turn import Closing, Opening, PhaseEnds, has_closing
from dune_model.game.records.economy import Commerce, Deals
from dune_model.game.roster import STRENGTH, Leader
from dune_model.game.state import Game, Phase
from dune_model.invariants.secrecy.policy import (
    ACTOR,
    EVERYONE,
    POLICY,
    choam,
    open_move,
    public,
)
from dune_model.invariants.terms import free_cards


def only_the_emperor() -> Factions:
    return Factions.of(EMPEROR)


public(Resurrection, "group", "SEE-4")
POLICY.label(Resurrection, "leader", to=only_the_emperor, rule="INF-32")
POLICY.argument(emperor.resurrect_leader, "card", "leader", to=ACTOR, rule="INF-32")
open_move(emperor.resurrect_forces, "regular elite", "SEE-4")
open_move(ghola.ghola_forces, "regular elite", "INF-2")
open_move(ghola.ghola_leader, "leader", "INF-24")


@POLICY.attests(emperor.resurrect_leader, rule="SEE-4")
def holds_a_karama_for_that_leader(game: Game, by: Faction, card: Card, leader: Leader) -> bool:
    return card in free_cards(game, by) and leader in game.courts[by].dead


@POLICY.attests(ghola.ghola_forces, rule="SEE-4")
def holds_ghola(game: Game, by: Faction) -> bool:
    return Card.TLEILAXU_GHOLA in free_cards(game, by)


@POLICY.attests(ghola.ghola_leader, rule="SEE-4")
def holds_ghola_for_that_leader(game: Game, by: Faction, leader: Leader | None) -> bool:
    return holds_ghola(game, by) and (leader is None or leader in game.courts[by].dead)


@POLICY.releases(karama.resume, to=EVERYONE, rule="SEE-34")
def leader_is_still_dead(game: Game) -> bool:
    return game.stack.parent_is(Resurrection) and game.stack.parent(Resurrection).leader in game.courts[EMPEROR].dead


@POLICY.releases(SpecialKarama.resume, on=Resurrection, to=EVERYONE, rule="INF-24")
def resurrected_leader(frame: Resurrection, game: Game) -> Leader | None:
    return frame.leader if frame.played and frame.leader in game.courts[EMPEROR].dead else None


@POLICY.releases(PhaseEnds.resume, to=EVERYONE, rule="INF-9")
def hand_size_as_bidding_opens(game: Game, owner: Faction) -> int:
    return len(game.hands[owner]) if game.phase is Phase.CHARITY and not has_closing(game) else 0


@POLICY.releases(close_phase, to=EVERYONE, rule="INF-9")
def hand_size_as_charity_closes(frame: Closing, game: Game, owner: Faction) -> int:
    return len(game.hands[owner]) if game.phase is Phase.CHARITY and not frame.market_due else 0


public(Opening, "limits_due", "INF-1")
public(Closing, "tokens_due market_due", "INF-1")


@POLICY.attests(AmalWindow.play_amal, rule="SEE-4")
def holds_amal(game: Game, by: Faction) -> bool:
    return AMAL in free_cards(game, by) and can_bear_amal(game, by)


@POLICY.attests(Claiming.claim_charity, rule="SEE-1")
def is_poor(game: Game, by: Faction) -> bool:
    return game.spice[by] < 2


@POLICY.releases(Claiming.claim_charity, to=EVERYONE, rule="SEE-1")
def has_one_spice(game: Game, by: Faction) -> bool:
    return game.spice[by] == 1


public(Reviving, "reviver left revived leader_revived ally_helped", "INF-1")
public(emperor.PaidRevival, "ally group", "INF-2")
open_move(Reviving.revive, "regular elite", "INF-2")
open_move(Reviving.revive_for_ally, "regular elite", "INF-2")
open_move(Reviving.revive_leader, "leader", "INF-24")


@POLICY.attests(Reviving.revive, rule="INF-6")
def can_pay_for_those_forces(frame: Reviving, game: Game, by: Faction, regular: int, elite: int) -> bool:
    free = max(0, free_revivals(game, by) - frame.revived)
    return 2 * (regular + elite - free) <= game.spice[by]


@POLICY.attests(Reviving.revive_for_ally, rule="INF-6")
def can_pay_for_its_allys_forces(game: Game, by: Faction, regular: int, elite: int) -> bool:
    return 2 * (regular + elite) <= game.spice[by]


@POLICY.attests(Reviving.revive_leader, rule="INF-24")
def can_revive_that_leader(game: Game, by: Faction, leader: Leader | None) -> bool:
    if leader is None:
        return fewest_deaths(game.courts[by], by) > 0 and game.spice[by] >= 2
    return leader in cohort(game, by) and game.spice[by] >= STRENGTH[leader]


public(Commerce, "inflation inflation_flipped traded recruiting no_free_revival no_revival", "INF-3")
public(Commerce, "revived revived_free revived_leader asked_for_leader deployed ally_helped tleilax_was_low", "INF-2")
POLICY.label(Deals, "offered", to=choam, rule="INF-32")
POLICY.declines(Reviving.pass_)
