"""No Ambassador or Terror token is created, lost or put where it cannot be (AMB-1, TER-1)."""

from dune_model.game.components import BENE_GESSERIT, ECAZ, MORITANI, NOBODY, Faction, Factions
from dune_model.game.geography import MOBILE_STRONGHOLD, NOWHERE, STRONGHOLDS
from dune_model.game.records.entry import Terror
from dune_model.game.state import Game, Phase
from dune_model.invariants.matters import MATTER, Case
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, claim

always = SPECIFICATION.always(Family.CONSERVATION)


def together(so_far: Factions, more: Factions) -> Factions:
    claim(not so_far & more, "an Ambassador is in two places")
    return so_far | more


def on_the_board(game: Game) -> Factions:
    found = NOBODY
    for ambassador in Faction:
        if game.intrigue.posts[ambassador] is not None:
            found = found.plus(ambassador)
    return found


@always
def ambassadors_in_one_place(game: Game) -> None:
    """Each Ambassador is undrawn, in supply, alone in a stronghold, set aside or retired. Five are drawn at a time."""
    taken = NOWHERE
    for ambassador in Faction:
        at = game.intrigue.posts[ambassador]
        if at is not None:
            claim(at in STRONGHOLDS - taken, "an Ambassador is outside the strongholds, or shares one")
            taken = taken.plus(at)
    drawn = together(together(on_the_board(game), game.plots.ambassadors), game.intrigue.set_aside)
    seen = together(together(drawn, game.plots.undrawn), game.intrigue.retired)
    is_seated = ECAZ in game.table.seated
    claim(seen == (Factions.all().minus(MORITANI) if is_seated else NOBODY), "the Ambassadors do not add up")
    claim(game.intrigue.retired <= Factions.of(BENE_GESSERIT), "an Ambassador has left the game")
    claim(ECAZ not in game.intrigue.set_aside | game.plots.undrawn, "Ecaz's own Ambassador is out of its reach")
    if is_seated and game.phase is not Phase.SETUP:
        matter = MATTER.of(game.stack)
        to_come = matter.count if matter.case is Case.DRAWING_AMBASSADORS else 0
        claim(len(drawn.minus(ECAZ)) + to_come == 5, "more or fewer than five Ambassadors are drawn")


@always
def terror_in_one_place(game: Game) -> None:
    """Each Terror token is in supply, in a stronghold or revealed, and the public counts are true."""
    placed = 0
    taken = NOWHERE
    for terror in Terror:
        at = game.plots.lairs[terror]
        places = int(at is not None) + int(terror in game.plots.terrors) + int(terror in game.intrigue.revealed)
        claim(places == int(MORITANI in game.table.seated), "a Terror token has vanished, or is in two places")
        if at is not None:
            placed += 1
            taken = taken.plus(at)
            claim(at in STRONGHOLDS.minus(MOBILE_STRONGHOLD), "a Terror token lies where none may")
            there = sum(1 for other in Terror if game.plots.lairs[other] is at)
            claim(game.intrigue.terror[at] == there, "a stronghold shows more or fewer Terror tokens than it has")
    shown = game.intrigue.terror
    claim(shown.total() == placed and shown.held() == taken, "the board shows a Terror token that is not there")
