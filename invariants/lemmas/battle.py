"""What holds at each stage of a battle."""

from dune_model.game.choices import NO_PLAN
from dune_model.game.components import Cards, Faction, Factions
from dune_model.game.state import Game
from dune_model.invariants.lemmas.stack import TELLERS
from dune_model.invariants.lemmas.stages import FIGHTING, STAGE, Stage, run_of
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, claim

lemma = SPECIFICATION.lemma(Family.CONSERVATION)
PLANNING, UNRESOLVED = run_of(Stage.PREPARING, Stage.PLANNING), run_of(Stage.PREPARING, Stage.RESOLVING)


@lemma
def frames_match_the_battle(game: Game) -> None:
    """A battle has its sides, and plans until they are shown."""
    battle = game.battle
    stage = STAGE.of(game.stack)
    sides = Factions.of(battle.aggressor, battle.defender) if stage in FIGHTING else Factions.none()
    claim(battle.sides == sides, "a battle has the wrong sides, or is left over")
    claim(TELLERS.of(game.stack) <= battle.sides, "a faction answers Prescience in no battle")
    claim(stage in FIGHTING - PLANNING or not battle.played, "cards lie on the table at the wrong time")
    for faction in Faction:
        claim(game.plans[faction] == NO_PLAN or (stage in PLANNING and faction in battle.sides), "a plan is left over")
        is_shown = stage in FIGHTING - PLANNING and faction in battle.sides
        claim(is_shown or battle.shown[faction] == NO_PLAN, "a plan is still shown")


@lemma
def a_battle_is_resolved_once(game: Game) -> None:
    """It has a winner only from its result until it ends."""
    battle = game.battle
    claim(battle.is_resolved == (STAGE.of(game.stack) in FIGHTING - UNRESOLVED), "a battle is resolved out of turn")
    claim(battle.winner is None or battle.is_resolved, "a battle has a winner and no result")


def not_free(game: Game, side: Faction) -> Cards:
    cards = game.plans[side].cards() | game.battle.shown[side].cards() & game.battle.played
    return cards - (game.hands[side] - game.reserved[side])


@lemma
def battle_cards_stay_in_hand(game: Game) -> None:
    """The cards of a plan are in their owner's hand, and no frame has a claim on them."""
    battle = game.battle
    shown = battle.shown[battle.aggressor].cards() | battle.shown[battle.defender].cards()
    missing = not_free(game, battle.aggressor) | not_free(game, battle.defender)
    claim(not missing, "a card in a plan is not free in its hand")
    claim(battle.played <= shown, "a card on the table is in no plan")
    claim(STAGE.of(game.stack) is not Stage.ACCUSING or shown <= battle.played, "a card has left the table too soon")
