"""Reading the printed facts in data/."""

import json
from pathlib import Path
from typing import Any

Rows = dict[str, dict[str, Any]]


def read_rows(name: str) -> Rows:
    text = (Path(__file__).parent / "data" / f"{name}.json").read_text(encoding="utf-8")
    return {row["id"]: row for row in json.loads(text)}


def member_name(row_id: str) -> str:
    return row_id.upper().replace("-", "_")


def members(rows: Rows) -> dict[str, int]:
    """The body of a Symbol that has a member for each row."""
    return {member_name(row_id): number for number, row_id in enumerate(rows, 1)}
