"""Ecaz's Ambassadors: drawing them, posting them, and losing them to a storm (ECA-1)."""

from typing import Annotated

from dune_model.game.components import BENE_GESSERIT, ECAZ, NOBODY, Faction, Factions
from dune_model.game.forces import under_storm
from dune_model.game.geography import MOBILE_STRONGHOLD, STRONGHOLDS, Location, Locations
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.promises import can_spend
from dune_model.game.records.entry import AMBASSADORS_DRAWN
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.spec import Event, Frame, Range, action, automatic, chance, frame, require, value


@value
class AmbassadorDrawn(Event):
    ambassador: Faction

    def __str__(self) -> str:
        return f"Ecaz draws the {self.ambassador} Ambassador"


@value
class AmbassadorPosted(Event):
    ambassador: Faction
    at: Location

    def __str__(self) -> str:
        return f"the {self.ambassador} Ambassador goes to {self.at}"


@value
class AmbassadorRecalled(Event):
    ambassador: Faction

    def __str__(self) -> str:
        return f"the {self.ambassador} Ambassador returns to Ecaz"


def draw_ambassadors(game: Game) -> None:
    """AMB-1: in set-up."""
    if ECAZ in game.table.seated:
        game.stack.push(DrawingAmbassadors(AMBASSADORS_DRAWN))


@frame(inside=None)
class DrawingAmbassadors(Frame):
    left: Annotated[int, Range(1, AMBASSADORS_DRAWN)]

    def undrawn(self, game: Game) -> Factions:
        return game.plots.undrawn

    @chance(ambassador=undrawn)
    def draw_ambassador(self, game: Game, ambassador: Faction) -> None:
        game.plots.undrawn = game.plots.undrawn.minus(ambassador)
        game.plots.ambassadors = game.plots.ambassadors.plus(ambassador)
        game.log.tell(Factions.of(ECAZ), AmbassadorDrawn(ambassador))
        game.stack.finish()
        if self.left > 1:
            game.stack.push(DrawingAmbassadors(self.left - 1))


@frame(inside=None)
class AmbassadorsSpent(Frame):
    """AMB-4. It waits for the fifth one's effect, which may copy an undrawn token."""

    @automatic
    def resume(self, game: Game) -> None:
        game.intrigue.retired |= game.intrigue.set_aside & Factions.of(BENE_GESSERIT)  # AMB-7
        game.plots.undrawn |= game.intrigue.set_aside.minus(BENE_GESSERIT)
        game.intrigue.set_aside = NOBODY
        game.stack.replace(DrawingAmbassadors(AMBASSADORS_DRAWN))


def vacant_posts(game: Game) -> Locations:
    vacant = STRONGHOLDS - game.intrigue.embassies() - under_storm(game.board)
    return vacant.minus(MOBILE_STRONGHOLD) if game.board.mobile_stronghold is None else vacant


def may_post(game: Game) -> bool:
    """The size of the supply follows from public facts."""
    return bool(vacant_posts(game)) and len(game.intrigue.posted() | game.intrigue.set_aside) <= AMBASSADORS_DRAWN


def offer_ambassadors(game: Game) -> None:
    """AMB-2: as Revival closes."""
    if ECAZ in game.table.seated and may_post(game):
        game.stack.push(EmbassyOffer(ECAZ))


@frame(inside=None)
class EmbassyOffer(Offer):
    @action
    def send_ambassadors(self, game: Game, by: Faction) -> None:
        game.stack.replace(Embassy(NOBODY, ECAZ, False))


@frame(inside=None)
class Embassy(Ability):
    """One window covers all of the turn's Ambassadors."""

    def use(self) -> Use:
        return Use.CANCEL_AMBASSADORS

    def settle(self, game: Game) -> None:
        game.stack.push(Posting(ECAZ, 1))


@frame(inside=None)
class Posting(Offer):
    price: Annotated[int, Range(1, AMBASSADORS_DRAWN + 1)]

    def supply(self, game: Game) -> Factions:
        return game.plots.ambassadors

    @action(ambassador=supply, to=vacant_posts)
    def post_ambassador(self, game: Game, by: Faction, ambassador: Faction, to: Location) -> None:
        require(can_spend(game, by, self.price), Refusal.CANNOT_FUND)
        pay(game, by, BANK, self.price, Charge.EMBASSY)
        game.plots.ambassadors = game.plots.ambassadors.minus(ambassador)
        game.intrigue.posts[ambassador] = to
        game.log.announce(AmbassadorPosted(ambassador, to))
        game.stack.finish()
        if may_post(game):
            game.stack.push(Posting(by, self.price + 1))


def recall_ambassadors(game: Game, area: Locations) -> None:
    """AMB-4: a storm or an explosion has hit this area. It pushes no frame."""
    for ambassador in game.intrigue.posted():
        if game.intrigue.posts[ambassador] in area:
            game.intrigue.posts[ambassador] = None
            game.plots.ambassadors = game.plots.ambassadors.plus(ambassador)
            game.log.announce(AmbassadorRecalled(ambassador))
