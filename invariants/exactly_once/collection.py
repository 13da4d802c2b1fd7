"""What Spice Collection pays once."""

from dune_model.game.components import ECAZ, FREMEN, HARKONNEN, IXIANS, NOBODY, RICHESE, Faction, Factions, Spice
from dune_model.game.geography import INCOME, NOWHERE, Location, Locations
from dune_model.game.modules import HIGH_FROM, TRIBUTE, World
from dune_model.game.payments import Charge, Charges, Paid
from dune_model.game.phases.collection import Collecting, GatheredTogether, Gathering, SharedIncome, Splitting, Tribute
from dune_model.game.phases.turn import Opening, PhaseOpens
from dune_model.game.state import Game, Phase, in_storm_order
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.spice import monitor, paid_by, paid_for, paid_to
from dune_model.invariants.terms import collection_rate, fighters_of, phase_ends, strongholds_held, was_cancelled
from dune_model.spec import Log, claim, state

GAINS = Charges.of(Charge.HARVEST, Charge.STRONGHOLDS, Charge.SPLIT, Charge.SHARED_INCOME, Charge.TRIBUTE)


@state
class CollectionLedger:
    served: Factions = NOBODY
    #: The faction whose turn it is, and what that turn has yet to pay out.
    collector: Faction | None = None
    to_split: Spice = 0
    shared_income: Spice = 0
    tribute: Spice = 0
    fremen_gain_is_odd: bool = False
    giedi_prime_paid: bool = False
    #: The piles that Ecaz and its ally have yet to gather.
    joint_piles: Locations = NOWHERE

    @classmethod
    def at(cls, game: Game) -> "CollectionLedger":
        frames = game.stack.items
        if game.phase is not Phase.COLLECTION or not frames or isinstance(frames[0], Opening | PhaseOpens):
            return cls()
        return cls(
            game.table.seated - (frames[0].left if isinstance(frames[0], Collecting) else NOBODY),
            next((frame.occupier for frame in frames if isinstance(frame, Tribute)), None),
            sum(frame.gathered for frame in frames if isinstance(frame, Splitting)),
            sum(frame.amount for frame in frames if isinstance(frame, SharedIncome)),
            sum(frame.amount for frame in frames if isinstance(frame, Tribute)),
            game.blow.fremen_gain_is_odd,
            game.blow.giedi_prime_paid,
            next((frame.left for frame in frames if isinstance(frame, Gathering)), NOWHERE),
        )


def can_carry(game: Game, faction: Faction, place: Location) -> int:
    army = game.board.armies[faction]
    forces = army.regular[place] + army.elite[place] + int(faction is RICHESE and game.board.no_field is place)
    cyborgs = army.elite[place] if faction is IXIANS else 0
    return 2 * forces + (forces if collection_rate(game, faction) == 3 else cyborgs)


def beside_ecaz(game: Game, faction: Faction) -> Locations:
    """Where it stands with its ally, if one of the two is Ecaz."""
    ally = game.board.ally[faction]
    if ally is None or ECAZ not in (faction, ally):
        return NOWHERE
    return fighters_of(game, faction) & fighters_of(game, ally)


def income(game: Game, strongholds: Locations) -> int:
    return sum(INCOME[place] for place in strongholds) if game.table.advanced else 0


def open_turn(game: Game, after: Game, log: Log, ledger: CollectionLedger, by: Faction) -> None:
    claim(by not in ledger.served, "a faction collected twice")
    ledger.served = ledger.served.plus(by)
    together = beside_ecaz(game, by)
    claim(after.board.spice.held() <= game.board.spice.held(), "spice appeared in a harvest")
    for place in game.board.spice.held():
        most = can_carry(game, by, place) if place in fighters_of(game, by) - together else 0
        claim(after.board.spice[place] == max(0, game.board.spice[place] - most), "a pile was wrongly harvested")
    harvest = game.board.spice.total() - after.board.spice.total()
    claim(paid_to(log, by, Charge.HARVEST) == harvest, "a harvest is wrong")
    shared = together & strongholds_held(game, by) if by is ECAZ else NOWHERE
    own = income(game, strongholds_held(game, by) - shared)
    claim(paid_to(log, by, Charge.STRONGHOLDS) == own, "an income is wrong")
    ledger.shared_income = income(game, shared)
    ledger.tribute = sum(TRIBUTE[world] for world in game.board.worlds if game.board.occupier[world] is by)
    ledger.collector = by if ledger.tribute > 0 else None
    ally = game.board.ally[by]
    if ally is not None and ally not in ledger.served:
        ledger.joint_piles = together & game.board.spice.held()


