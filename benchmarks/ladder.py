"""Each level of bot against the one below, at every size of table. It exits 1 unless each is clearly stronger."""

import sys
from math import sqrt

from dune_model import catalog
from dune_model.play.ladder import match
from dune_model.play.schedule import PLAYERS, bots_of
from dune_model.request import Request

DEALS = 500
#: Standard deviations between the stronger level's wins and an even split.
CLEAR = 3

if __name__ == "__main__":
    request = Request(catalog.load(), [], seed=int(sys.argv[1]) if sys.argv[1:] else 0)
    levels, margins = bots_of(request.subject).levels, []
    print(f"The stronger level's share of the games that one level won alone, of {2 * DEALS:,} at each table")
    print(f"{'players':<24}{''.join(f'{count:>6}' for count in PLAYERS)}   won : lost : shared")
    for level in range(1, len(levels)):
        tables = [match(request, level - 1, level, DEALS, (count,)) for count in PLAYERS]
        shares = "".join(f"{wins[level] / (wins[level] + wins[level - 1]):>6.0%}" for wins in tables)
        won, lost, shared = (sum(wins[key] for wins in tables) for key in (level, level - 1, None))
        print(f"{f'{levels[level]} against {levels[level - 1]}':<24}{shares}   {won:,} : {lost:,} : {shared:,}")
        margins += [(wins[level] - wins[level - 1]) / sqrt(wins[level] + wins[level - 1]) for wins in tables]
    sys.exit(min(margins) < CLEAR)
