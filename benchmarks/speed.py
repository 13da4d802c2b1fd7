"""The explorer's speed and memory: against SPIN, on two threads, on a large Dune scenario, and under a cap.

    python benchmarks/speed.py [spin] [threads] [dune] [cap]

With no argument it runs all four. It needs Linux, the package, `spin`, `gcc`, two idle cores and 6 GB.
Only the ratios mean anything on another machine. It exits 1 if a figure misses its target.

Each search has a fresh process. Times leave out compiling and start-up. Memory is the peak resident size of the
whole process, so the explorer's includes Python and the compiled model, which the column `at start` shows.
"Safety" is every property but secrecy, `no-livelock` and `chains-end`.
"""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial

from searches import Search, build_spin, explore, run_spin

#: A target in words, with the figure, and whether it is met.
Target = tuple[str, bool]
MB = 10**6
ROUNDS, PYTHON_SECONDS = 3, 15
TENTH, WHOLE = {"max-bid": 1}, {}
PROPERTIES = {False: "safety", True: "every property"}


def show(name: str, search: Search) -> Search:
    figures = f"{search.states:>12,}{search.seconds:>9.2f}{search.cpu:>9.2f}{search.rate:>12,.0f}"
    memory = f"{search.peak / MB:>9,.0f}{search.before / MB:>10,.0f}{search.peak / search.states:>9,.0f}"
    print(f"{name:<52}{figures}{memory}  {search.stopped or ''}".rstrip(), flush=True)
    return search


def in_turns(rounds: int, searches: dict[str, Callable[[], Search]]) -> list[Search]:
    """The median run of each. They take turns, so that a slow spell falls on all, and they must agree."""
    runs = [[search() for search in searches.values()] for _ in range(rounds)]
    outcomes = {search.outcome for turn in runs for search in turn}
    if len(outcomes) > 1 or runs[0][0].stopped:
        sys.exit(f"{', '.join(searches)} must all be exhausted with the same counts: {outcomes}")
    medians = (sorted(its, key=lambda search: search.seconds)[rounds // 2] for its in zip(*runs, strict=True))
    return list(map(show, searches, medians))


def at_least(what: str, figure: float, target: float) -> Target:
    return f"{what}: {figure:,.2f}, at least {target:,}", figure >= target


def at_most(what: str, figure: float, target: float) -> Target:
    return f"{what}: {figure:,.2f}, at most {target:,}", figure <= target


@cache
def built(model: str) -> str:
    """Fill the build cache first, or the C compiler's memory would count as the explorer's."""
    explore(model, {"lots": 0} if model == "dune" else {})
    return model


def against_spin() -> Iterator[Target]:
    if not (shutil.which("spin") and shutil.which("gcc")):
        sys.exit("this needs spin and gcc, such as from `apt install spin gcc`")
    for managers, rounds in ((8, ROUNDS), (9, 1)):
        name = f"{managers} managers"
        with tempfile.TemporaryDirectory() as folder:
            build_spin(folder, managers)
            searches = {
                f"{name}, safety, SPIN": partial(run_spin, folder, managers),
                f"{name}, safety, 1 thread": partial(explore, built("two-phase"), {"managers": managers}),
            }
            spin, native = in_turns(rounds, searches)
        yield at_least(f"{name}, states a second over SPIN's", native.rate / spin.rate, 2)
        yield at_most(f"{name}, memory over SPIN's", native.peak / spin.peak, 0.5)


def on_two_threads() -> Iterator[Target]:
    for name, model, settings, rounds in (
        ("9 managers", "two-phase", {"managers": 9}, ROUNDS),
        ("Dune, a tenth", "dune", TENTH, 1),
    ):
        for everything, properties in PROPERTIES.items():
            search = partial(explore, built(model), settings, everything=everything)
            row = f"{name}, {properties}"
            one, two = in_turns(rounds, {f"{row}, 1 thread": search, f"{row}, 2 threads": partial(search, threads=2)})
            yield at_least(f"{row}, two threads over one", two.rate / one.rate, 1.6)


def on_dune() -> Iterator[Target]:
    search = partial(explore, built("dune"))
    # Python is credited with every state that it found, even those that it had not yet checked.
    python = show(f"Dune, safety, Python for {PYTHON_SECONDS} s", search(WHOLE, python_seconds=PYTHON_SECONDS))
    (tenth,) = in_turns(ROUNDS, {"Dune, a tenth, safety, 1 thread": partial(search, TENTH)})
    whole, _ = in_turns(
        1,
        {
            "Dune, safety, 1 thread": partial(search, WHOLE),
            "Dune, every property, 2 threads": partial(search, WHOLE, everything=True, threads=2),
        },
    )
    yield at_least("Dune, millions of states", whole.states / 10**6, 20)
    yield at_most("Dune, safety, bytes a state", whole.peak / whole.states, 64)
    yield at_least("Dune, safety, states a second over Python's", whole.rate / python.rate, 100)
    yield at_most("Dune, the time for ten times the states", 10 * tenth.rate / whole.rate, 13)


def under_a_cap() -> Iterator[Target]:
    for name, model, settings, options, cap in (
        ("9 managers, safety, 1 thread", "two-phase", {"managers": 9}, {}, 100),
        (
            "9 managers, every property, 2 threads",
            "two-phase",
            {"managers": 9},
            {"everything": True, "threads": 2},
            300,
        ),
        ("Dune, every property, 2 threads", "dune", WHOLE, {"everything": True, "threads": 2}, 200),
    ):
        search = show(f"{name}, {cap} MB", explore(built(model), settings, memory=cap * MB, **options))
        yield f"{name}, under {cap} MB: {search.stopped or 'exhausted'}", search.stopped == "out of memory"
        yield at_most(f"{name}, growth over the cap", (search.peak - search.before) / (cap * MB), 1.1)


PARTS = {"spin": against_spin, "threads": on_two_threads, "dune": on_dune, "cap": under_a_cap}

if __name__ == "__main__":
    chosen = sys.argv[1:] or list(PARTS)
    if not set(chosen) <= set(PARTS):
        sys.exit(__doc__)
    print(f"{'':<52}{'states':>12}{'seconds':>9}{'CPU':>9}{'states/s':>12}{'peak MB':>9}{'at start':>10}{'B/state':>9}")
    targets = [target for part in chosen for target in PARTS[part]()]
    print("", *(f"{'met' if is_met else 'MISSED':<8}{text}" for text, is_met in targets), sep="\n")
    sys.exit(not all(is_met for _, is_met in targets))
