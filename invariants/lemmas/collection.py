"""What a turn in Spice Collection has yet to pay out."""

from dune_model.game.components import ECAZ, NOBODY, Faction, Factions
from dune_model.game.geography import NOWHERE, Locations
from dune_model.game.phases.collection import Collecting, Gathering, SharedIncome, Splitting, Tribute
from dune_model.game.state import Game, Phase
from dune_model.invariants.exactly_once.collection import CollectionLedger
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, evolve, value

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)


@value
class Takings:
    left: Factions = NOBODY
    occupier: Faction | None = None
    tribute: int = 0
    shared_income: int = 0
    is_gathering: bool = False
    joint_piles: Locations = NOWHERE
    #: With whom Ecaz is splitting a pile.
    ally: Faction | None = None
    to_split: int = 0
    is_fair: bool = True


TAKINGS = Summary(Takings())


@TAKINGS.case
def _collecting(below: Takings, frame: Collecting) -> Takings:
    return Takings(frame.left)


@TAKINGS.case
def _tribute(below: Takings, frame: Tribute) -> Takings:
    return evolve(below, occupier=frame.occupier, tribute=frame.amount)


@TAKINGS.case
def _shared_income(below: Takings, frame: SharedIncome) -> Takings:
    return evolve(below, shared_income=frame.amount)


@TAKINGS.case
def _gathering(below: Takings, frame: Gathering) -> Takings:
    return evolve(below, is_gathering=True, joint_piles=frame.left)


@TAKINGS.case
def _splitting(below: Takings, frame: Splitting) -> Takings:
    proposed = frame.proposed
    return evolve(
        below, ally=frame.ally, to_split=frame.gathered, is_fair=proposed is None or proposed <= frame.gathered
    )


@lemma
def collectors_are_seated(game: Game) -> None:
    """Only seated factions collect, and Ecaz splits a pile with its own ally, offering no more than that (ECA-6)."""
    takings = TAKINGS.of(game.stack)
    ally = game.board.ally[ECAZ]
    claim(takings.left <= game.table.seated, "an absent faction is to collect")
    claim(takings.occupier is None or takings.occupier in game.table.seated, "an absent faction is paid tribute")
    if takings.is_gathering or takings.ally is not None:
        claim(STAGE.of(game.stack) is Stage.COLLECTING and ally is not None, "Ecaz gathers with no ally")
        claim(takings.is_fair and (takings.ally is None or takings.ally is ally), "a pile is wrongly split")


@lemma
def takings_are_counted(game: Game, collected: CollectionLedger) -> None:
    """The ledger has who has collected, and owes what the frames of the turn are about to pay."""
    takings = TAKINGS.of(game.stack)
    stage = STAGE.of(game.stack)
    blow = game.blow
    claim(collected.tribute == takings.tribute, "tribute is miscounted")
    claim(takings.occupier is None or collected.collector is takings.occupier, "tribute is owed to another faction")
    claim(collected.shared_income == takings.shared_income, "Ecaz's income is miscounted")
    claim(collected.joint_piles == takings.joint_piles, "a joint pile is miscounted")
    claim(collected.to_split == takings.to_split, "a joint harvest is miscounted")
    claim(stage is Stage.COLLECTING or not (blow.giedi_prime_paid or blow.fremen_gain_is_odd), "a gain is left over")
    if game.phase is Phase.COLLECTION and stage is Stage.CLOSING:
        claim(collected.served == game.table.seated, "a collector is miscounted")
    else:
        served = game.table.seated - takings.left if stage is Stage.COLLECTING else NOBODY
        claim(collected.served == served, "a collector is miscounted")
        claim(collected.giedi_prime_paid == blow.giedi_prime_paid, "Giedi Prime is miscounted")
        claim(collected.fremen_gain_is_odd == blow.fremen_gain_is_odd, "the Fremen's gain is miscounted")
