"""Run mypy and import-linter on the package as installed: three parts live outside `dune_model/`."""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

with tempfile.TemporaryDirectory() as scratch:
    package = Path(scratch, "dune_model")
    package.mkdir()
    for part in (*(ROOT / "dune_model").iterdir(), ROOT / "counterexamples", ROOT / "invariants", ROOT / "strategies"):
        (package / part.name).symlink_to(part)
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file", str(ROOT / "pyproject.toml"), "dune_model"]
    status = subprocess.call([*command, "--exclude", "conftest.py"], cwd=scratch)
    lint_imports = Path(sys.executable).with_name("lint-imports")
    status |= subprocess.call([lint_imports, "--no-cache", ROOT / "pyproject.toml"], cwd=scratch)
sys.exit(status)
