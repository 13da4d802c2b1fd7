"""What changes the terms of Revival does so once, and only for its card or its homeworld."""

from dune_model.game.cards.la_la_la import LaLaLa
from dune_model.game.components import FREMEN, NOBODY, TLEILAXU, Card, Faction
from dune_model.game.factions.deployment import Deployment
from dune_model.game.factions.tleilaxu import RevivalBar
from dune_model.game.forces import SentIn
from dune_model.game.modules import HOME_OF
from dune_model.game.phases.turn import PhaseOpens
from dune_model.game.roster import Group
from dune_model.game.state import Game, Phase
from dune_model.game.tanks import ForcesRevived
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.abilities import used_power
from dune_model.invariants.exactly_once.charity import home_is_low
from dune_model.invariants.exactly_once.revival import REVIVER
from dune_model.invariants.exactly_once.spice import monitor
from dune_model.invariants.matters import MATTER, Case
from dune_model.invariants.terms import cards_played
from dune_model.spec import Log, claim, known


@monitor
def revival_terms_follow_their_cards(before: Game, after: Game, log: Log) -> None:
    """Recruits, La La La and Tleilaxu's bar begin with their cards, and end with the last turn in Revival."""
    recruiting = before.commerce.recruiting or Card.ECAZ_RECRUITS in cards_played(log)
    barred = before.commerce.no_revival
    if used_power(log, Use.BAR_REVIVAL):
        barred = barred.plus(before.stack.top(RevivalBar).victim)
    unfree = before.commerce.no_free_revival
    if before.stack.top_is(LaLaLa) and before.stack.top(LaLaLa).paid:
        unfree = unfree.plus(before.stack.top(LaLaLa).faction)
    opens = before.phase is Phase.REVIVAL and before.stack.top_is(PhaseOpens)
    was_low = home_is_low(before, TLEILAXU) if opens else before.commerce.tleilax_was_low
    goes_on = after.phase is Phase.REVIVAL and REVIVER.of(after.stack).by is not None
    claim(after.commerce.recruiting == (recruiting and goes_on), "Recruits and its effect came apart")
    claim(after.commerce.no_revival == (barred if goes_on else NOBODY), "a bar and its Karama came apart")
    claim(after.commerce.no_free_revival == (unfree if goes_on else NOBODY), "La La La and its effect came apart")
    claim(after.commerce.tleilax_was_low == (was_low and goes_on), "Tleilax's level was not read as Revival began")


def may_deploy(before: Game, after: Game, by: Faction, group: Group, revived: ForcesRevived) -> bool:
    if by is FREMEN:
        return group.regular == 0 and group.elite == revived.group.elite
    return by is TLEILAXU and group.size() == after.commerce.revived_free[by] - before.commerce.revived_free[by]


@monitor
def revived_forces_deploy_once(before: Game, after: Game, log: Log) -> None:
    """Only a revived Fedaykin or Tleilaxu's free revivals go straight to the board, once a turn (HWC-5, HWC-9)."""
    matter = MATTER.of(after.stack)
    if matter.case is Case.DEPLOYMENT and MATTER.of(before.stack).case is not Case.DEPLOYMENT:
        by = known(matter.beneficiary)
        claim(HOME_OF[by] in before.board.worlds and not home_is_low(before, by), "the homeworld was not high")
        is_earned = any(
            one.by is by and may_deploy(before, after, by, matter.group, one) for one in log.of(ForcesRevived)
        )
        claim(is_earned and by not in before.commerce.deployed, "forces were not entitled to go to the board")
    if before.stack.top_is(Deployment):
        offer = before.stack.top(Deployment)
        for sent in log.of(SentIn):
            claim(sent.by is offer.holder and sent.group == offer.group, "other forces went to the board")
            claim(sent.by in after.commerce.deployed, "forces can go to a second place")
