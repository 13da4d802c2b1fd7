"""What follows a battle's result."""

from dune_model.game.components import HARKONNEN, Factions
from dune_model.game.factions.captives import Captive, Capture, Seizing
from dune_model.game.phases.aftermath import Aftermath, Casualties, Keeping
from dune_model.game.records.aftermath import Dossier, Reckoning
from dune_model.game.sides import opponent
from dune_model.game.slots import (
    available_leaders,
)
from dune_model.game.state import Game
from dune_model.game.windows import Window
from dune_model.invariants.secrecy.policy import (
    EVERYONE,
    POLICY,
    choam,
    open_move,
    public,
)


def harkonnen_and_its_victim(frame: Seizing | Captive) -> Factions:
    return Factions.of(HARKONNEN, frame.victim)


public(Aftermath, "casualties_due", "INF-1")
public(Casualties, "winner", "INF-1")
public(Keeping, "winner", "INF-1")
public(Seizing, "victim", "INF-25")
public(Captive, "victim", "INF-25")
POLICY.label(Captive, "leader", to=harkonnen_and_its_victim, rule="INF-25")
POLICY.declines(Captive.keep_captive)
open_move(Casualties.take_losses, "at elite regular", "INF-2")
open_move(Keeping.discard_played, "cards", "SEE-29")
POLICY.argument(Seizing.seize, "leader", to=harkonnen_and_its_victim, rule="INF-25")


@POLICY.releases(Window.close, on=Capture, to=EVERYONE, rule="INF-25")
def a_leader_is_taken(frame: Capture, game: Game) -> bool:
    return not frame.cancelled and bool(available_leaders(game, opponent(game, HARKONNEN)))


public(Reckoning, "dancers_shown traitors_aside", "SEE-22")
POLICY.label(Dossier, "audited", to=choam, rule="SEE-7")
