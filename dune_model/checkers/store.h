/* The explorer's memory: growing arrays, hash tables, and states that share their unchanged parts. */
#include <setjmp.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { RUNNING, DONE, OUT_OF_MEMORY, WRAPPED };
static jmp_buf bail_out;
static uint64_t memory_used, memory_cap;

static void charge(uint64_t bytes) {
    if (memory_used + bytes > memory_cap) longjmp(bail_out, OUT_OF_MEMORY);
    memory_used += bytes;
}

typedef struct { void *items; uint64_t count, room; } Vector;

static void grow(Vector *v, size_t size) {
    uint64_t room = v->room + v->room / 2 + 256;
    charge((room - v->room) * size);
    void *items = realloc(v->items, room * size);
    if (!items) longjmp(bail_out, OUT_OF_MEMORY);
    v->items = items, v->room = room;
}

INLINE void *extend(Vector *v, size_t size) {
    if (__builtin_expect(v->count == v->room, 0)) grow(v, size);
    return (char *)v->items + size * v->count++;
}
#define PUSH(v, type) (*(type *)extend(&(v), sizeof(type)))
#define AT(v, type, i) (((type *)(v).items)[i])

/* Zeroed pages, and large ones where the system has them: a table's cost is in its cache misses. */
typedef struct { void *start; uint64_t bytes; } Pages;

static Pages map_pages(uint64_t bytes) {
    charge(++bytes);
    void *start = mmap(0, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) longjmp(bail_out, OUT_OF_MEMORY);
#ifdef MADV_HUGEPAGE
    madvise(start, bytes, MADV_HUGEPAGE);
#endif
    return (Pages){start, bytes};
}

static void unmap_pages(Pages *pages) {
    if (pages->start) munmap(pages->start, pages->bytes);
    memory_used -= pages->bytes;
    *pages = (Pages){0};
}

/* Records, numbered in the order in which they came, and found by their first bytes. Keys are compared
   in full. A slot holds the upper half of the key's hash, and the record's number plus one. */
typedef struct { Vector records; Pages slots; int shift; } Table;

typedef uint64_t Unaligned __attribute__((aligned(1)));
#define WORD(start, at) (*(const Unaligned *)((const char *)(start) + (at)))

INLINE uint64_t hash_of(const void *key, size_t size) {
    uint64_t hash = 1;
    for (size_t at = 0; at < size; at += 8) hash = mix(hash, WORD(key, at));
    return mix(hash, 0);
}

static void widen(Table *t) {
    int shift = t->slots.start ? t->shift - 1 : 54;
    if (shift < 33) longjmp(bail_out, OUT_OF_MEMORY);
    Pages wider = map_pages((uint64_t)8 << (64 - shift));
    uint64_t *old = t->slots.start, *new = wider.start, mask = UINT64_MAX >> shift;
    for (uint64_t i = 0; i < t->slots.bytes / 8; i++) {
        if (!old[i]) continue;
        uint64_t at = old[i] >> shift;
        while (new[at]) at = (at + 1) & mask;
        new[at] = old[i];
    }
    unmap_pages(&t->slots);
    t->slots = wider, t->shift = shift;
}

INLINE void foresee(const Table *t, uint64_t hash) { __builtin_prefetch((uint64_t *)t->slots.start + (hash >> t->shift)); }

/* The number of the record with this key. A missing one is added as a copy of `record`. */
INLINE uint32_t intern(Table *t, const void *record, uint64_t hash, size_t key_size, size_t size) {
    if (__builtin_expect(t->records.count * 12 >= t->slots.bytes, 0)) widen(t);
    uint64_t *slots = t->slots.start, mask = UINT64_MAX >> t->shift, at = hash >> t->shift;
    for (; slots[at]; at = (at + 1) & mask) {
        uint32_t number = (uint32_t)slots[at] - 1;
        if (slots[at] >> 32 == hash >> 32 && !memcmp((char *)t->records.items + number * size, record, key_size))
            return number;
    }
    memcpy(extend(&t->records, size), record, size);
    slots[at] = (hash >> 32 << 32) | t->records.count;
    return t->records.count - 1;
}

