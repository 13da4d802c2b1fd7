"""Ecaz's special Karama (ECA-9)."""

from dune_model.game.cards.special import Opportunity, SpecialKarama, attempt_special
from dune_model.game.components import ECAZ, Card, Faction
from dune_model.game.hands import held_karamas
from dune_model.game.moments import BeforePlans
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.spec import action, frame


@frame(inside=BeforePlans)
class LeaderGapOffer(Opportunity):
    @action(card=held_karamas)
    def add_leader_gap(self, game: Game, by: Faction, card: Card) -> None:
        attempt_special(game, LeaderGap(ECAZ, False), by, card)


@frame(inside=LeaderGapOffer)
class LeaderGap(SpecialKarama):
    """It binds no plan, and adds nothing to one that has a weapon or a defense."""

    def use(self) -> Use:
        return Use.LEADER_GAP

    def carry_out(self, game: Game) -> None:
        game.battle.adds_leader_gap = True
