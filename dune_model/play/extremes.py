"""Starts that ordinary play seldom comes to: full hands, no spice, nearly empty decks, crowded strongholds."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from dune_model.game.components import (
    CACHE,
    CARD_SETS,
    HAND_LIMIT,
    KARAMAS,
    KULL_WAHAD,
    SEMUTA_DRUG,
    Card,
    Faction,
)
from dune_model.game.geography import ARRAKIS, MOBILE_STRONGHOLD, STRONGHOLDS, TERRITORY_CARDS, WORMS
from dune_model.game.modules import MODULES
from dune_model.game.roster import FORCES_EACH, LEADERS_OF, elite_count
from dune_model.game.setups import END, read_cards_in_play
from dune_model.game.state import LAST_TURN, Phase
from dune_model.spec.dice import Dice
from dune_model.spec.scenario import Setup

T = TypeVar("T")
#: The cards that interrupt others.
_REACTIONS = KARAMAS.plus(KULL_WAHAD).plus(SEMUTA_DRUG)
_PHASES = [phase for phase in Phase if phase is not Phase.SETUP] + [Phase.BIDDING, Phase.SHIPMENT, Phase.BATTLE] * 2
_PURSES = ((0,), (0, 1), (0, 1, 2, 3, 5), (0, 2, 6, 12, 25), (20, 40))


def _some(dice: Dice, options: Sequence[T], count: int) -> list[T]:
    return dice.sample(options, min(count, len(options)))


def extremes(dice: Dice) -> Iterator[Setup]:
    """One position, and others that differ from it only in secrets. The rules may refuse any of them."""
    factions = dice.sample(list(Faction), dice.choice((2, 3, 3, 4, 4, 5, 6)))
    setup: Setup = {
        "factions": [one.id for one in factions],
        "game": "advanced" if dice.below(4) else "basic",
        "card-sets": list(CARD_SETS) if dice.below(4) else ["base"],
        "modules": [name for name in MODULES if dice.below(2)],
        "phase": dice.choice(_PHASES).id,
        "turn": dice.choice((2, 2, 3, 5, LAST_TURN - 1, LAST_TURN)),
        "until": END,
        "storm": dice.below(18),
    }
    if Faction.RICHESE not in factions and dice.below(2):
        setup["extra-cards"] = [card.id for card in CACHE]
    setup |= _board(dice, factions, setup["game"] == "advanced")
    setup |= _cards(dice, factions, list(read_cards_in_play(setup))) | _spice(dice, factions)
    setup |= _traitors(dice, factions)
    yield setup
    yield setup | _spice(dice, factions) | _traitors(dice, factions)
    yield setup | _dealt_again(dice, setup, factions)
    yield setup | _dealt_again(dice, setup, [dice.choice(factions)])


def _spice(dice: Dice, factions: list[Faction]) -> Setup:
    purses = dice.choice(_PURSES)
    return {"spice": {one.id: dice.choice(purses) for one in factions}}


def _cards(dice: Dice, factions: list[Faction], cards: list[Card]) -> Setup:
    left = dice.sample(cards, len(cards))
    left.sort(key=lambda card: card in _REACTIONS and bool(dice.below(3)))
    short_by = dice.choice(((0,), (0, 1), (0, 1, 2, 3), (0, 8)))
    places = [one for one in factions for _ in range(HAND_LIMIT[one] - dice.choice(short_by))]
    hands: dict[str, list[str]] = {one.id: [] for one in factions}
    for one in _some(dice, places, len(left)):
        hands[one.id].append(left.pop().id)
    beyond = [card.id for card in left[dice.below(4) :] if card not in CACHE or Faction.RICHESE not in factions]
    # With the rest removed, the deck and the discard pile can both run out.
    return {"hands": hands} | dice.choice(({}, {}, {"discard": beyond}, {"discard": beyond[:1], "removed": beyond[1:]}))


def _dealt_again(dice: Dice, setup: Setup, factions: list[Faction]) -> Setup:
    """These factions trade some cards with the deck and the discard pile. Outside Bidding, a hand may shrink too."""
    hands = {name: hand[:] for name, hand in setup["hands"].items()}
    pile = setup.get("discard", [])[:]
    placed = {name for names in (*hands.values(), pile, setup.get("removed", [])) for name in names}
    cache = {card.id for card in CACHE if Faction.RICHESE.id in setup["factions"]}
    deck = [card.id for card in read_cards_in_play(setup) if card.id not in placed | cache]
    for hand in (hands[one.id] for one in factions):
        for at in range(len(hand)):
            source = dice.choice((deck, pile)) or deck
            if source and hand[at] not in cache and dice.below(3):
                other = dice.below(len(source))
                hand[at], source[other] = source[other], hand[at]
    if setup["phase"] != Phase.BIDDING.id and dice.below(2):
        giver, taker = (hands[name] for name in dice.sample(setup["factions"], 2))
        taker += [giver.pop()] if giver else []
    return {"hands": hands, "discard": pile}


def _traitors(dice: Dice, factions: list[Faction]) -> Setup:
    leaders = [leader.id for one in factions for leader in LEADERS_OF[one]]
    left = dice.sample(leaders, len(leaders))
    counts = {Faction.HARKONNEN: 4, Faction.TLEILAXU: 3}
    return {"traitors": {one.id: [left.pop() for _ in range(counts.get(one, 1))] for one in factions}}


def _board(dice: Dice, factions: list[Faction], is_advanced: bool) -> Setup:
    strongholds = dice.sample([*STRONGHOLDS.minus(MOBILE_STRONGHOLD)] * 2, 10)  # Each holds two factions.
    sands = dice.sample(list(ARRAKIS - STRONGHOLDS), 2)
    pairs = dice.sample(factions, len(factions))
    alliances = [pairs[at : at + 2] for at in range(0, len(pairs) - 1, 2) if len(factions) > 2 and dice.below(2)]
    forces, tanks = {}, {}
    for one in factions:
        elite = elite_count(one, is_advanced)
        left = {"regular": FORCES_EACH - elite, "elite": elite}
        places = [*(strongholds.pop() for _ in range(dice.below(3)) if strongholds), *_some(dice, sands, dice.below(3))]
        forces[one.id] = {place.id: _take(dice, left, (1, 1, 2, 5)) for place in dict.fromkeys(places)}
        tanks[one.id] = _take(dice, left, (0, 1, 2, 4, FORCES_EACH))
    dead = [leader.id for one in factions for leader in _some(dice, [*LEADERS_OF[one]], dice.choice((0, 0, 1, 4, 5)))]
    drawn = _some(dice, [*TERRITORY_CARDS], dice.choice((2, 2, 8, 15))) + _some(dice, [*WORMS], dice.choice((0, 0, 5)))
    return {
        "forces": forces,
        "tanks": tanks,
        "alliances": [[one.id for one in pair] for pair in alliances],
        "board-spice": {place.id: dice.choice((1, 3, 8)) for place in sands if dice.below(2)},
        "dead-leaders": dead,
        "spice-discards": [card.id for card in drawn],
    }


def _take(dice: Dice, left: dict[str, int], sizes: Sequence[int]) -> dict[str, int]:
    group = {"regular": min(left["regular"], dice.choice(sizes)), "elite": min(left["elite"], dice.below(3))}
    left.update({kind: left[kind] - count for kind, count in group.items()})
    return group
