"""Members that each part of the game adds to the shared symbols."""

from enum import auto
from pathlib import Path


def lines(symbol: str) -> list[list[str]]:
    rows = [
        line.split() for path in sorted(Path(__file__).parent.glob("*.txt")) for line in path.read_text().splitlines()
    ]
    return [row[1:] for row in rows if row and row[0] == symbol]


def more(symbol: str, body: dict[str, object]) -> dict[str, object]:
    return {row[0]: auto() for row in lines(symbol) if row[0] not in body}
