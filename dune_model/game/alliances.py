"""The Nexus, and the spice that passes between factions: pledges to an ally, and bribes."""

from dune_model.game.components import NOBODY, Faction, Factions, Spice
from dune_model.game.forces import side_of
from dune_model.game.homeworlds import may_ally
from dune_model.game.payments import BANK, Charge, pay, price_due, spare_spice
from dune_model.game.phases.desert_moments import AfterBlow
from dune_model.game.promises import can_spend
from dune_model.game.records.economy import Inflation
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game, Phase
from dune_model.game.windows import Window, check_interruption
from dune_model.spec import Event, Span, action, anytime, frame, require, value


@value
class AllianceChanged(Event):
    factions: Factions
    formed: bool

    def __str__(self) -> str:
        return f"{' and '.join(map(str, self.factions))} {'ally' if self.formed else 'part'}"


def end_alliance(game: Game, member: Faction) -> None:
    """If it has one. Pledges lapse with it."""
    if game.board.ally[member] is not None:
        pair = side_of(game.board, member)
        for faction in pair:
            game.board.ally[faction] = None
            game.pledged[faction] = 0
        game.log.announce(AllianceChanged(pair, False))


def end_every_alliance(game: Game) -> None:
    """In Spice Blow, when no spice is pledged."""
    for faction in game.table.seated:
        pair = side_of(game.board, faction)
        if len(pair) == 2 and faction is pair.first():
            game.log.announce(AllianceChanged(pair, False))
    for faction in Faction:
        game.board.ally[faction] = None


def form_alliance(game: Game, one: Faction, other: Faction) -> None:
    """Both leave any ally that they have (MOR-3). The caller has asked `may_ally`."""
    end_alliance(game, one)
    end_alliance(game, other)
    game.board.ally[one] = other
    game.board.ally[other] = one
    game.log.announce(AllianceChanged(Factions.of(one, other), True))


@frame(inside=AfterBlow)
class Nexus(Window):
    """ALL-1. Every move asks all again. It ends, since offers stand and a new alliance cannot be left yet."""

    newly_allied: Factions

    def might_react(self, game: Game) -> Factions:
        return game.table.seated - self.newly_allied

    def conclude(self, game: Game) -> None:
        for faction in game.table.seated:
            game.blow.offers[faction] = NOBODY

    def partners(self, game: Game, by: Faction) -> Factions:
        found = NOBODY
        for other in game.table.seated.minus(by) - game.blow.offers[by]:
            if game.board.ally[by] is None and game.board.ally[other] is None and may_ally(game.board, by, other):
                found = found.plus(other)
        return found

    @action(faction=partners)
    def offer_alliance(self, game: Game, by: Faction, faction: Faction) -> None:
        game.blow.offers[by] = game.blow.offers[by].plus(faction)
        allied = self.newly_allied
        if by in game.blow.offers[faction]:
            form_alliance(game, by, faction)
            allied |= Factions.of(by, faction)
        game.stack.replace(Nexus(NOBODY, allied))

    @action
    def leave_alliance(self, game: Game, by: Faction) -> None:
        require(game.board.ally[by] is not None, Refusal.NO_ALLY)
        end_alliance(game, by)
        game.stack.replace(Nexus(NOBODY, self.newly_allied))


def pledgeable(game: Game, by: Faction) -> Span:
    if game.board.ally[by] is None or game.phase not in (Phase.BIDDING, Phase.SHIPMENT):
        return Span(1, 0)
    return Span(0, game.pledged[by] + spare_spice(game, by))


@anytime(spice=pledgeable)
def pledge(game: Game, by: Faction, spice: Spice) -> None:
    """ALL-4: it replaces the last pledge, and what is left of it lapses with the phase."""
    check_interruption(game)
    if spice < game.pledged[by]:
        relied_on = any(price_due(game, ally) > 0 for ally in side_of(game.board, by).minus(by))
        require(not relied_on, Refusal.BACKS_A_PRICE)
    else:
        require(can_spend(game, by, spice - game.pledged[by]), Refusal.BREAKS_A_PROMISE)
    game.pledged[by] = spice


def non_allies(game: Game, by: Faction) -> Factions:
    return game.table.seated - side_of(game.board, by)


def affordable(game: Game, by: Faction) -> Span:
    return Span(1, spare_spice(game, by))


@anytime(faction=non_allies, spice=affordable)
def bribe(game: Game, by: Faction, faction: Faction, spice: Spice) -> None:
    """BRI-1, BRI-2. The terms are table talk."""
    check_interruption(game)
    is_barred = game.phase is Phase.MENTAT_PAUSE or game.commerce.inflation is Inflation.DOUBLE  # BRI-3
    require(not is_barred, Refusal.WRONG_MOMENT)
    require(can_spend(game, by, spice), Refusal.BREAKS_A_PROMISE)
    game.board.escrow[faction] += spice
    pay(game, by, BANK, spice, Charge.BRIBE)
