"""The Spice Blow and Nexus phase: one blow, or two in the Advanced game (SPI-6)."""

from dune_model.game.alliances import Nexus, end_every_alliance
from dune_model.game.cards.harvester import offer_harvester
from dune_model.game.cards.thumper import offer_thumper
from dune_model.game.components import FREMEN, NOBODY
from dune_model.game.geography import (
    BLOW_SIZE,
    BLOWS_AT,
    IN_SECTOR,
    SANDTROUT,
    TERRITORY,
    TERRITORY_CARDS,
    SpiceCard,
    SpiceCards,
)
from dune_model.game.phases.desert_moments import AfterBlow, BeforeBlow
from dune_model.game.phases.turn import end_phase
from dune_model.game.phases.worms import SummonOffer, offer_ride, worm_appears
from dune_model.game.records.desert import Pile
from dune_model.game.spice_deck import refill_spice_deck, spice_cards
from dune_model.game.state import Game
from dune_model.spec import Event, automatic, chance, frame, value


@value
class TurnedUp(Event):
    card: SpiceCard

    def __str__(self) -> str:
        return f"the spice card is {self.card}"


def open_spice_blow(game: Game) -> None:
    game.blow.is_under_way = True
    game.stack.replace(Blowing(Pile.A))
    offer_thumper(game)


@frame(inside=())
class Blowing(BeforeBlow):
    """SPI-1."""

    pile: Pile

    @chance(spice_card=spice_cards)
    def turn_up(self, game: Game, spice_card: SpiceCard) -> None:
        blow = game.blow
        refill_spice_deck(game)
        game.next_spice = None
        blow.deck = blow.deck.minus(spice_card)
        game.log.announce(TurnedUp(spice_card))
        is_doubled = blow.doubles_next
        blow.doubles_next = False
        if spice_card in TERRITORY_CARDS:
            blow.discards = blow.discards.plus(spice_card)
            self.place_spice(game, spice_card, is_doubled)
        elif game.turn == 1:  # SPI-5
            blow.aside = blow.aside.plus(spice_card)
        elif spice_card is SANDTROUT:  # SPI-9
            blow.sandtrout_waits = True
            end_every_alliance(game)
        else:
            blow.discards = blow.discards.plus(spice_card)
            worm_appears(game, self.pile)

    def place_spice(self, game: Game, card: SpiceCard, is_doubled: bool) -> None:
        """SPI-2."""
        at = BLOWS_AT[card]
        amount = 0 if at in IN_SECTOR[game.board.storm] else 2 * BLOW_SIZE[card] if is_doubled else BLOW_SIZE[card]
        game.board.spice[at] += amount
        game.blow.latest[self.pile] = TERRITORY[at]
        game.stack.replace(Blown(self.pile))
        if game.turn > 1:
            game.stack.push(SummonOffer(NOBODY, FREMEN))
        offer_harvester(game, at, amount)


@frame(inside=())
class Blown(AfterBlow):
    """SPI-7."""

    pile: Pile

    @automatic
    def resume(self, game: Game) -> None:
        blow = game.blow
        if blow.nexus_due:
            blow.nexus_due = False
            game.stack.push(Nexus(NOBODY, NOBODY))
        elif blow.rides.held():
            territory = blow.rides.held().first()
            blow.rides[territory] -= 1
            offer_ride(game, territory)
        else:
            blow.worm_came = False
            if self.pile is Pile.A and game.table.advanced:
                game.stack.replace(Blowing(Pile.B))
            else:
                blow.deck |= blow.aside
                blow.aside = SpiceCards.none()
                blow.is_under_way = False
                end_phase(game)
