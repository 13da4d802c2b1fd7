"""What each turn brings once: the deal, the storm, spice blows and collection."""

from typing import Annotated

from dune_model.game.components import HARKONNEN, NOBODY, Faction, Factions
from dune_model.game.geography import BLOW_SIZE, BLOWS_AT, IN_SECTOR, INCOME, WORMS, SpiceCards
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.collection import Collecting
from dune_model.game.phases.spice_blow import Blowing, Blown, TurnedUp
from dune_model.game.phases.storm import StormMoved, StormPasses
from dune_model.game.phases.turn import PhaseEnds
from dune_model.game.phases.worms import Ride, RideOffer, Rode, WormStruck
from dune_model.game.records.desert import Pile
from dune_model.game.state import Game, Phase
from dune_model.invariants.exactly_once.spice import monitor, paid_for
from dune_model.invariants.terms import (
    SPECIFICATION,
    collection_rate,
    fighters_of,
    in_deck,
    phase_ends,
    strongholds_held,
)
from dune_model.spec import Family, Log, Range, claim, known, state


@monitor
def set_up_deals_once(before: Game, after: Game) -> None:
    """Each faction starts with one card and one traitor, and Harkonnen with two and four (SET-3, SET-5)."""
    if before.phase is Phase.SETUP and phase_ends(before, after):
        for faction in after.table.seated:
            cards = 2 if faction is HARKONNEN else 1
            held = len(after.hands[faction])
            claim(held == cards or (held < cards and not in_deck(after)), "a faction starts with the wrong hand")
            claim(
                len(after.traitors[faction]) == (4 if faction is HARKONNEN else 1), "a faction has the wrong traitors"
            )


@state
class NatureLedger:
    storm_moved: bool = False
    blows: Annotated[int, Range(0, 2)] = 0
    worms: Annotated[int, Range(0, 40)] = 0

    @classmethod
    def at(cls, game: Game) -> "NatureLedger":
        frames = game.stack.items
        bottom = frames[0] if frames else None
        blows = int(isinstance(bottom, Blown)) + int(isinstance(bottom, Blowing | Blown) and bottom.pile is Pile.B)
        worms = game.blow.rides.total() + sum(isinstance(frame, RideOffer | Ride) for frame in frames)
        return cls(game.phase is Phase.STORM and isinstance(bottom, StormPasses | PhaseEnds), blows, worms)


@monitor
def storm_and_spice_come_once(before: Game, after: Game, log: Log, ledger: NatureLedger) -> None:
    """The storm moves once a turn, each blow places its spice once, and each worm gives at most one ride."""
    for _ in log.of(StormMoved):
        claim(before.phase is Phase.STORM and not ledger.storm_moved, "the storm moved twice")
        ledger.storm_moved = True
    claim(after.board.storm == before.board.storm or any(True for _ in log.of(StormMoved)), "the storm drifted")
    blows_due = 2 if before.table.advanced else 1
    placed = 0
    for turned in log.of(TurnedUp):
        if turned.card not in WORMS:
            claim(ledger.blows < blows_due, "there was one spice blow too many")
            ledger.blows += 1
            placed += 0 if BLOWS_AT[turned.card] in IN_SECTOR[before.board.storm] else BLOW_SIZE[turned.card]
    claim(max(0, after.board.spice.total() - before.board.spice.total()) == placed, "spice appeared without a blow")
    ledger.worms = min(ledger.worms + sum(1 for _ in log.of(WormStruck)), 40)
    for _ in log.of(Rode):
        claim(ledger.worms > 0, "Fremen rode without a worm")
        ledger.worms -= 1
    if phase_ends(before, after):
        claim(ledger.storm_moved == (before.phase is Phase.STORM), "the storm never moved")
        claim(ledger.blows == (blows_due if before.phase is Phase.SPICE_BLOW else 0), "a spice blow was lost")
        ledger.storm_moved = False
        ledger.blows = 0
        ledger.worms = 0


@state
class CollectionLedger:
    harvested: Factions = NOBODY
    taxed: Factions = NOBODY

    @classmethod
    def at(cls, game: Game) -> "CollectionLedger":
        done = game.table.seated - game.stack.top(Collecting).left if game.stack.top_is(Collecting) else NOBODY
        return cls(done, done)


def harvest(game: Game, faction: Faction) -> int:
    army = game.board.armies[faction]
    rate = collection_rate(game, faction)
    found = 0
    for place in fighters_of(game, faction) & game.board.spice.held():
        forces = army.regular[place] + army.elite[place]
        found += min(game.board.spice[place], 2 * forces + (forces if rate == 3 else 0))
    return found


def income(game: Game, faction: Faction) -> int:
    return sum(INCOME[place] for place in strongholds_held(game, faction)) if game.table.advanced else 0


@monitor
def spice_collected_once(before: Game, after: Game, log: Log, ledger: CollectionLedger) -> None:
    """Each faction collects once what its forces can carry, and its strongholds pay once (COL-1, COL-3)."""
    for paid in log.of(Paid):
        if paid.charge in (Charge.HARVEST, Charge.STRONGHOLDS):
            payee = known(paid.payee)
            claim(before.phase is Phase.COLLECTION, "spice was collected in another phase")
            if paid.charge is Charge.HARVEST:
                claim(payee not in ledger.harvested and paid.amount == harvest(before, payee), "a harvest is wrong")
                ledger.harvested = ledger.harvested.plus(payee)
            else:
                claim(payee not in ledger.taxed and paid.amount == income(before, payee), "an income is wrong")
                ledger.taxed = ledger.taxed.plus(payee)
    if before.phase is Phase.COLLECTION:
        taken = before.board.spice.total() - after.board.spice.total()
        claim(taken == paid_for(log, Charge.HARVEST), "the board lost more or less spice than was collected")
        if phase_ends(before, after):
            for faction in after.table.seated:
                claim(faction in ledger.harvested or harvest(after, faction) == 0, "a faction never collected")
                claim(faction in ledger.taxed or income(after, faction) == 0, "a stronghold never paid")
            ledger.harvested = NOBODY
            ledger.taxed = NOBODY


@SPECIFICATION.always(Family.CONSERVATION)
def spice_cards_in_one_place(game: Game) -> None:
    """Each spice card is in the deck, discarded or set aside."""
    blow = game.blow
    claim(
        not (blow.deck & blow.discards | blow.deck & blow.aside | blow.discards & blow.aside),
        "a spice card is in two places",
    )
    claim(blow.deck | blow.discards | blow.aside == SpiceCards.all(), "a spice card has vanished")
    claim(game.next_spice is None or game.next_spice in blow.deck, "the top spice card is not in the deck")
