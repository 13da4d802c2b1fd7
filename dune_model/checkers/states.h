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
    uint64_t words[TREE_BYTES / 8];
} Tree;

static Table *blocks, *states;
/* The state being expanded, and the copy that a step changes. Block 0 is all zeros, as they are at first. */
static Tree here __attribute__((aligned(64))), work __attribute__((aligned(64)));
static Root here_root;

/* Where the blocks start in which `work` may differ from `here`. */
static int changes[2 * (STATE_BYTES / BLOCK + 1)], change_count;
#define EACH_CHANGED_WORD(word) \
    for (int i_ = 0; i_ < change_count; i_++) \
        for (int word = changes[i_] / 8, end_ = word + (LEVELS ? BLOCK : STATE_BYTES) / 8; word < end_; word++) \
            if (work.words[word] != here.words[word])

/* Called when `work` is about to become `here`, for whatever is kept up to date with it. */
INLINE void before_arrival(void);

#if STATE_BYTES <= BLOCK

/* A state of one block is its own root, less the bits that are always zero. */
#define PACK(lane, bits, at) root->words[at / 64] |= (uint64_t)work.lanes[lane] << at % 64, spilt |= work.lanes[lane] >> bits;
#define UNPACK(lane, bits, at) unpacked[lane / 4] |= (here_root.words[at / 64] >> at % 64 & (1 << bits) - 1) << lane % 4 * 16;

INLINE void compare(void) { change_count = 1; }

INLINE int seal(Root *root) {
    int spilt = 0;
    *root = (Root){{0}};
    LANES(PACK)
    if (spilt) wrapped = 1;
    work = here;
    return differ(root, &here_root, ROOT_BYTES);
}

#define foresee_visit(id) (void)0

INLINE void visit(uint32_t id) {
    uint64_t unpacked[STATE_BYTES / 8] = {0};
    here_root = ON(&states->records, Root, id);
    LANES(UNPACK)
    memcpy(&work, unpacked, STATE_BYTES);
    compare(), before_arrival();
    here = work;
}

#else

/* A step changes few blocks, and the C library passes over this many bytes faster than `differ` does. */
#define STRETCH (16 * BLOCK)

static void note_changes(int end) {
    for (int from = 0; from < end; from += STRETCH) {
        if (from + STRETCH <= end && !memcmp(work.bytes + from, here.bytes + from, STRETCH)) continue;
        for (int at = from; at < from + STRETCH && at < end; at += BLOCK)
            changes[change_count] = at, change_count += differ(work.bytes + at, here.bytes + at, BLOCK);
    }
}

/* List the changes that a step has made. */
INLINE void compare(void) {
    int depth = here.state.depth > work.state.depth ? here.state.depth : work.state.depth;
    change_count = 0;
    note_changes(offsetof(State, frames) + depth * sizeof(Frame));
}

/* Where a block's number is kept, in the level above it. */
INLINE int number_at(int level, int at) { return level_at[level + 1] + (at - level_at[level]) / BLOCK * 4; }

/* After `compare`: the root of `work`, which is then undone to `here`. Returns whether the two were different. */
static int seal(Root *root) {
    static uint64_t hashes[sizeof changes / sizeof *changes];
    note_changes(GAME_AT); /* Monitors have had their turn at the ledgers since. */
    for (int level = 0; level < LEVELS; level++) {
        int count = change_count;
        change_count = 0;
        for (int i = 0; i < count; i++) foresee(blocks, hashes[i] = hash_of(work.bytes + changes[i], BLOCK));
        for (int i = 0; i < count; i++) {
            int at = changes[i], above = number_at(level, at);
            if (!differ(work.bytes + at, here.bytes + at, BLOCK)) continue; /* It was listed twice. */
            work.numbers[above / 4] = intern(blocks, work.bytes + at, hashes[i], BLOCK, BLOCK).number;
            memcpy(work.bytes + at, here.bytes + at, BLOCK);
            changes[change_count++] = above / BLOCK * BLOCK;
        }
    }
    memcpy(root, work.bytes + level_at[LEVELS], ROOT_BYTES);
    memcpy(work.bytes + level_at[LEVELS], &here_root, ROOT_BYTES);
    return differ(root, &here_root, ROOT_BYTES);
}

/* Fetch into `work` the blocks under these numbers that `here` does not have. */
static void fetch(int level, int from, int until) {
    for (int above = from, at = level_at[level] + (from - level_at[level + 1]) / 4 * BLOCK; above < until; above += 4, at += BLOCK) {
        uint32_t number = work.numbers[above / 4];
        if (number == here.numbers[above / 4]) continue;
        here.numbers[above / 4] = number;
        memcpy(work.bytes + at, shelved(&blocks->records, number, BLOCK), BLOCK);
        if (level) fetch(level - 1, at, at + BLOCK);
        else changes[change_count++] = at;
    }
}

INLINE void foresee_visit(uint32_t id) {
    const uint32_t *numbers = shelved(&states->records, id, ROOT_BYTES);
    for (int n = 0; n < ROOT_BYTES / 4; n++) __builtin_prefetch(shelved(&blocks->records, numbers[n], BLOCK));
}

/* Make a stored state both `here` and `work`, which must be equal. */
static void visit(uint32_t id) {
    here_root = ON(&states->records, Root, id);
    memcpy(work.bytes + level_at[LEVELS], &here_root, ROOT_BYTES);
    change_count = 0;
    fetch(LEVELS - 1, level_at[LEVELS], level_at[LEVELS] + ROOT_BYTES);
    before_arrival();
    for (int i = 0; i < change_count; i++) memcpy(here.bytes + changes[i], work.bytes + changes[i], BLOCK);
}

#endif
