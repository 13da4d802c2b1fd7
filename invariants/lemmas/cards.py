"""The cards that a frame is about to move are where it expects them."""

from dune_model.game.cards.worthless import PowerDeclared
from dune_model.game.choices import BATTLE_CARDS
from dune_model.game.components import (
    CHOAM,
    HARKONNEN,
    SEMUTA_DRUG,
    TRUTHTRANCES,
    WORTHLESS,
    Card,
    Cards,
    Faction,
    Factions,
)
from dune_model.game.factions.harkonnen import takeable
from dune_model.game.played_cards import on_table
from dune_model.game.sides import opponent
from dune_model.game.state import Game
from dune_model.invariants.decisions import DECISION, About
from dune_model.invariants.exactly_once.cleanup_queue import QUEUE, check_side
from dune_model.invariants.exactly_once.discards import poison_by_role
from dune_model.invariants.lemmas.stages import STAGE, Stage, run_of
from dune_model.invariants.terms import SPECIFICATION, free_cards, in_deck
from dune_model.spec import Family, Summary, claim

lemma = SPECIFICATION.lemma(Family.CONSERVATION)
SHOWN = run_of(Stage.ACCUSING, Stage.BATTLE_ENDS)


@SPECIFICATION.lemma(Family.CONSERVATION, follows=True)
def hands_are_apart(game: Game) -> None:
    """The part of `cards-in-one-place` that most proofs need, without the ordered cards that make it dear."""
    elsewhere = game.discard
    undealt = game.deck.middle | game.backroom.sifted | game.backroom.cache
    for faction in Faction:
        claim(not game.hands[faction] & game.discard, "a card is both held and discarded")
        claim(not game.hands[faction] & undealt, "a card is both held and undealt")
        claim(not game.hands[faction] & elsewhere, "a card is in two hands")
        claim(game.hands[faction] <= game.table.cards, "a card from outside the game is held")
        elsewhere |= game.hands[faction]


@SPECIFICATION.lemma(Family.CONSERVATION, follows=True)
def the_deck_is_apart(game: Game) -> None:
    """No card of the deck is discarded, or in Richese's cache."""
    claim(not in_deck(game) & (game.discard | game.backroom.cache), "a card of the deck is elsewhere too")


@SPECIFICATION.lemma(Family.EXACTLY_ONCE, follows=True)
def the_table_is_the_winners_and_the_losers(game: Game) -> None:
    """Each played card is in the plan of just one of them, and is there until its chore."""
    winner = game.battle.winner
    if winner is not None:
        loser = opponent(game, winner)
        claim(game.battle.sides.minus(winner) == Factions.of(loser), "a battle has no one loser")
        claim(not on_table(game, winner) & on_table(game, loser), "a played card is in both plans")
        claim(game.battle.played == on_table(game, winner) | on_table(game, loser), "a played card is in no plan")
        if QUEUE.of(game.stack).is_open:
            check_side(game, winner, QUEUE.of(game.stack).chores)
            check_side(game, loser, QUEUE.of(game.stack).chores)
    claim(not game.battle.played & game.discard, "a played card is discarded already")


@lemma
def cards_are_where_frames_expect(game: Game) -> None:
    """A batch on offer is in the discard pile, and a card that is about to be spent or traded is in its hand."""
    decision = DECISION.of(game.stack)
    about = decision.about
    if about in (About.BATCH, About.SEMUTA):
        claim(decision.is_whole and decision.batch <= game.discard, "a batch on offer has left the discard pile")
    if about is About.SEMUTA:
        claim(SEMUTA_DRUG in game.hands[decision.faction], "Semuta Drug is gone")
    if about in (About.QUESTION, About.BOX):
        claim(decision.card in free_cards(game, decision.faction), "a Truthtrance or the Nullentropy Box is gone")
    if about is About.QUESTION:
        claim(decision.card in TRUTHTRANCES, "a question is asked with no Truthtrance")
    if about is About.TRADE:
        claim(game.deals.offered <= free_cards(game, CHOAM), "a card that is offered in trade is gone")


@lemma
def a_trade_is_one_card_for_one(game: Game) -> None:
    """CHOAM offers a single card, and only while its ally is asked (CHO-9)."""
    if DECISION.of(game.stack).about is About.TRADE:
        claim(len(game.deals.offered) == 1, "a trade is not for one card")
    else:
        claim(not game.deals.offered, "a card is offered in no trade")


POWERS_ARE_WORTHLESS = Summary(True)


@POWERS_ARE_WORTHLESS.case
def _power(below: bool, frame: PowerDeclared) -> bool:
    return below and frame.card in WORTHLESS


@lemma
def powers_take_worthless_cards(game: Game) -> None:
    """CHOAM declares a power with a Worthless card (WOR-1)."""
    claim(POWERS_ARE_WORTHLESS.of(game.stack), "a power is declared with a card that is not Worthless")


@lemma
def plans_hold_battle_cards(game: Game) -> None:
    """No other card is planned, or lies on the table (SLT-1)."""
    claim(game.battle.played <= BATTLE_CARDS, "a card is played that has no use in battle")
    for faction in Faction:
        claim(game.plans[faction].cards() <= BATTLE_CARDS, "a card is planned that has no use in battle")


@lemma
def poison_follows_the_plans(game: Game) -> None:
    """The played cards that count as poison by their role are those that the shown plans make so (HWC-14)."""
    battle = game.battle
    claim(battle.as_poison & battle.played == poison_by_role(game), "a card's role as poison is miscounted")
    claim(not battle.as_poison or STAGE.of(game.stack) in SHOWN, "a card is poison in no shown plan")
    claim(battle.as_poison <= Cards.of(Card.IX_CHEMISTRY, Card.RICHESE_MIRROR_WEAPON), "a card is poison in no role")


@lemma
def there_is_a_card_to_take(game: Game) -> None:
    """Semuta Drug, the Nullentropy Box and Harkonnen's exchange each have enough cards to choose from."""
    decision = DECISION.of(game.stack)
    if decision.about is About.SEMUTA:
        claim(bool(decision.batch), "Semuta Drug has nothing to take")
    if decision.about is About.BOX:
        claim(bool(game.discard), "the Nullentropy Box has nothing to take")
    if decision.about is About.EXCHANGE:
        left = len(takeable(game, decision.faction))
        claim(decision.count <= decision.taken + left, "Harkonnen has too few cards to take")
        claim(decision.taken <= len(free_cards(game, HARKONNEN)), "Harkonnen has too few cards to give back")
