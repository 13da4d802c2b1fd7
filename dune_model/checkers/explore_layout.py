"""What the native explorer is told about a model's state, as C."""

from collections.abc import Iterator

from dune_model.compiler.c.memory import BLOCK, KIND_BYTES, Memory, Slot, width
from dune_model.compiler.program import Program

_LANE = 16  # bits


def describe(program: Program) -> str:
    memory = Memory(program.layout)
    return "\n".join([f"#define BLOCK {BLOCK}", *_lanes(memory), ""])


def _live_bits(slot: Slot) -> int:
    """The bits of the state that this cell may set."""
    cell, size = slot.cell, width(slot.cell)
    bits = cell.sort if cell.sort > 0 else 8 * size if cell.low < 0 else cell.high.bit_length()
    return sum((2**bits - 1) << 8 * at for at in range(slot.offset, slot.end, size))


def _lanes(memory: Memory) -> Iterator[str]:
    """For a state of one block: how many bits of each lane are in use, and where in the root they go."""
    if memory.size > BLOCK:
        yield "#define PACKED_BYTES 0"
        return
    live = sum(map(_live_bits, memory.slots.values()))
    frame = 2 ** min(8 * KIND_BYTES, max(memory.frames, default=0).bit_length()) - 1
    for slots in memory.frames.values():
        frame |= sum(map(_live_bits, slots))
    starts = range(memory.frames_at, memory.used, memory.frame_size)
    live |= sum(frame << 8 * start for start in starts) | (2 ** len(starts).bit_length() - 1) << 8 * memory.depth_at
    lanes, at = [], 0
    for lane in range(8 * memory.size // _LANE):
        bits = (live >> _LANE * lane & 2**_LANE - 1).bit_length()
        if at % 64 + bits > 64:
            at += -at % 64
        lanes.append(f"X({lane}, {bits}, {at if bits else 0})")
        at += bits
    yield f"#define LANES(X) {' '.join(lanes)}"
    yield f"#define PACKED_BYTES {8 * max(1, -(-at // 64))}"
