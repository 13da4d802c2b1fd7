"""The Spice Blow and Nexus phase: one blow, or two in the Advanced game (SPI-6)."""

from dune_model.game.alliances import Nexus
from dune_model.game.components import FREMEN, NOBODY
from dune_model.game.geography import BLOW_SIZE, BLOWS_AT, IN_SECTOR, TERRITORY, WORMS, SpiceCard, SpiceCards
from dune_model.game.phases.turn import end_phase
from dune_model.game.phases.worms import SummonOffer, WormOffer, offer_ride, raise_worm
from dune_model.game.records.desert import Pile
from dune_model.game.spice_deck import refill_spice_deck, spice_cards
from dune_model.game.state import Game
from dune_model.spec import Event, Frame, automatic, chance, frame, value


@value
class TurnedUp(Event):
    card: SpiceCard

    def __str__(self) -> str:
        return f"the spice card is {self.card}"


@frame(inside=())
class Blowing(Frame):
    """SPI-1."""

    pile: Pile

    @chance(spice_card=spice_cards)
    def turn_up(self, game: Game, spice_card: SpiceCard) -> None:
        blow = game.blow
        refill_spice_deck(game)
        game.next_spice = None
        blow.deck = blow.deck.minus(spice_card)
        game.log.announce(TurnedUp(spice_card))
        if spice_card in WORMS and game.turn == 1:  # SPI-5
            blow.aside = blow.aside.plus(spice_card)
            return
        blow.discards = blow.discards.plus(spice_card)
        if spice_card in WORMS:
            self.worm(game)
            return
        at = BLOWS_AT[spice_card]
        if at not in IN_SECTOR[game.board.storm]:  # SPI-2
            game.board.spice[at] += BLOW_SIZE[spice_card]
        blow.latest[self.pile] = TERRITORY[at]
        game.stack.replace(Blown(self.pile))
        if game.turn > 1:
            game.stack.push(SummonOffer(NOBODY, FREMEN))

    def worm(self, game: Game) -> None:
        """SPI-3, SPI-4."""
        target = game.blow.latest[self.pile]
        if not game.blow.worm_came:
            game.blow.worm_came = True
            game.blow.nexus_due = True
            if target is not None:
                raise_worm(game, target)
        elif game.table.advanced and FREMEN in game.table.seated:
            game.stack.push(WormOffer(FREMEN))


@frame(inside=())
class Blown(Frame):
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
                end_phase(game)