def count_joint_harvest(game: Game, log: Log, ledger: CollectionLedger) -> None:
    ally = game.board.ally[ECAZ]
    for pile in log.of(GatheredTogether):
        claim(pile.at in ledger.joint_piles and ledger.to_split == 0, "a pile was gathered twice, or out of turn")
        most = 0 if ally is None else can_carry(game, ECAZ, pile.at) + can_carry(game, ally, pile.at)
        claim(pile.amount == min(game.board.spice[pile.at], most), "a joint harvest is wrong")
        ledger.joint_piles = ledger.joint_piles.minus(pile.at)
        ledger.to_split = pile.amount


def pay_out(game: Game, log: Log, ledger: CollectionLedger) -> None:
    split = paid_for(log, Charge.SPLIT)
    claim(split <= ledger.to_split, "more spice was split than was gathered")
    ledger.to_split -= split
    if was_cancelled(log, Use.CANCEL_SHARED_INCOME):
        ledger.shared_income = 0
    if paid_for(log, Charge.SHARED_INCOME) > 0:
        claim(paid_to(log, ECAZ, Charge.SHARED_INCOME) == ledger.shared_income, "Ecaz's share of an income is wrong")
        ledger.shared_income = 0
    if paid_for(log, Charge.TRIBUTE) > 0:
        claim(paid_for(log, Charge.TRIBUTE) == ledger.tribute, "an occupier's spice is wrong")
        ledger.tribute = 0
    for paid in log.of(Paid):
        payee = paid.payee
        if payee is not None and paid.charge in (Charge.SPLIT, Charge.TRIBUTE):
            owner = ECAZ if paid.charge is Charge.SPLIT else ledger.collector
            claim(owner is payee or owner is game.board.ally[payee], "collected spice went to a stranger")


def count_homeworld_spice(game: Game, log: Log, ledger: CollectionLedger) -> None:
    occupier = game.board.occupier[World.SOUTHERN_HEMISPHERE]
    plunder = 0
    if occupier is not None:
        gained = sum(paid.amount for paid in log.of(Paid) if paid.payee is FREMEN and paid.charge in GAINS)
        gained += int(ledger.fremen_gain_is_odd)
        plunder = gained // 2
        ledger.fremen_gain_is_odd = gained % 2 == 1
        claim(paid_to(log, occupier, Charge.PLUNDER) == plunder, "an occupier did not get half of the Fremen's spice")
    claim(paid_by(log, FREMEN, Charge.PLUNDER) == plunder, "Fremen lost more or less than half to an occupier")
    reaped = paid_to(log, HARKONNEN, Charge.HARVEST) + paid_to(log, HARKONNEN, Charge.SPLIT)
    reaped += paid_to(log, HARKONNEN, Charge.TRIBUTE) if ledger.collector is HARKONNEN else 0
    is_high = game.board.armies[HARKONNEN].reserves.size() >= HIGH_FROM[World.GIEDI_PRIME]
    is_due = reaped > 0 and is_high and World.GIEDI_PRIME in game.board.worlds and not ledger.giedi_prime_paid
    claim(paid_to(log, HARKONNEN, Charge.GIEDI_PRIME) == (2 if is_due else 0), "Giedi Prime did not pay 2, once")
    ledger.giedi_prime_paid = ledger.giedi_prime_paid or is_due


@monitor
def spice_collected_once(before: Game, after: Game, log: Log, ledger: CollectionLedger) -> None:
    """Each faction collects once from the desert, its strongholds and homeworlds (COL-1, COL-3, ECA-6, HOM-7)."""
    if before.phase is not Phase.COLLECTION:
        for paid in log.of(Paid):
            claim(paid.charge not in GAINS.plus(Charge.PLUNDER).plus(Charge.GIEDI_PRIME), "spice was collected early")
        return
    by: Faction | None = None
    if before.stack.top_is(Collecting):
        claim(ledger.to_split + ledger.shared_income + ledger.tribute == 0, "collected spice was never paid")
        claim(not ledger.joint_piles, "a pile was never gathered")
        left = before.stack.top(Collecting).left
        if left:
            by = in_storm_order(before, left)
            open_turn(before, after, log, ledger, in_storm_order(before, left))
    for paid in log.of(Paid):
        claim(paid.charge not in (Charge.HARVEST, Charge.STRONGHOLDS) or paid.payee is by, "spice came out of turn")
    count_joint_harvest(before, log, ledger)
    pay_out(before, log, ledger)
    count_homeworld_spice(before, log, ledger)
    taken = paid_for(log, Charge.HARVEST) + sum(one.amount for one in log.of(GatheredTogether))
    lost = before.board.spice.total() - after.board.spice.total()
    claim(lost == taken, "the board lost more or less spice than was collected")
    if phase_ends(before, after):
        claim(ledger.served == after.table.seated, "a faction never collected")
        ledger.served = NOBODY
        ledger.collector = None
        ledger.fremen_gain_is_odd = False
        ledger.giedi_prime_paid = False
