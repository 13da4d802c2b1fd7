"""The measure: a list of counts and sets, of which a step lowers one and leaves all the earlier ones alone.

Each function compares some of them in turn. It fails if one rises first, and returns whether one fell.
"""

from dune_model.game.components import NOBODY, SEMUTA_DRUG, Cards, Faction, Factions
from dune_model.game.geography import TERRITORY_CARDS, SpiceCard
from dune_model.game.phases.battle_result import Resolving
from dune_model.game.phases.hand_limits import LimitsFall
from dune_model.game.records.entry import Terror
from dune_model.game.state import LAST_TURN, Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.measure.responses import LAPSES, PASSES_LEFT, RESPONSES, terms_of
from dune_model.invariants.measure.stages import ROUNDS_LEFT, stages_left
from dune_model.invariants.measure.weights import SUPPLYING, business_left
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, claim
from dune_model.spec.steps import Kind, Step

PHASES_LEFT = {phase: len(Phase) - phase.index for phase in Phase}
A_TURN, A_DECK = len(Phase), 1 + len(SpiceCard)


def falls(before: int, after: int) -> bool:
    claim(after <= before, "a count in the measure rises")
    return after < before


def dwindle(before: Factions, after: Factions) -> bool:
    claim(after <= before, "a set of factions in the measure grows")
    return after != before


def run_down(before: Cards, after: Cards) -> bool:
    claim(after <= before, "a set of cards in the measure grows")
    return after != before


def phases_left(game: Game) -> int:
    return A_TURN * (LAST_TURN - game.turn) + PHASES_LEFT[game.phase]


def the_phase_goes_on(before: Game, after: Game) -> bool:
    if falls(phases_left(before), phases_left(after)) or falls(stages_left(before), stages_left(after)):
        return True
    rounds = ROUNDS_LEFT.of(before.stack)
    later = ROUNDS_LEFT.of(after.stack)
    claim(later.are_within(rounds), "the bottom frame has more to do than before")
    return later != rounds


def spice_cards_left(game: Game) -> int:
    """Until a territory card is turned up. A deck that has none is followed by one that has (SPI-8)."""
    deck = game.blow.deck
    decks = 2 * int(game.next_spice is not None) + int(not deck & TERRITORY_CARDS)
    return decks * A_DECK + len(deck)


def tokens_left(game: Game) -> int:
    posted = sum(int(game.intrigue.posts[ambassador] is not None) for ambassador in Faction)
    return posted + sum(int(game.plots.lairs[terror] is not None) for terror in Terror)


def business_is_done(before: Game, after: Game) -> bool:
    return (
        dwindle(Factions.all() - before.special_karama_used, Factions.all() - after.special_karama_used)
        or falls(SUPPLYING.of(before.stack), SUPPLYING.of(after.stack))
        or falls(spice_cards_left(before), spice_cards_left(after))
        or falls(tokens_left(before), tokens_left(after))
        or falls(business_left(before), business_left(after))
        or run_down(before.backroom.sifted, after.backroom.sifted)
        or falls(int(Use.CANCEL_ALLY_TRAITOR in before.denied), int(Use.CANCEL_ALLY_TRAITOR in after.denied))
    )


def the_nexus_goes_on(before: Game, after: Game) -> bool:
    """An offer stands, and only an offer makes an alliance."""
    claim(not offers_beyond(before, after), "an offer is withdrawn")
    return bool(offers_beyond(after, before)) or dwindle(allied(before), allied(after))


def offers_beyond(game: Game, other: Game) -> Factions:
    found = NOBODY
    for faction in Faction:
        found |= game.blow.offers[faction] - other.blow.offers[faction]
    return found


def allied(game: Game) -> Factions:
    found = NOBODY
    for faction in Faction:
        if game.board.ally[faction] is not None:
            found = found.plus(faction)
    return found


def held_beyond(game: Game, other: Game) -> Cards:
    """What some hand holds in one game and not in the other."""
    found = Cards.none()
    for faction in Faction:
        found |= game.hands[faction] - other.hands[faction]
    return found


def free_beyond(game: Game, other: Game) -> Cards:
    found = Cards.none()
    for faction in Faction:
        found |= (game.hands[faction] - game.reserved[faction]) - (other.hands[faction] - other.reserved[faction])
    return found


def a_card_is_reserved(before: Game, after: Game) -> bool:
    claim(not free_beyond(after, before), "a reserved card is freed for nothing")
    return bool(free_beyond(before, after))


def a_card_is_spent(before: Game, after: Game) -> bool:
    """Among responses only Semuta Drug brings a card back, and it goes in that card's place."""
    gained = held_beyond(after, before)
    lost = held_beyond(before, after)
    claim(not gained or SEMUTA_DRUG in lost - gained, "a hand gains a card for nothing")
    return bool(lost) or run_down(Cards.all() - before.barred_worthless, Cards.all() - after.barred_worthless)


def a_question_is_settled(before: Game, after: Game) -> bool:
    terms = terms_of(before)
    later = terms_of(after)
    if dwindle(terms.to_commit, later.to_commit) or dwindle(terms.to_shed, later.to_shed):
        return True
    if dwindle(terms.without_tech, later.without_tech):
        return True
    claim(later == terms, "a response changes what another one counts on")
    return falls(LAPSES.of(before.stack, terms).count, LAPSES.of(after.stack, terms).count)


def is_about_to_ask(game: Game) -> bool:
    """These two push a question and stay as they are."""
    return game.stack.top_is(Resolving) or game.stack.top_is(LimitsFall)


def a_response_goes_on(before: Game, after: Game) -> bool:
    return (
        a_card_is_reserved(before, after)
        or falls(RESPONSES.of(before.stack), RESPONSES.of(after.stack))
        or falls(PASSES_LEFT.of(before.stack), PASSES_LEFT.of(after.stack))
        or dwindle(Factions.all() - before.commerce.finished, Factions.all() - after.commerce.finished)
        or falls(int(is_about_to_ask(before)), int(is_about_to_ask(after)))
    )


def lower_the_measure(before: Game, after: Game) -> None:
    if the_phase_goes_on(before, after) or business_is_done(before, after) or the_nexus_goes_on(before, after):
        return
    if a_card_is_spent(before, after) or a_question_is_settled(before, after):
        return
    claim(a_response_goes_on(before, after), "a step leaves the measure as it was")


def is_by_table(step: Step) -> bool:
    return step.by_table


def is_in_a_chain(step: Step) -> bool:
    """All but an any-time action, and a seat's move on a bottom frame."""
    return step.by_table or (step.kind is not Kind.ANYTIME and step.frame is not None and step.frame.inside != ())


@SPECIFICATION.measure(is_by_table)
def automatic_steps_end(before: Game, after: Game) -> None:
    """The table cannot go on for ever by itself: the game comes to wait for a seat, or ends."""
    lower_the_measure(before, after)


@SPECIFICATION.measure(is_in_a_chain)
def responses_end(before: Game, after: Game) -> None:
    """Without a new any-time action, play comes back to a seat's move on the bottom frame, or ends."""
    lower_the_measure(before, after)


@SPECIFICATION.lemma(Family.PROGRESS)
def a_territory_card_is_to_come(game: Game) -> None:
    """The spice deck and its discards are never all worms."""
    claim(bool((game.blow.deck | game.blow.discards) & TERRITORY_CARDS), "the spice cards are all worms")
