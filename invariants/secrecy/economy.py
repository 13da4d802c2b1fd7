"""Charity, the market, and the openings and ends of phases."""

from dune_model.game.cards.amal import AMAL, AmalWindow, can_bear_amal
from dune_model.game.components import (
    CHOAM,
    Card,
    Cards,
    Faction,
    Factions,
)
from dune_model.game.factions.inflation import Inflating, InflationOffer
from dune_model.game.forces import side_of
from dune_model.game.phases.charity import Claiming, SureCharity
from dune_model.game.phases.closing import close_phase
from dune_model.game.phases.market import Market, Sale, TradeOffer
from dune_model.game.phases.turn import Closing, Opening, PhaseEnds, has_closing
from dune_model.game.records.economy import Commerce, Deals, Inflation
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use
from dune_model.game.windows import Window
from dune_model.invariants.secrecy.policy import (
    ACTOR,
    EVERYONE,
    POLICY,
    choam,
    ecaz,
    open_move,
    public,
)
from dune_model.invariants.terms import free_cards, poison_income


@POLICY.releases(PhaseEnds.resume, to=EVERYONE, rule="INF-9")
def hand_size_as_bidding_opens(game: Game, owner: Faction) -> int:
    return len(game.hands[owner]) if game.phase is Phase.CHARITY and not has_closing(game) else 0


@POLICY.releases(close_phase, to=EVERYONE, rule="INF-9")
def hand_size_as_charity_closes(frame: Closing, game: Game, owner: Faction) -> int:
    return len(game.hands[owner]) if game.phase is Phase.CHARITY and not frame.market_due else 0


public(Opening, "limits_due", "INF-1")
public(Closing, "tokens_due market_due", "INF-1")


@POLICY.attests(AmalWindow.play_amal, rule="SEE-4")
def holds_amal(game: Game, by: Faction) -> bool:
    return AMAL in free_cards(game, by) and can_bear_amal(game, by)


public(Commerce, "inflation inflation_flipped traded recruiting no_free_revival no_revival", "INF-3")
public(Commerce, "revived revived_free revived_leader asked_for_leader deployed ally_helped tleilax_was_low", "INF-2")


# Charity


def choam_can_pay(game: Game, amount: int) -> bool:
    """Who pays a claim is public, and CHOAM pays only if it can."""
    owed = 2 * amount if game.commerce.inflation is Inflation.DOUBLE else amount
    return Use.CANCEL_CHARITY_INCOME not in game.denied and game.spice[CHOAM] >= owed


@POLICY.attests(Claiming.claim_charity, rule="SEE-1")
def is_poor(game: Game, by: Faction) -> bool:
    return game.spice[by] < 2


@POLICY.releases(Claiming.claim_charity, to=EVERYONE, rule="SEE-1")
def has_one_spice(game: Game, by: Faction) -> bool:
    return game.spice[by] == 1


@POLICY.releases(Claiming.claim_charity, to=EVERYONE, rule="SEE-34")
def choam_can_meet_the_claim(game: Game, by: Faction) -> bool:
    return choam_can_pay(game, 2 - game.spice[by])


@POLICY.releases(Window.close, on=SureCharity, to=EVERYONE, rule="SEE-34")
def choam_can_pay_bene_gesserit(frame: SureCharity, game: Game) -> bool:
    return not frame.cancelled and choam_can_pay(game, 2)


open_move(InflationOffer.inflate, "doubles", "INF-3")
public(Inflating, "side", "INF-3")


# The market


def choam_and_ally(game: Game) -> Factions:
    return side_of(game.board, CHOAM)


public(Market, "trade_offered", "INF-1")
public(Commerce, "finished", "INF-1")
public(Sale, "card twin", "SEE-4")
open_move(Market.sell, "card twin", "SEE-4")
POLICY.label(Deals, "offered", to=choam, rule="INF-32")
POLICY.argument(Market.offer_trade, "card", to=ACTOR, rule="INF-32")
POLICY.argument(TradeOffer.accept_trade, "card", to=choam_and_ally, rule="SEE-10")
POLICY.argument(Market.pay_to_discard, "cards", to=ACTOR, rule="SEE-33")
POLICY.declines(Market.pass_, TradeOffer.pass_)


@POLICY.attests(Market.sell, rule="SEE-4")
def holds_what_it_shows(game: Game, by: Faction, card: Card, twin: Card | None) -> bool:
    return card in free_cards(game, by) and (twin is None or twin in game.hands[by])


@POLICY.releases(Window.close, on=Sale, to=EVERYONE, rule="SEE-34")
def cards_on_sale_are_still_held(frame: Sale, game: Game) -> bool:
    return not frame.cancelled and holds_both(game, frame.card, frame.twin)


def holds_both(game: Game, card: Card, twin: Card | None) -> bool:
    return card in game.hands[CHOAM] and (twin is None or twin in game.hands[CHOAM])


@POLICY.attests(Market.offer_trade, TradeOffer.accept_trade, rule="SEE-10")
def holds_a_card_to_trade(game: Game, by: Faction, card: Card) -> bool:
    return card in free_cards(game, by)


@POLICY.releases(TradeOffer.accept_trade, to=choam_and_ally, rule="SEE-10")
def card_that_choam_gives(game: Game) -> Cards:
    return game.deals.offered


@POLICY.attests(Market.pay_to_discard, rule="INF-6")
def can_pay_to_discard_those(game: Game, by: Faction, cards: Cards) -> bool:
    return bool(cards) and cards <= free_cards(game, by) and 2 * len(cards) <= game.spice[by] - game.pledged[by]


@POLICY.releases(Market.pay_to_discard, to=EVERYONE, rule="SEE-33")
def number_discarded_on_kaitain(cards: Cards) -> int:
    return len(cards)


@POLICY.releases(Market.pay_to_discard, to=ecaz, rule="INF-31")
def poison_discarded_on_kaitain(game: Game, cards: Cards) -> int:
    return poison_income(game, cards)
