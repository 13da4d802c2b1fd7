"""What the native explorer is told about a model's state, as C."""

from collections.abc import Iterable, Iterator

from dune_model.compiler.c.memory import BLOCK, KIND_BYTES, Memory, Slot, width
from dune_model.compiler.c.native import split_words
from dune_model.compiler.footprint import footprint
from dune_model.compiler.program import Program
from dune_model.spec.properties import Form

_LANE = 16  # bits


def describe(program: Program) -> str:
    memory = Memory(program.layout)
    return "\n".join([f"#define BLOCK {BLOCK}", *_lanes(memory), *_readers(program, memory), ""])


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


def _readers(program: Program, memory: Memory) -> Iterator[str]:
    """The claims that depend on each word of the state and on each kind of event, and the words that each writes."""

    def words_of(cells: Iterable[str]) -> set[int]:
        slots = (memory.slots[name] for name in cells)
        return {word for slot in slots for word in range(slot.offset // 8, (slot.end + 7) // 8)}

    stack, count = memory.depth_at // 8, len(program.claims) // 64 + 1
    by_word, by_event, written = [0] * (stack + 1), [0] * (len(program.layout.events) + 1), []
    for number, (prop, function) in enumerate(program.claims.items()):
        its = footprint(function)
        assert prop.form is Form.MONITOR or not (its.events or its.written)
        assert not its.steers and all(memory.slots[name].end <= memory.game_at for name in its.written)
        for word in words_of(its.read | its.written) | ({stack} if its.uses_stack else set()):
            by_word[word] |= 1 << number
        for kind in its.events:
            by_event[kind] |= 1 << number
        words = words_of(its.written)
        written.append(f"{{{min(words, default=0)}, {max(words, default=-1) + 1}}}")
    yield f"enum {{ CLAIM_WORDS = {count}, STACK_WORD = {stack} }};"
    for name, table in (("word_readers", by_word), ("event_readers", by_event)):
        rows = (", ".join(f"{word:#x}u" for word in split_words(claims, count)) for claims in table)
        yield f"static const uint64_t {name}[][CLAIM_WORDS] = {{{', '.join(f'{{{row}}}' for row in rows)}}};"
    yield f"static const int written_words[][2] = {{{', '.join([*written, '{0, 0}'])}}};"
