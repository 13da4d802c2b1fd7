"""Revivals stay within their allowances, and are paid for once."""

from typing import Annotated

from dune_model.game.components import EMPEROR, FREMEN, IXIANS, NOBODY, Faction, Factions
from dune_model.game.payments import Charge
from dune_model.game.phases.revival import Reviving
from dune_model.game.roster import FREE_REVIVAL, STRENGTH
from dune_model.game.state import Game, Phase
from dune_model.game.tanks import ForcesRevived, LeaderRevived, Source
from dune_model.game.uses import Use
from dune_model.game.windows import Advantage, Favour
from dune_model.invariants.exactly_once.spice import monitor, paid_by, paid_for
from dune_model.invariants.terms import phase_ends, was_settled
from dune_model.spec import Array, Log, Range, claim, fresh, state


@state
class RevivalLedger:
    forces: Array[Faction, Annotated[int, Range(0, 3)]] = fresh(lambda: Array(dict.fromkeys(Faction, 0)))
    leaders: Factions = NOBODY
    elites: Factions = NOBODY
    ally_favoured: bool = False

    @classmethod
    def at(cls, game: Game) -> "RevivalLedger":
        ledger, frames = cls(elites=game.board.elite_revived), game.stack.items
        if frames and isinstance(turn := frames[0], Reviving):
            ledger.forces[turn.reviver] = turn.revived
            ledger.leaders = Factions.of(turn.reviver) if turn.leader_revived else NOBODY
            is_open = any(isinstance(frame, Favour | Advantage) for frame in frames)
            has_dead = game.board.armies[turn.reviver].tanks.size() + turn.revived > 0
            is_granted = Use.CANCEL_FREE_REVIVAL not in game.denied and not is_open
            ledger.ally_favoured = game.board.ally[turn.reviver] is FREMEN and has_dead and is_granted
        return ledger


@monitor
def revivals_paid_once(before: Game, after: Game, log: Log, ledger: RevivalLedger) -> None:
    """Three forces, one of them elite, and one leader a turn, each at its price (REV-1, REV-2, REV-4)."""
    ledger.ally_favoured = ledger.ally_favoured or was_settled(log, Use.CANCEL_FREE_REVIVAL)
    owed = 0
    for revived in log.of(ForcesRevived):
        by = revived.by
        count = revived.group.size()
        if revived.source is Source.EXCHANGE:
            claim(before.phase is Phase.BATTLE and by is IXIANS, "Cyborgs were exchanged outside a battle")
            continue
        if revived.group.elite > 0 and by is not IXIANS:
            claim(revived.group.elite == 1 and by not in ledger.elites, "two elite forces returned in one turn")
            ledger.elites = ledger.elites.plus(by)
        claim(
            count <= (5 if revived.source is Source.GHOLA else 4 if revived.source is Source.AMBASSADOR else 3),
            "too many forces returned at once",
        )
        claim(
            revived.source in (Source.GHOLA, Source.AMBASSADOR) or before.phase is Phase.REVIVAL,
            "forces returned in another phase",
        )
        if revived.source is Source.EMPEROR:
            claim(was_settled(log, Use.CANCEL_PAID_REVIVAL), "the Emperor's revival had no window")
            claim(paid_by(log, EMPEROR, Charge.REVIVAL) == 2 * count, "the Emperor paid the wrong price")
            owed += 2 * count
        if revived.source is Source.ORDINARY:
            claim(ledger.forces[by] + count <= 3, "a faction revived more than three forces")
            free = 3 if ledger.ally_favoured and before.board.ally[by] is FREMEN else FREE_REVIVAL[by]
            price = 2 * (count - min(count, max(0, free - ledger.forces[by])))
            claim(paid_by(log, by, Charge.REVIVAL) == price, "forces were revived at the wrong price")
            ledger.forces[by] += count
            owed += price
    for ghola in log.of(LeaderRevived):
        if ghola.source is Source.ORDINARY:
            leader = ghola.leader
            price = 2 if leader is None else STRENGTH[leader]
            claim(before.phase is Phase.REVIVAL and ghola.by not in ledger.leaders, "a second leader was revived")
            claim(paid_by(log, ghola.by, Charge.REVIVAL) == price, "a leader was revived at the wrong price")
            ledger.leaders = ledger.leaders.plus(ghola.by)
            owed += price
    claim(paid_for(log, Charge.REVIVAL) == owed, "a revival was paid for twice, or never happened")
    if phase_ends(before, after):
        ledger.leaders = NOBODY
        ledger.ally_favoured = False
        for faction in Faction:
            ledger.forces[faction] = 0
    if after.turn != before.turn:
        ledger.elites = NOBODY
