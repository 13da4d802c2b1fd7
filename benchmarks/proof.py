"""`dune-model prove` from an empty cache, after an edit to one card's rule, and with no edit.

Each is the whole command in a process of its own. It exits 1 if a time misses its target, or if the verdicts differ.
Arguments go on to the command.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

#: About ten minutes, a tenth of that, and seconds.
MOST_COLD, MOST_SHARE, MOST_UNCHANGED = 720, 0.1, 30
#: The guard is implied by the one above it, so the game stays the same. The formulas and the line numbers do not.
EDIT = '''
[[patch]]
file = "game/cards/harvester.py"
old = "        more = min("
new = """
        require(len(game.hands[by]) > 0, Refusal.NOT_PLAYABLE)
        more = min("""
'''


def timed(folder: Path, *more: str) -> tuple[float, dict[str, str]]:
    command = [sys.executable, "-m", "dune_model", "prove", "--search", "0", "--json", "report.json", *more]
    began, environment = time.perf_counter(), os.environ | {"DUNE_MODEL_CACHE": str(folder / "cache")}
    status = subprocess.call([*command, *sys.argv[1:]], cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - began
    if status not in (0, 3):
        sys.exit(f"the proof exited with {status}")
    results = json.loads((folder / "report.json").read_text(encoding="utf-8"))["results"]
    return seconds, {result["property"]: result["verdict"] for result in results}


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "edit.toml").write_text(EDIT, encoding="utf-8")
        cold, verdicts = timed(folder)
        counts = [*verdicts.values()]
        print(f"{counts.count('proved')} proved, {counts.count('undecided')} undecided")
        print(f"{'Cold':<22}{cold:>8.1f} s {1:>8.1%}", flush=True)
        misses = [f"a cold proof takes more than {MOST_COLD} s"] * (cold > MOST_COLD)
        for name, more, most in (
            ("No edit", (), MOST_UNCHANGED),
            ("One card edited", ("--fault", "edit.toml"), cold * MOST_SHARE),
        ):
            seconds, its_verdicts = timed(folder, *more)
            print(f"{name:<22}{seconds:>8.1f} s {seconds / cold:>8.1%}", flush=True)
            misses += [f"{name}: more than {most:.0f} s"] * (seconds > most)
            misses += [f"{name}: the verdicts are not those of the cold proof"] * (its_verdicts != verdicts)
    print(*misses, sep="\n", end="\n" * bool(misses), file=sys.stderr)
    return int(bool(misses))


if __name__ == "__main__":
    sys.exit(main())
