"""What a seat is shown of Ambassadors, Terror tokens and Tupile's probe."""

from dune_model.game.cohort import dead_leaders
from dune_model.game.components import CHOAM, ECAZ, MORITANI, NOBODY, Cards, Faction, Factions
from dune_model.game.factions.ambassador_cards import (
    PRICE_OF_A_CARD,
    ChoamsBenefit,
    IxiansBenefit,
    RichesesBenefit,
    saleable_cards,
)
from dune_model.game.factions.ambassador_forces import (
    FremensBenefit,
    GuildsBenefit,
    TleilaxusBenefit,
    havens,
    movable,
)
from dune_model.game.factions.ambassadors import EmbassyOffer, Posting, vacant_posts
from dune_model.game.factions.benefits import Benefit
from dune_model.game.factions.missions import AmbassadorOffer, Copying
from dune_model.game.factions.probe import in_contact
from dune_model.game.factions.proposals import EcazsBenefit, EcazsProposal, Proposal
from dune_model.game.factions.strikes import TerrorOffer, Truce
from dune_model.game.factions.terror import PROTECTION, Extorting, GrummanOffer, PlantingOffer, vacant_lairs
from dune_model.game.factions.terror_cards import RobberDiscards, Robbery, SlipOffer
from dune_model.game.factions.terror_forces import SneakOffer
from dune_model.game.forces import open_to_shipment
from dune_model.game.geography import NOWHERE, Location, Locations
from dune_model.game.questions import Prompt, Question
from dune_model.game.records.entry import Glimpse, Report, Terror, Terrors
from dune_model.game.roster import DUKE_VIDAL, Leaders
from dune_model.game.state import Game
from dune_model.game.tanks import revivable
from dune_model.spec import Fixed, value

DUKE = Leaders.of(DUKE_VIDAL)
UNSEEN: Fixed[Terror, Location | None] = Fixed(dict.fromkeys(Terror))


@value
class Schemes:
    ambassadors: Factions = NOBODY
    undrawn: Factions = NOBODY
    terrors: Terrors = Terrors.none()
    lairs: Fixed[Terror, Location | None] = UNSEEN
    glimpse: Glimpse = Glimpse()
    report: Report = Report()
    may_probe: Factions = NOBODY
    #: Whether it can use the Ambassador's effect at hand, and the cards, leaders and places that it would serve for.
    can_benefit: bool = False
    saleable: Cards = Cards.none()
    revivable: Leaders = Leaders.none()
    havens: Locations = NOWHERE


def sight(game: Game, seat: Faction) -> Schemes:
    plots = game.plots
    benefits = game.stack.top_is(Benefit) and game.stack.top(Benefit).beneficiary is seat
    return Schemes(
        ambassadors=plots.ambassadors if seat is ECAZ else NOBODY,
        undrawn=plots.undrawn if seat is ECAZ else NOBODY,
        terrors=plots.terrors if seat is MORITANI else Terrors.none(),
        lairs=Fixed({terror: plots.lairs[terror] if seat is MORITANI else None for terror in Terror}),
        glimpse=plots.glimpse if seat is game.intrigue.informed else Glimpse(),
        report=plots.report if seat is CHOAM else Report(),
        may_probe=in_contact(game, seat),
        can_benefit=benefits and game.stack.top(Benefit).can_react(game, seat),
        saleable=saleable_cards(game, seat) if benefits and game.stack.top_is(ChoamsBenefit) else Cards.none(),
        revivable=dead_leaders(game, seat) if benefits and game.stack.top_is(TleilaxusBenefit) else Leaders.none(),
        havens=havens(game, seat) if benefits and game.stack.top_is(FremensBenefit) else NOWHERE,
    )


def prompt(game: Game, seat: Faction | None) -> Prompt:
    """All of these are public."""
    stack = game.stack
    if stack.top_is(Benefit):
        return benefit_prompt(game, stack.top(Benefit).beneficiary)
    if stack.top_is(EmbassyOffer):
        return Prompt(Question.SEND_AMBASSADORS, places=vacant_posts(game), price=1)
    if stack.top_is(Posting):
        return Prompt(Question.POST_AMBASSADOR, places=vacant_posts(game), price=stack.top(Posting).price)
    if stack.top_is(AmbassadorOffer):
        offer = stack.top(AmbassadorOffer)
        return Prompt(Question.TRIGGER_AMBASSADOR, offer.entrant, factions=Factions.of(offer.ambassador))
    if stack.top_is(Copying):
        return Prompt(Question.COPY_AMBASSADOR, stack.top(Copying).entrant)
    if stack.top_is(Truce):
        return Prompt(Question.ACCEPT_ALLIANCE, MORITANI, places=Locations.of(stack.top(Truce).at))
    if stack.top_is(EcazsProposal):
        lent = DUKE if stack.top(EcazsProposal).lends_duke else Leaders.none()
        return Prompt(Question.ACCEPT_ALLIANCE, stack.top(Proposal).suitor, leaders=lent)
    return terror_prompt(game)


def benefit_prompt(game: Game, by: Faction) -> Prompt:
    stack = game.stack
    if stack.top_is(ChoamsBenefit):
        return Prompt(Question.DISCARD_FOR_SPICE, by)
    if stack.top_is(IxiansBenefit):
        return Prompt(Question.DISCARD_AND_DRAW, by)
    if stack.top_is(RichesesBenefit):
        return Prompt(Question.BUY_FROM_DECK, by, price=PRICE_OF_A_CARD)
    if stack.top_is(FremensBenefit):
        return Prompt(Question.RELOCATE_GROUP, by, places=movable(game.board, by))
    if stack.top_is(GuildsBenefit):
        return Prompt(Question.SHIP_FREE, by, places=open_to_shipment(game.board, by))
    if stack.top_is(TleilaxusBenefit):
        return Prompt(Question.REVIVE_FREE, by, group=revivable(game, by))
    choice = stack.top(EcazsBenefit)
    partner = Factions.of(choice.entrant) if choice.may_propose(game) else NOBODY
    duke = DUKE if choice.may_take_duke(game) else Leaders.none()
    return Prompt(Question.DUKE_OR_ALLIANCE, by, factions=partner, leaders=duke)


def terror_prompt(game: Game) -> Prompt:
    stack = game.stack
    if stack.top_is(PlantingOffer):
        return Prompt(Question.PLANT_TERROR, places=vacant_lairs(game))
    if stack.top_is(GrummanOffer):
        return Prompt(Question.GRUMMAN, places=game.intrigue.terror.held())
    if stack.top_is(TerrorOffer):
        offer = stack.top(TerrorOffer)
        partner = Factions.of(offer.entrant) if offer.may_offer_truce else NOBODY
        places = Locations.of(offer.at)
        return Prompt(Question.REVEAL_TERROR, offer.entrant, places=places, count=offer.count, factions=partner)
    if stack.top_is(Extorting):
        return Prompt(Question.EXTORTION, MORITANI, price=PROTECTION)
    if stack.top_is(Robbery):
        return Prompt(Question.ROBBERY, stack.top(Robbery).entrant)
    if stack.top_is(RobberDiscards):
        return Prompt(Question.SHED_CARD)
    if stack.top_is(SlipOffer):
        return Prompt(Question.SLIP_CARD, stack.top(SlipOffer).entrant)
    if stack.top_is(SneakOffer):
        return Prompt(Question.SNEAK_IN, places=Locations.of(stack.top(SneakOffer).at))
    return Prompt()
