"""Who and what can be on the board at all."""

from dune_model.game.components import BENE_GESSERIT, NOBODY, RICHESE, Faction, Factions
from dune_model.game.factions.face_dancers import TLEILAX, Replacing
from dune_model.game.factions.mobile_stronghold import MOORINGS
from dune_model.game.factions.substitution import Substitution, SubstitutionOffer
from dune_model.game.forces import occupied_by_any, territories_of, under_storm
from dune_model.game.geography import AROUND, HOMEWORLDS, NOWHERE, POLAR_SINK, STRONGHOLDS, Locations
from dune_model.game.homeworlds import alone, foreigners, invaders, natives
from dune_model.game.modules import NATIVE_OF, World
from dune_model.game.phases.battle import ChoosingLead
from dune_model.game.phases.rewards import ReinforcementOffer
from dune_model.game.state import Game
from dune_model.invariants.lemmas.stages import FIGHTING, STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.RULE)


@lemma
def homeworlds_come_with_their_natives(game: Game) -> None:
    """With the module, each seated faction has its homeworld, and only the Advanced Emperor has two (HOM-4)."""
    for world in World:
        is_due = NATIVE_OF[world] in game.table.seated and (game.table.advanced or world is not World.SALUSA_SECUNDUS)
        claim(not game.board.worlds or (world in game.board.worlds) == is_due, "only some homeworlds are in play")


@lemma
def only_rivals_invade(game: Game) -> None:
    """Forces stand only on homeworlds in play, and not on their own or their ally's (HOM-5)."""
    board = game.board
    for world in World:
        native = NATIVE_OF[world]
        rivals = game.table.seated.minus(native) if world in board.worlds else NOBODY
        claim(foreigners(board, world) <= rivals, "a homeworld is invaded by no rival")
        claim(board.ally[native] not in foreigners(board, world), "a homeworld is invaded by an ally")


@lemma
def tokens_stay_on_arrakis(game: Game) -> None:
    """No No-Field or advisor is on a homeworld."""
    claim(game.board.no_field not in HOMEWORLDS, "a No-Field is off Arrakis")
    claim(not game.board.advising & HOMEWORLDS.plus(POLAR_SINK), "there are advisors where there can be none")


@lemma
def homeworlds_are_settled(game: Game) -> None:
    """Every change to the board is followed by a look at who is alone on each world (HOM-7)."""
    board = game.board
    claim(board.armies[Faction.EMPEROR].reserves.holds(board.shifted), "too many forces are shifted")
    for world in board.worlds:
        there = invaders(board, world)
        if natives(board, world).size() > 0:
            claim(bool(there) or board.occupier[world] is None, "an occupation should have ended")
        elif alone(there) is not None:
            claim(board.occupier[world] is alone(there), "an occupation should have begun")


@lemma
def occupiers_are_invaders(game: Game) -> None:
    """An occupier is seated, and holds another faction's homeworld that is in play (HOM-7)."""
    for world in World:
        occupier = game.board.occupier[world]
        if occupier is not None:
            claim(world in game.board.worlds, "a homeworld is occupied that is not in play")
            claim(occupier in game.table.seated.minus(NATIVE_OF[world]), "an occupier is no invader")


@lemma
def tokens_lie_where_they_may(game: Game) -> None:
    """A No-Field comes with Richese, and the mobile stronghold points at no other stronghold (IXI-6)."""
    board = game.board
    claim(board.no_field is None or RICHESE in game.table.seated, "a No-Field has no owner")
    claim(board.mobile_stronghold is None or board.mobile_stronghold in MOORINGS, "the stronghold has no mooring")


@lemma
def advisors_have_company(game: Game) -> None:
    """Every territory that is marked for advisors is occupied by another faction (BEN-5)."""
    others = occupied_by_any(game.board, Factions.all().minus(BENE_GESSERIT))
    claim(game.board.advising <= territories_of(others), "an empty territory is marked for advisors")


@lemma
def the_aftermath_is_in_a_stronghold(game: Game) -> None:
    """Terror strikes nowhere else (TER-1, TER-5)."""
    claim(game.board.irradiated <= STRONGHOLDS, "the Aftermath is outside a stronghold")


@lemma
def allies_are_seated(game: Game) -> None:
    """Only factions at the table are allies."""
    for faction in Factions.all() - game.table.seated:
        claim(game.board.ally[faction] is None, "an absent faction has an ally")


@value
class Latecomers:
    """The frames that bring forces to a battle, or settle where it is."""

    chosen: Locations = NOWHERE
    substitutes: Locations = NOWHERE
    has_dancers: bool = False
    reinforcers: Factions = NOBODY


LATECOMERS = Summary(Latecomers())


@LATECOMERS.case
def _choosing_lead(below: Latecomers, frame: ChoosingLead) -> Latecomers:
    return Latecomers(chosen=Locations.of(frame.at))


@LATECOMERS.case
def _substituting(below: Latecomers, frame: SubstitutionOffer | Substitution) -> Latecomers:
    return Latecomers(substitutes=Locations.of(frame.at))


@LATECOMERS.case
def _replacing(below: Latecomers, frame: Replacing) -> Latecomers:
    return Latecomers(has_dancers=True)


@LATECOMERS.case
def _reinforcing(below: Latecomers, frame: ReinforcementOffer) -> Latecomers:
    return Latecomers(reinforcers=Factions.of(frame.holder))


@lemma
def the_field_is_open_to_latecomers(game: Game) -> None:
    """A battle is in one territory and clear of the storm, and forces that come after it come to that field."""
    battle = game.battle
    late = LATECOMERS.of(game.stack)
    stage = STAGE.of(game.stack)
    claim(battle.field <= AROUND[battle.at], "a battle spans territories")
    claim(not (battle.field | late.chosen) & under_storm(game.board), "a battle is under the storm")
    claim(stage in FIGHTING or not battle.field, "a field outlasts its battle")
    claim(stage is Stage.BETWEEN_BATTLES or not late.chosen, "a battle is chosen out of its time")
    claim(late.substitutes <= battle.field, "Cyborgs come back away from the battle")
    claim(not late.has_dancers or battle.at not in HOMEWORLDS.minus(TLEILAX), "Face Dancers invade a homeworld")
    claim(late.reinforcers <= Factions.of(Faction.ATREIDES), "Caladan reinforces another faction")