static void drop_vector(Vector *v) { free(v->items), *v = (Vector){0}; }
static void drop_table(Table *t) { drop_vector(&t->records), unmap_pages(&t->slots), t->shift = 0; }

/* A state is cut into blocks, and each block is stored once. Their numbers are cut into blocks in turn,
   until what is left fits in one: the root, which is all that a state costs by itself. */
#define BLOCK 32
#define ABOVE(bytes) ((bytes) <= BLOCK ? 0 : (bytes) <= 8 * BLOCK ? ((bytes) / 8 + 7) / 8 * 8 : ((bytes) / 8 + 31) / 32 * 32)
enum {
    SIZE_1 = ABOVE(STATE_BYTES), SIZE_2 = ABOVE(SIZE_1), SIZE_3 = ABOVE(SIZE_2), SIZE_4 = ABOVE(SIZE_3),
    TREE_BYTES = STATE_BYTES + SIZE_1 + SIZE_2 + SIZE_3 + SIZE_4,
    ROOT_BYTES = SIZE_4 ? SIZE_4 : SIZE_3 ? SIZE_3 : SIZE_2 ? SIZE_2 : SIZE_1 ? SIZE_1 : STATE_BYTES,
    LEVELS = !!SIZE_1 + !!SIZE_2 + !!SIZE_3 + !!SIZE_4,
};
_Static_assert(ROOT_BYTES <= BLOCK, "a state of more than 128 KiB does not fit the explorer");
static const int level_at[] = {
    0, STATE_BYTES, STATE_BYTES + SIZE_1, STATE_BYTES + SIZE_1 + SIZE_2, STATE_BYTES + SIZE_1 + SIZE_2 + SIZE_3,
};

typedef struct { uint8_t bytes[ROOT_BYTES]; } Root;
typedef union { State state; uint8_t bytes[TREE_BYTES]; uint32_t numbers[TREE_BYTES / 4]; } Tree;

static Table blocks, states;
/* The state being expanded, and the copy that a step changes. Block 0 is all zeros, as they are at first. */
static Tree here, work;

INLINE int differ(const uint8_t *a, const uint8_t *b, size_t size) {
    uint64_t any = 0;
    for (size_t at = 0; at < size; at += 8) any |= WORD(a, at) ^ WORD(b, at);
    return any != 0;
}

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
                intern(&blocks, work.bytes + at, hash_of(work.bytes + at, BLOCK), BLOCK, BLOCK);
            memcpy(work.bytes + at, here.bytes + at, BLOCK);
        }
    }
    uint8_t *top = work.bytes + level_at[LEVELS], *old = here.bytes + level_at[LEVELS];
    memcpy(root, top, ROOT_BYTES);
    memcpy(top, old, ROOT_BYTES);
    return differ(root->bytes, old, ROOT_BYTES);
}

/* Make a stored state both `here` and `work`, fetching only the blocks that change. */
INLINE void visit(uint32_t id) {
    memcpy(work.bytes + level_at[LEVELS], &AT(states.records, Root, id), ROOT_BYTES);
    for (int level = LEVELS - 1; level >= 0; level--) {
        for (int at = level_at[level], n = level_at[level + 1] / 4; at < level_at[level + 1]; at += BLOCK, n++)
            if (work.numbers[n] != here.numbers[n]) {
                const uint8_t *block = (uint8_t *)blocks.records.items + (uint64_t)BLOCK * work.numbers[n];
                memcpy(work.bytes + at, block, BLOCK);
                if (!level) memcpy(here.bytes + at, block, BLOCK);
            }
    }
    int from = LEVELS ? STATE_BYTES : 0;
    memcpy(here.bytes + from, work.bytes + from, TREE_BYTES - from);
}
