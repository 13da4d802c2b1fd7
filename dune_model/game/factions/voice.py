"""The Voice."""

from dune_model.game.choices import Kind, Kinds, kinds_among
from dune_model.game.components import BENE_GESSERIT, NOBODY, Faction
from dune_model.game.moments import BeforePlans
from dune_model.game.sides import opponent_of_side
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.spec import action, frame


@frame(inside=BeforePlans)
class VoiceOffer(Offer):
    """BEN-3, BEN-4. Every command is on offer, whatever the opponent holds (SEE-13)."""

    def kinds(self, game: Game) -> Kinds:
        return kinds_among(game.table.cards)

    @action(kind=kinds)
    def use_voice(self, game: Game, by: Faction, kind: Kind, must_play: bool) -> None:
        game.stack.replace(Voice(NOBODY, BENE_GESSERIT, False, kind, must_play))


@frame(inside=BeforePlans)
class Voice(Ability):
    kind: Kind
    must_play: bool

    def use(self) -> Use:
        return Use.CANCEL_VOICE

    def settle(self, game: Game) -> None:
        game.battle.voiced = opponent_of_side(game, BENE_GESSERIT)
        game.battle.voice = self.kind
        game.battle.must_play = self.must_play
