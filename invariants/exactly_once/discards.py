"""Each discard earns poison income once, and Semuta Drug takes one card of it (ECON-7, SEMUTA-1, SEMUTA-2)."""

from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.components import ECAZ, POISONS, SEMUTA_DRUG, Card, Cards
from dune_model.game.discards import FreshDiscard
from dune_model.game.events import Discarded, SemutaPlayed
from dune_model.game.modules import World
from dune_model.game.payments import Charge, Paid
from dune_model.game.state import Game
from dune_model.invariants.exactly_once.spice import monitor, paid_for, paid_to
from dune_model.spec import Log, claim


def poison_against(weapon: Card | None, faced: Card | None) -> Cards:
    is_mirrored = weapon is Card.RICHESE_MIRROR_WEAPON and faced in POISONS.plus(Card.IX_CHEMISTRY)
    found = Cards.of(Card.RICHESE_MIRROR_WEAPON) if is_mirrored else Cards.none()
    return found.plus(Card.IX_CHEMISTRY) if weapon is Card.IX_CHEMISTRY else found


def poison_by_role(game: Game) -> Cards:
    """Chemistry in a weapon slot, and a Mirror Weapon that faced poison, while they lie on the table."""
    battle = game.battle
    one = battle.shown[battle.aggressor].weapon
    other = battle.shown[battle.defender].weapon
    return (poison_against(one, other) | poison_against(other, one)) & battle.played


@monitor
def poison_income_once(before: Game, after: Game, log: Log) -> None:
    """A high Ecaz gets 3 for each poison weapon as it reaches the pile, and at no other time (HWC-14)."""
    batch = after.discard - before.discard
    claim(sum(one.count for one in log.of(Discarded)) == len(batch), "a discard was not announced, or announced twice")
    owed = 0
    if batch and World.ECAZ in after.board.worlds and after.board.armies[ECAZ].reserves.size() >= 7:
        owed = 3 * len(batch & (POISONS | poison_by_role(before)))
    claim(paid_for(log, Charge.POISON) == owed, "poison income was paid twice, lost, or not earned")
    claim(paid_to(log, ECAZ, Charge.POISON) == owed, "poison income went astray")


def check_claim(before: Game, after: Game, log: Log, offered: Cards) -> None:
    taken = before.discard - after.discard
    claim(len(taken) == 1 and taken <= offered, "Semuta Drug did not take one card of the batch")
    claim(after.discard - before.discard == Cards.of(SEMUTA_DRUG), "Semuta Drug was not discarded as it took a card")
    claim(not any(True for _ in log.of(Paid)), "Semuta Drug cost, earned or refunded spice")
    for faction in after.table.seated:
        hand = before.hands[faction]
        expected = hand.minus(SEMUTA_DRUG) | taken if SEMUTA_DRUG in hand else hand
        claim(after.hands[faction] == expected, "Semuta Drug changed a hand in another way")


@monitor
def semuta_takes_one_card(before: Game, after: Game, log: Log) -> None:
    """A batch belongs to the hands that it left. Semuta Drug takes one card that is not its holder's own."""
    batch = after.discard - before.discard
    if batch and after.stack.top_is(FreshDiscard):
        for faction in after.table.seated:
            offered = after.stack.top(FreshDiscard).candidates(faction)
            claim(not offered & before.hands[faction], "a faction is offered its own discard")
            is_announced = any(one.by is faction for one in log.of(Discarded))
            claim(is_announced or offered == batch, "a faction is not offered another's discard")
    for played in log.of(SemutaPlayed):
        offered = before.stack.top(FreshDiscard).candidates(played.by)
        claim(SEMUTA_DRUG in before.hands[played.by], "Semuta Drug was played without being held")
        if len(offered) > 1:
            is_choosing = after.stack.top_is(SemutaChoice) and after.stack.top(SemutaChoice).cards == offered
            claim(is_choosing and not batch, "the holder of Semuta Drug was not given its choice")
        else:
            check_claim(before, after, log, offered)
    if before.stack.top_is(SemutaChoice):
        check_claim(before, after, log, before.stack.top(SemutaChoice).cards)
