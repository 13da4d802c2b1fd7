"""Leaders dying, and changing hands."""

from dune_model.game.components import HARKONNEN, TLEILAXU, Faction
from dune_model.game.roster import DUKE_VIDAL, LEADERS_OF, NATIVE, RANK, Leader, Leaders
from dune_model.game.state import MOST_DEATHS, Game
from dune_model.spec import Event, value


@value
class LeaderKilled(Event):
    leader: Leader

    def __str__(self) -> str:
        return f"{self.leader} dies"


@value
class DukeMoved(Event):
    to: Faction | None

    def __str__(self) -> str:
        return f"Duke Vidal joins {self.to}" if self.to else "Duke Vidal is set aside"


def is_alive(game: Game, leader: Leader) -> bool:
    """In somebody's pool. It can be a secret, since Harkonnen kills face down (INF-25)."""
    return any(leader in game.courts[faction].pool for faction in game.table.seated)


def send_to_tanks(game: Game, leader: Leader, deaths: int) -> None:
    """A ghola stays in `board.gholas` until it is seen to die or to return, or a secret death would show (INF-25)."""
    for faction in Faction:
        game.courts[faction].pool = game.courts[faction].pool.minus(leader)
    home = game.courts[NATIVE[leader]]
    home.dead = home.dead.plus(leader)
    home.deaths[RANK[leader]] = min(home.deaths[RANK[leader]] + deaths, MOST_DEATHS)
    if leader is DUKE_VIDAL:  # Everybody knows who holds him (INF-3).
        game.board.duke = None
        game.board.duke_is_captive = False
        game.board.fallen = game.board.fallen.plus(leader)


def kill_leader(game: Game, holder: Faction, leader: Leader) -> None:
    """In the open. If it was Harkonnen's last, the captives go home."""
    send_to_tanks(game, leader, 1)
    game.board.fallen = game.board.fallen.plus(leader)
    game.board.gholas = game.board.gholas.minus(leader)
    game.log.announce(LeaderKilled(leader))
    free_captives_if_due(game)


def give_duke(game: Game, to: Faction | None) -> None:
    """He is alive. None sets him aside (DUK-1)."""
    for faction in Faction:
        game.courts[faction].pool = game.courts[faction].pool.minus(DUKE_VIDAL)
    if to is not None:
        game.courts[to].pool = game.courts[to].pool.plus(DUKE_VIDAL)
    game.board.duke = to
    game.board.duke_is_captive = False
    game.log.announce(DukeMoved(to))


def duke_is_free(game: Game) -> bool:
    """He is neither dead nor a captive, which is public (DUK-3, AMB-5)."""
    return DUKE_VIDAL not in game.board.fallen and not game.board.duke_is_captive


def send_home(game: Game, leaders: Leaders) -> None:
    """Those of them that are captives. A ghola's home is with Tleilaxu, and Duke Vidal has none."""
    held = (game.courts[HARKONNEN].pool & leaders).minus(DUKE_VIDAL)
    game.courts[HARKONNEN].pool -= held
    game.courts[TLEILAXU].pool |= held & game.board.gholas
    for faction in game.table.seated:
        game.courts[faction].pool |= (held - game.board.gholas) & LEADERS_OF[faction]
    if DUKE_VIDAL in leaders and game.board.duke_is_captive:
        give_duke(game, None)


def after_fighting(game: Game, side: Faction, leader: Leader) -> None:
    """It has survived its battle. A captive and Duke Vidal serve for only one (HAR-5, DUK-1)."""
    if leader is DUKE_VIDAL:
        if game.board.duke is side:
            give_duke(game, None)
    elif side is HARKONNEN:
        send_home(game, Leaders.of(leader))


def free_captives_if_due(game: Game) -> None:
    """HAR-5."""
    if LEADERS_OF[HARKONNEN] <= game.board.fallen:
        send_home(game, Leaders.all())
