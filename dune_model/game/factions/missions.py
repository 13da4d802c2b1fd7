"""Triggering an Ambassador, and which effect follows (AMB-3, ECA-8)."""

from dune_model.game.components import (
    ATREIDES,
    BENE_GESSERIT,
    CHOAM,
    ECAZ,
    EMPEROR,
    FREMEN,
    GUILD,
    HARKONNEN,
    IXIANS,
    NOBODY,
    RICHESE,
    TLEILAXU,
    Faction,
    Factions,
)
from dune_model.game.factions.ambassador_cards import ChoamsBenefit, IxiansBenefit, RichesesBenefit
from dune_model.game.factions.ambassador_forces import FremensBenefit, GuildsBenefit, TleilaxusBenefit
from dune_model.game.factions.ambassador_looks import look_at_hand, look_at_traitor
from dune_model.game.factions.ambassadors import AmbassadorsSpent
from dune_model.game.factions.proposals import EcazsBenefit
from dune_model.game.forces import occupied, side_of
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.phases.entry import MeetsAmbassador
from dune_model.game.records.entry import AMBASSADORS_DRAWN
from dune_model.game.state import Game
from dune_model.game.windows import Offer
from dune_model.spec import Event, Frame, action, automatic, frame, value

EMPERORS_GRANT = 5


@value
class AmbassadorTriggered(Event):
    ambassador: Faction
    beneficiary: Faction
    entrant: Faction

    def __str__(self) -> str:
        return f"{self.entrant} meets the {self.ambassador} Ambassador, who serves {self.beneficiary}"


@value
class AmbassadorCopied(Event):
    ambassador: Faction

    def __str__(self) -> str:
        return f"it acts as the {self.ambassador} Ambassador"


@automatic
def meet_ambassador(frame: MeetsAmbassador, game: Game) -> None:
    game.stack.finish()
    ambassador = game.intrigue.ambassador_in(frame.at)
    is_there = frame.at in occupied(game.board, frame.entrant)  # Advisors are not.
    if ambassador is not None and is_there and frame.entrant not in side_of(game.board, ECAZ).plus(ambassador):
        game.stack.push(AmbassadorOffer(ECAZ, ambassador, frame.entrant))


@frame(inside=None)
class AmbassadorOffer(Offer):
    ambassador: Faction
    entrant: Faction

    def beneficiaries(self, game: Game) -> Factions:
        return side_of(game.board, ECAZ)

    @action(faction=beneficiaries)
    def trigger_ambassador(self, game: Game, by: Faction, faction: Faction) -> None:
        game.intrigue.posts[self.ambassador] = None
        game.log.announce(AmbassadorTriggered(self.ambassador, faction, self.entrant))
        game.stack.finish()
        if self.ambassador is ECAZ:  # AMB-5
            game.plots.ambassadors = game.plots.ambassadors.plus(ECAZ)
        else:
            game.intrigue.set_aside = game.intrigue.set_aside.plus(self.ambassador)
            if len(game.intrigue.set_aside) == AMBASSADORS_DRAWN:
                game.stack.push(AmbassadorsSpent())
        game.stack.push(Mission(self.ambassador, faction, self.entrant))


@frame(inside=None)
class Mission(Frame):
    ambassador: Faction
    beneficiary: Faction
    entrant: Faction

    @automatic
    def resume(self, game: Game) -> None:
        game.stack.finish()
        token = self.ambassador
        by = self.beneficiary
        if token is ECAZ:
            game.stack.push(EcazsBenefit(NOBODY, by, self.entrant, False))
        elif token is ATREIDES:
            look_at_hand(game, by, self.entrant)
        elif token is BENE_GESSERIT:
            game.stack.push(Copying(ECAZ, by, self.entrant))
        elif token is CHOAM:
            game.stack.push(ChoamsBenefit(NOBODY, by))
        elif token is EMPEROR:  # AMB-9
            pay(game, BANK, by, EMPERORS_GRANT, Charge.AMBASSADOR_GRANT)
        elif token is FREMEN:
            game.stack.push(FremensBenefit(NOBODY, by))
        elif token is HARKONNEN:
            look_at_traitor(game, by, self.entrant)
        elif token is IXIANS:
            game.stack.push(IxiansBenefit(NOBODY, by))
        elif token is RICHESE:
            game.stack.push(RichesesBenefit(NOBODY, by))
        elif token is GUILD:
            game.stack.push(GuildsBenefit(NOBODY, by))
        elif token is TLEILAXU:
            game.stack.push(TleilaxusBenefit(NOBODY, by))


@frame(inside=None)
class Copying(Offer):
    """AMB-7. Ecaz chooses even for its ally, since the undrawn tokens would show what its supply is (INF-30)."""

    beneficiary: Faction
    entrant: Faction

    def undrawn(self, game: Game) -> Factions:
        return game.plots.undrawn

    @action(ambassador=undrawn)
    def copy_ambassador(self, game: Game, by: Faction, ambassador: Faction) -> None:
        game.log.announce(AmbassadorCopied(ambassador))
        game.stack.replace(Mission(ambassador, self.beneficiary, self.entrant))
