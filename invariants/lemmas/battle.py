"""What holds at each stage of a battle."""

from dune_model.game.cards.after_plans import Arming
from dune_model.game.cards.before_plans import BattleCards, PoisonDraw, Poisoned
from dune_model.game.choices import BATTLE_SPECIALS, DEFENSES, NO_PLAN, OF_KIND, Kind, Plan, just
from dune_model.game.components import ECAZ, HEROES, NOBODY, RICHESE, WORTHLESS, Cards, Faction, Factions
from dune_model.game.phases.battle import ChoosingLead
from dune_model.game.sides import combatants, has_no_field
from dune_model.game.state import Game
from dune_model.invariants.exactly_once.battle import BattleCardLedger
from dune_model.invariants.lemmas.stack import TELLERS
from dune_model.invariants.lemmas.stages import FIGHTING, STAGE, Stage, run_of
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.CONSERVATION)
PLANNING, UNRESOLVED = run_of(Stage.PREPARING, Stage.PLANNING), run_of(Stage.PREPARING, Stage.RESOLVING)
FOR_DEFENSE = DEFENSES | WORTHLESS | BATTLE_SPECIALS | OF_KIND[Kind.WEIRDING_WAY]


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
    if battle.sides:
        claim(not not_free(game, battle.aggressor), "a card in the aggressor's plan is not free in its hand")
        claim(not not_free(game, battle.defender), "a card in the defender's plan is not free in its hand")


@lemma
def the_table_holds_the_shown_cards(game: Game) -> None:
    """It holds no others, and all of them until the result (BAT-16)."""
    battle = game.battle
    shown = battle.shown[battle.aggressor].cards() | battle.shown[battle.defender].cards()
    claim(battle.played <= shown, "a card on the table is in no plan")
    if battle.is_revealed and not battle.is_resolved:
        claim(shown <= battle.played, "a card has left the table too soon")


#: Whom Ecaz and its ally are about to fight.
FOES_OF_ECAZ = Summary(NOBODY)


@FOES_OF_ECAZ.case
def _foe(below: Factions, frame: ChoosingLead) -> Factions:
    return Factions.of(frame.foe)


@lemma
def a_battle_is_between_enemies(game: Game) -> None:
    """Its sides are two factions that are not allies, and only Ecaz or its ally fights beside one (BAT-1, ECA-3)."""
    battle = game.battle
    ally = game.board.ally
    foes = FOES_OF_ECAZ.of(game.stack)
    claim(not foes or STAGE.of(game.stack) is Stage.BETWEEN_BATTLES, "a lead is chosen out of its time")
    claim(ECAZ not in foes and ally[ECAZ] not in foes, "Ecaz is about to fight its own side")
    if battle.sides:
        claim(battle.defender not in (battle.aggressor, ally[battle.aggressor]), "a faction fights its own side")
    beside = battle.beside
    if beside is not None:
        claim(ally[beside] in battle.sides and ECAZ in (beside, ally[beside]), "a stranger fights beside a side")
    claim(beside is not None or battle.ecaz_added == 0, "Ecaz adds its forces to no ally's")


@lemma
def only_a_side_wins(game: Game) -> None:
    """The winner of a battle, and whoever a traitor is called for, is one of its sides."""
    battle = game.battle
    claim(battle.callers <= battle.sides, "a traitor is called for a stranger")
    claim(battle.winner is None or battle.winner in battle.sides, "a stranger has won")


@lemma
def no_field_is_shown_with_the_plans(game: Game) -> None:
    """No combatant has one on the field from then on (RIC-5)."""
    if game.battle.is_revealed and RICHESE in combatants(game):
        claim(not has_no_field(game, RICHESE), "a No-Field has stayed face down in its battle")


@lemma
def a_battle_is_on_its_field(game: Game) -> None:
    """The location that was named for it is part of the field."""
    claim(not game.battle.sides or game.battle.at in game.battle.field, "a battle is away from its field")


@value
class Preliminaries:
    cards_are_offered: bool = False
    poison_due: bool = False


PRELIMINARIES = Summary(Preliminaries())


@PRELIMINARIES.case
def _cards(below: Preliminaries, frame: BattleCards) -> Preliminaries:
    return Preliminaries(True, False)


@PRELIMINARIES.case
def _poison(below: Preliminaries, frame: Poisoned | PoisonDraw) -> Preliminaries:
    return Preliminaries(True, True)


@lemma
def plans_come_in_their_turn(game: Game) -> None:
    """No plan is begun while cards open the battle, and both are sealed before they are shown (BAT-3)."""
    battle = game.battle
    stage = STAGE.of(game.stack)
    claim(battle.is_revealed == (stage in FIGHTING - PLANNING), "the plans are shown out of turn")
    claim(stage in FIGHTING.minus(Stage.PREPARING) or not battle.sealed, "a plan is sealed out of turn")
    claim(battle.sealed <= battle.sides, "a stranger has sealed a plan")
    preliminaries = PRELIMINARIES.of(game.stack)
    if preliminaries.cards_are_offered or preliminaries.poison_due:
        claim(stage is Stage.PREPARING, "cards open no battle")
        for faction in Faction:
            claim(game.plans[faction].leader is None, "a leader is named too soon")


def fills_its_slots(plan: Plan) -> bool:
    return just(plan.hero) <= HEROES and just(plan.defense) <= FOR_DEFENSE


@lemma
def plans_fill_their_slots(game: Game) -> None:
    """A sealed plan's hero is a Cheap Hero, and its defense is a card for that slot (SLT-1)."""
    battle = game.battle
    for side in Faction:
        claim(side not in battle.sealed or fills_its_slots(game.plans[side]), "a card is planned in the wrong slot")
        claim(fills_its_slots(battle.shown[side]), "a card is shown in the wrong slot")


#: The sides whose weapons still await their choice.
ARMING = Summary(NOBODY)


@ARMING.case
def _arming(below: Factions, frame: Arming) -> Factions:
    return frame.left


@lemma
def battle_card_ledger_is_right(game: Game, cards: BattleCardLedger) -> None:
    """Residual Poison is due while it has a frame, and a side that is asked about its weapon has yet to choose."""
    claim(cards.poison_due == PRELIMINARIES.of(game.stack).poison_due, "Residual Poison is miscounted")
    claim(not cards.chosen & ARMING.of(game.stack), "a weapon's choice is asked for again")
    claim(game.battle.is_revealed or not cards.chosen, "a weapon's choice is left over")
