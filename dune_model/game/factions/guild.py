"""The Spacing Guild: who gets a fee, and its special Karama. Its fares are in fares.py."""

from dune_model.game.cards.special import Opportunity, SpecialKarama, attempt_special
from dune_model.game.components import GUILD, Card, Faction, Factions
from dune_model.game.hands import held_karamas
from dune_model.game.homeworlds import is_low
from dune_model.game.modules import World
from dune_model.game.payments import BANK, Charge, Paid, draw_on_pledge, pay, pay_privately
from dune_model.game.phases.lulls import BeforeLanding
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.spec import action, frame


def pay_fee(game: Game, by: Faction, *, to_guild: bool) -> None:
    """GUI-1: the Guild earns nothing from its own spice. From a low Junction it passes half on (HWC-6)."""
    fee = game.traffic.fee
    share = draw_on_pledge(game, by, fee)
    pay(game, by, GUILD if to_guild else BANK, fee, Charge.FEE)
    rest = fee // 2 if to_guild and is_low(game.board, World.JUNCTION) else 0
    if rest > 0:
        pay(game, GUILD, game.board.occupier[World.JUNCTION], rest, Charge.JUNCTION)
    # Its own spice goes into that half first, so that no open payment shows what it pledged (INF-7).
    if to_guild and share > rest and game.board.ally[by] is GUILD:
        pay_privately(game, Factions.of(by, GUILD), Paid(GUILD, BANK, share - rest, Charge.GUILD_SHARE))


@frame(inside=BeforeLanding)
class StopOffer(Opportunity):
    @action(card=held_karamas)
    def stop_shipment(self, game: Game, by: Faction, card: Card) -> None:
        attempt_special(game, Stop(GUILD, False), by, card)


@frame(inside=StopOffer)
class Stop(SpecialKarama):
    """GUI-6. If it is prevented, the shipment goes on untouched (KULL-16)."""

    def use(self) -> Use:
        return Use.STOP

    def carry_out(self, game: Game) -> None:
        game.denied = game.denied.plus(Use.STOP)
