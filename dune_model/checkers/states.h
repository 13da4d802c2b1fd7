/* States that share their unchanged parts. explore_layout.py writes the definitions that depend on the model.

   A state is cut into blocks, and each block is stored once. Their numbers are cut into blocks in turn,
   until what is left fits in one: the root, which is all that a state costs by itself. */
#define ABOVE(bytes) ((bytes) <= BLOCK ? 0 : (bytes) <= 8 * BLOCK ? ((bytes) / 8 + 7) / 8 * 8 : ((bytes) / 8 + 31) / 32 * 32)
enum {
    SIZE_1 = ABOVE(STATE_BYTES), SIZE_2 = ABOVE(SIZE_1), SIZE_3 = ABOVE(SIZE_2), SIZE_4 = ABOVE(SIZE_3),
    TREE_BYTES = STATE_BYTES + SIZE_1 + SIZE_2 + SIZE_3 + SIZE_4,
    ROOT_BYTES = SIZE_4 ? SIZE_4 : SIZE_3 ? SIZE_3 : SIZE_2 ? SIZE_2 : SIZE_1 ? SIZE_1 : PACKED_BYTES,
    LEVELS = !!SIZE_1 + !!SIZE_2 + !!SIZE_3 + !!SIZE_4,
};
_Static_assert(ROOT_BYTES <= BLOCK, "a state of more than 128 KiB does not fit the explorer");
static const int level_at[] = {
    0, STATE_BYTES, STATE_BYTES + SIZE_1, STATE_BYTES + SIZE_1 + SIZE_2, STATE_BYTES + SIZE_1 + SIZE_2 + SIZE_3,
};

typedef struct { uint64_t words[ROOT_BYTES / 8]; } Root;
typedef union {
    State state;
    uint8_t bytes[TREE_BYTES];
    uint16_t lanes[TREE_BYTES / 2];
    uint32_t numbers[TREE_BYTES / 4];
} Tree;

static Table *blocks, *states;
/* The state being expanded, and the copy that a step changes. Block 0 is all zeros, as they are at first. */
static Tree here __attribute__((aligned(64))), work __attribute__((aligned(64)));
static Root here_root;

#if STATE_BYTES <= BLOCK

/* A state of one block is its own root, less the bits that are always zero. */
#define PACK(lane, bits, at) root->words[at / 64] |= (uint64_t)work.lanes[lane] << at % 64, spilt |= work.lanes[lane] >> bits;
#define UNPACK(lane, bits, at) here.lanes[lane] = here_root.words[at / 64] >> at % 64 & (1 << bits) - 1;

INLINE int seal(Root *root) {
    int spilt = 0;
    *root = (Root){{0}};
    LANES(PACK)
    if (spilt) wrapped = 1;
    work = here;
    return differ(root, &here_root, ROOT_BYTES);
}

INLINE void visit(uint32_t id) {
    here_root = ON(&states->records, Root, id);
    LANES(UNPACK)
    work = here;
}

#else

/* A step changes few blocks, and the C library passes over this many bytes faster than `differ` does. */
#define STRETCH (16 * BLOCK)

/* The root of `work`, which is then undone to `here`. Returns whether the two were different. */
INLINE int seal(Root *root) {
    int depth = here.state.depth > work.state.depth ? here.state.depth : work.state.depth;
    for (int level = 0; level < LEVELS; level++) {
        int end = level ? level_at[level + 1] : (int)(offsetof(State, frames) + depth * sizeof(Frame));
        for (int at = level_at[level]; at < end; at += BLOCK) {
            if (at % STRETCH == 0 && at + STRETCH <= end && !memcmp(work.bytes + at, here.bytes + at, STRETCH)) {
                at += STRETCH - BLOCK;
                continue;
            }
            if (!differ(work.bytes + at, here.bytes + at, BLOCK)) continue;
            work.numbers[level_at[level + 1] / 4 + (at - level_at[level]) / BLOCK] =
                intern(blocks, work.bytes + at, hash_of(work.bytes + at, BLOCK), BLOCK, BLOCK).number;
            memcpy(work.bytes + at, here.bytes + at, BLOCK);
        }
    }
    memcpy(root, work.bytes + level_at[LEVELS], ROOT_BYTES);
    memcpy(work.bytes + level_at[LEVELS], &here_root, ROOT_BYTES);
    return differ(root, &here_root, ROOT_BYTES);
}

/* Make a stored state both `here` and `work`, fetching only the blocks that change. */
INLINE void visit(uint32_t id) {
    here_root = ON(&states->records, Root, id);
    memcpy(work.bytes + level_at[LEVELS], &here_root, ROOT_BYTES);
    for (int level = LEVELS - 1; level >= 0; level--) {
        for (int at = level_at[level], n = level_at[level + 1] / 4; at < level_at[level + 1]; at += BLOCK, n++)
            if (work.numbers[n] != here.numbers[n]) {
                const uint8_t *block = shelved(&blocks->records, work.numbers[n], BLOCK);
                memcpy(work.bytes + at, block, BLOCK);
                if (!level) memcpy(here.bytes + at, block, BLOCK);
            }
    }
    memcpy(here.bytes + STATE_BYTES, work.bytes + STATE_BYTES, TREE_BYTES - STATE_BYTES);
}

#endif
