"""Where proofs start: the table as `game/setups.py` lays it out, before the first step of set-up."""

from dune_model.game.components import (
    BENE_GESSERIT,
    CACHE,
    CARD_SETS,
    ECAZ,
    FREMEN,
    MORITANI,
    MOST_SEATS,
    NOBODY,
    REPRINTS,
    RICHESE,
    Cards,
    Faction,
    Factions,
)
from dune_model.game.geography import NOWHERE, SANDTROUT, Location, Locations, SpiceCards
from dune_model.game.modules import FIRST_OWNER, NATIVE_OF, Tech, Techs, World, Worlds
from dune_model.game.phases.turn import PhaseOpens
from dune_model.game.records.entry import DRAWABLE_AMBASSADORS, Terrors
from dune_model.game.roster import (
    DISCS_OF,
    DUKE_VIDAL,
    FORCES_EACH,
    HERO_TRAITOR,
    LEADERS_EACH,
    LEADERS_OF,
    STARTING_ELITE,
    STARTING_FORCES,
    STARTS_AT,
    Leaders,
    elite_count,
)
from dune_model.game.setups import MOST_STARTING_SPICE
from dune_model.game.state import Game, Phase, Tokens
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import claim

IX_CARDS = CARD_SETS["ix"]
REPRINTED = tuple(Cards.of(new, old) for new, old in REPRINTS.items())
#: SET-4. In the Advanced game Bene Gesserit choose too.
CHOOSE_THEIR_PLACES = Factions.of(FREMEN, ECAZ, MORITANI)


@SPECIFICATION.at_start(rest_as_declared=True)
def set_up_is_about_to_open(game: Game) -> None:
    """Any roster of two to six in any seats, Basic or Advanced, with any modules and cards.

    A field that is read here loses its default, for every key: say all that it holds.
    """
    claim(game.stack.top_is(PhaseOpens) and game.phase is Phase.SETUP and game.turn == 1, "set-up is under way")
    seats_are_taken(game)
    cards_are_undealt(game)
    leaders_are_at_court(game)
    modules_are_laid_out(game)
    tokens_are_in_supply(game)
    for faction in Faction:
        claim(game.spice[faction] <= (MOST_STARTING_SPICE if faction in game.table.seated else 0), "too much spice")
        forces_are_in_place(game, faction)


def seats_are_taken(game: Game) -> None:
    """MAP-3, STO-1. The storm is in sector 0."""
    table = game.table
    claim(2 <= len(table.seated) and len(table.seated) <= MOST_SEATS, "too few or too many are seated")
    ends = NOBODY
    for faction in Faction:
        seat = table.seat[faction]
        if faction in table.seated:
            claim(all(table.seat[other] != seat for other in table.seated.minus(faction)), "a seat is shared")
            is_first = all(table.seat[other] >= seat for other in table.seated)
            if is_first or all(table.seat[other] <= seat for other in table.seated):
                ends = ends.plus(faction)
            claim(is_first == (game.first_player is faction), "the first player is not in the first seat")
        else:
            claim(seat == 0 and game.first_player is not faction, "an absent faction has a seat")
    claim(game.weather.dialers == ends and len(game.weather.dialers) == 2, "the wrong factions dial the first storm")


def cards_are_undealt(game: Game) -> None:
    """DCK-1, SET-5. A set-up may stack the deck, and discard or remove any cards."""
    cards = game.table.cards
    claim(game.table.ix_cards or not cards & IX_CARDS, "a card's set is not in the game")
    for both in REPRINTED:
        claim(not both <= cards, "a card is in the game with its reprint")
    claim(all(not game.hands[faction] for faction in Faction), "a card is dealt")
    rest = cards
    for card in game.deck.top:
        claim(card in rest, "a stacked card is not in the game, or is stacked twice")
        rest = rest.minus(card)
    claim(game.discard <= rest, "a discard is stacked, or is not in the game")
    rest -= game.discard
    cache = rest & CACHE if RICHESE in game.table.seated else Cards.none()
    claim(game.backroom.cache == cache and game.deck.middle == rest - cache, "the deck is not the rest of the cards")
    spice_cards = SpiceCards.all() if game.table.ix_cards else SpiceCards.all().minus(SANDTROUT)
    claim(game.blow.deck == spice_cards, "the spice deck is not whole")


def leaders_are_at_court(game: Game) -> None:
    """SET-3."""
    traitors = Leaders.of(HERO_TRAITOR) if game.table.ix_cards else Leaders.none()
    for faction in Faction:
        discs = DISCS_OF[faction] if game.table.advanced else LEADERS_OF[faction]
        pool = discs.minus(DUKE_VIDAL) if faction in game.table.seated else Leaders.none()
        claim(game.courts[faction].pool == pool, "a faction lacks its leaders")
        traitors |= pool
    claim(game.traitor_deck == traitors, "the traitor deck is not whole")
    claim(len(game.traitor_deck) >= LEADERS_EACH * len(game.table.seated), "the traitor deck is too small")


def modules_are_laid_out(game: Game) -> None:
    """HOM-4, TEC-1."""
    worlds = Worlds.none()
    for world in World:
        if NATIVE_OF[world] in game.table.seated and (game.table.advanced or world is not World.SALUSA_SECUNDUS):
            worlds = worlds.plus(world)
    claim(not game.board.worlds or game.board.worlds == worlds, "only some homeworlds are in play")
    for faction in Faction:
        tokens = Techs.none()
        for token in Tech:
            if FIRST_OWNER[token] is faction and faction in game.table.seated and game.table.tech_tokens:
                tokens = tokens.plus(token)
        claim(game.board.tech[faction] == tokens, "a tech token is not with its first owner")


def tokens_are_in_supply(game: Game) -> None:
    """AMB-1, TER-1."""
    has_ecaz = ECAZ in game.table.seated
    claim(game.plots.ambassadors == (Factions.of(ECAZ) if has_ecaz else NOBODY), "an Ambassador is drawn")
    claim(game.plots.undrawn == (DRAWABLE_AMBASSADORS if has_ecaz else NOBODY), "an Ambassador is missing")
    terrors = Terrors.all() if MORITANI in game.table.seated else Terrors.none()
    claim(game.plots.terrors == terrors, "a Terror token is out of the supply")


def forces_are_in_place(game: Game, faction: Faction) -> None:
    """SET-4."""
    army = game.board.armies[faction]
    is_seated = faction in game.table.seated
    chooses = faction in CHOOSE_THEIR_PLACES or (faction is BENE_GESSERIT and game.table.advanced)
    elite = STARTING_ELITE[faction] if is_seated and not chooses else 0
    regular = STARTING_FORCES[faction] - elite if is_seated and not chooses else 0
    stand_together(army.regular, STARTS_AT[faction], regular)
    stand_together(army.elite, STARTS_AT[faction], elite)
    all_elite = elite_count(faction, game.table.advanced) if is_seated else 0
    all_regular = FORCES_EACH - all_elite if is_seated else 0
    claim(army.reserves.elite == all_elite - elite, "the other elite forces are not in reserve")
    claim(army.reserves.regular == all_regular - regular, "the other regular forces are not in reserve")


def stand_together(tokens: Tokens, at: Location, count: int) -> None:
    claim(tokens[at] == count and tokens.total() == count, "a faction lacks its starting forces")
    claim(tokens.held() == (Locations.of(at) if count > 0 else NOWHERE), "forces stand away from their start")
