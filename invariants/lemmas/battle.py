"""What holds at each stage of a battle."""

from dune_model.game.choices import DEFENSES, NO_PLAN, WEAPONS
from dune_model.game.components import HARKONNEN, HEROES, NOBODY, WORTHLESS, Cards, Faction, Factions
from dune_model.game.roster import LEADERS_OF
from dune_model.game.state import Game
from dune_model.invariants.lemmas.fields import CAST
from dune_model.invariants.lemmas.stack import PENDING, Stage, run_of
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, claim

lemma = SPECIFICATION.lemma(Family.CONSERVATION)
FIGHTING, PLANNING = run_of(Stage.PREPARING, Stage.BATTLE_ENDS), run_of(Stage.PREPARING, Stage.PLANNING)
UNRESOLVED, SHOWING = run_of(Stage.PREPARING, Stage.RESOLVING), run_of(Stage.ACCUSING, Stage.AFTERMATH)
BATTLE_CARDS = WEAPONS | DEFENSES | HEROES | WORTHLESS


@lemma
def frames_match_the_battle(game: Game) -> None:
    """A battle has two sides, plans until they are shown, and a winner once it is resolved."""
    battle = game.battle
    stage = PENDING.of(game.stack).stage
    cast = CAST.of(game.stack)
    if stage in FIGHTING:
        claim(battle.aggressor is not battle.defender, "a faction fights itself")
        claim(battle.sides == Factions.of(battle.aggressor, battle.defender), "a battle has the wrong sides")
    else:
        claim(not battle.sides, "a battle is left over")
    claim(battle.is_resolved == (stage in FIGHTING - UNRESOLVED), "a battle is resolved at the wrong time")
    claim(battle.winner is None or (battle.is_resolved and battle.winner in battle.sides), "a winner did not fight")
    claim(battle.callers | battle.sealed | cast.tellers <= battle.sides, "a faction takes part in no battle")
    claim(stage is not Stage.PREPARING or not battle.sealed, "a plan is sealed too soon")
    winner = battle.winner
    claim(cast.winners <= (NOBODY if winner is None else Factions.of(winner)), "a loser is treated as the winner")
    claim(stage in SHOWING or not battle.played, "cards lie on the table at the wrong time")
    for faction in Faction:
        claim(game.plans[faction] == NO_PLAN or (stage in PLANNING and faction in battle.sides), "a plan is left over")
        is_shown = stage in FIGHTING - PLANNING and faction in battle.sides
        claim(is_shown or battle.shown[faction] == NO_PLAN, "a plan is still shown")
    claim(stage in PLANNING or (game.told == NO_PLAN and game.foreseen == NO_PLAN), "a look at a plan is left over")


@lemma
def battle_cards_stay_in_hand(game: Game) -> None:
    """The cards of a plan are battle cards in their owner's hand, and no frame has a claim on them."""
    battle = game.battle
    on_table = Cards.none()
    for side in battle.sides:
        on_table |= battle.shown[side].cards()
        cards = game.plans[side].cards() | battle.shown[side].cards() & battle.played
        is_sealed = side in battle.sealed
        claim(not is_sealed or game.plans[side].cards() <= BATTLE_CARDS, "a plan holds a card that is not for battle")
        claim(cards <= game.hands[side] - game.reserved[side], "a card in a plan is not free in its hand")
    claim(battle.played <= on_table & BATTLE_CARDS, "a card on the table is in no plan")


@lemma
def leaders_stay_with_their_holders(game: Game) -> None:
    """A plan's leader is in its side's pool until the battle is resolved, and a captive is in Harkonnen's."""
    battle = game.battle
    stage = PENDING.of(game.stack).stage
    cast = CAST.of(game.stack)
    for side in battle.sides:
        leader = game.plans[side].leader if stage in PLANNING else battle.shown[side].leader
        claim(battle.is_resolved or leader is None or leader in game.courts[side].pool, "a plan's leader is not there")
    claim(cast.distinct, "a leader is taken captive twice")
    claim(cast.captives <= game.courts[HARKONNEN].pool - LEADERS_OF[HARKONNEN], "a captive is not held")
    claim(not cast.captives or stage is Stage.BATTLE_ENDS, "a captive is taken at the wrong time")
