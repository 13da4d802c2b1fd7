/* Hash tables that all threads use at once. A record is found by its first bytes, which are compared in full.

   Each thread numbers its new records from a lease of its own. It writes a record first, and then publishes it
   by filling an empty slot in one atomic operation. No slot changes after that, so two threads with the same key
   come to the same slot, and the later one finds the earlier's record. */

enum { LEASE = 256 };
typedef struct { uint32_t next, end; GAP(gap); } Lease;

typedef struct {
    /* Under `mask` a slot has a record's number plus one. Its other bits are from the key's hash. */
    Pages slots;
    uint32_t width, mask, key_size;
    GAP(gap);
    Lease leases[MOST_THREADS];
    Shelf records;
} Table;

/* The table that has to be widened before anybody goes on, and how many of its records have been handed out. */
typedef struct { Table *table; uint64_t moved; } Widening;
static Widening *widening;

typedef uint64_t Unaligned __attribute__((aligned(1)));
#define WORD(start, at) (*(const Unaligned *)((const char *)(start) + (at)))

INLINE int differ(const void *a, const void *b, size_t size) {
    uint64_t any = 0;
    for (size_t at = 0; at < size; at += 8) any |= WORD(a, at) ^ WORD(b, at);
    return any != 0;
}

INLINE uint64_t hash_of(const void *key, size_t size) {
    uint64_t hash = 1;
    for (size_t at = 0; at < size; at += 8) hash = mix(hash, WORD(key, at));
    return mix(hash, 0);
}

INLINE uint32_t home_of(const Table *t, uint64_t hash) { return (hash >> 32) * t->width >> 32; }
INLINE uint32_t *slot_at(const Table *t, uint32_t at) { return (uint32_t *)t->slots.start + at; }
INLINE uint32_t slot_after(const Table *t, uint32_t at) { return at + 1 == t->width ? 0 : at + 1; }
INLINE uint32_t tag_of(const Table *t, uint64_t hash) { return hash & ~t->mask; }

/* A look-up misses the cache twice. These start each fetch early: the slot's, and later the record's. */
INLINE void foresee(const Table *t, uint64_t hash) { __builtin_prefetch(slot_at(t, home_of(t, hash))); }

INLINE void foresee_record(const Table *t, uint64_t hash, size_t size) {
    uint32_t number = (ACQUIRE(slot_at(t, home_of(t, hash))) ^ tag_of(t, hash)) - 1;
    __builtin_prefetch(shelved(&t->records, number < t->mask ? number : 0, size));
}

/* Give slots to the records of one lease, which may be in use still. */
static void place(Table *t, uint32_t first, uint32_t end) {
    uint64_t hashes[LEASE];
    for (uint32_t n = first; n < end; n++)
        foresee(t, hashes[n - first] = hash_of(shelved(&t->records, n, t->records.size), t->key_size));
    for (uint32_t n = first; n < end; n++) {
        uint32_t at = home_of(t, hashes[n - first]), filled = tag_of(t, hashes[n - first]) | n + 1;
        while (ACQUIRE(slot_at(t, at)) || !FILL_EMPTY(slot_at(t, at), filled)) at = slot_after(t, at);
    }
}

/* Every thread comes here, with the lock, and between two look-ups. The new slots are filled from the records,
   so the old ones go first, and growing takes no memory of its own. */
static void help_widen(void) {
    enum { SHARE = 64 * LEASE };
    Table *t = widening->table;
    meet();
    if (!rank) {
        uint64_t width = !t->width ? 4 * LEASE : t->width < 1 << 17 ? 4 * t->width : t->width + t->width / 2ull;
        if (width >> 31) give_up(OUT_OF_MEMORY);
        unmap_pages(&t->slots);
        t->slots = map_pages(4 * width), t->width = width;
        while (t->mask < width) t->mask = 2 * t->mask + 1;
        *widening = (Widening){0};
    }
    meet();
    for (uint64_t first; (first = widening->moved) < t->records.count; lock()) {
        uint64_t last = (widening->moved += SHARE) < t->records.count ? widening->moved : t->records.count;
        unlock();
        for (; first < last; first += LEASE) {
            uint32_t end = first + LEASE;
            for (int other = 0; other < crew->size; other++)
                if (t->leases[other].end == first + LEASE) end = t->leases[other].next;
            place(t, first, end);
        }
    }
    meet();
}

/* Take a new lease, with the lock. Leases cover at most three quarters of the slots, so a probe always ends. */
static void renew(Table *t, size_t key_size, size_t size) {
    heed_halt();
    while (widening->table || t->records.count + LEASE > t->width / 4 * 3) {
        if (!widening->table) widening->table = t, t->key_size = key_size, tell_all();
        help_widen();
    }
    uint32_t first = lengthen(&t->records, LEASE, size);
    t->leases[rank].next = first, t->leases[rank].end = first + LEASE;
}

typedef struct { uint32_t number, is_new; } Entry;

/* The record with this key. A missing one is added as a copy of `record`. */
INLINE Entry intern(Table *t, const void *record, uint64_t hash, size_t key_size, size_t size) {
    Lease *lease = t->leases + rank;
    if (__builtin_expect(lease->next == lease->end, 0)) lock(), renew(t, key_size, size), unlock_and_ready();
    uint32_t tag = tag_of(t, hash);
    for (uint32_t at = home_of(t, hash);; at = slot_after(t, at)) {
        uint32_t slot = ACQUIRE(slot_at(t, at));
        if (!slot) {
            memcpy(shelved(&t->records, lease->next, size), record, size);
            if (FILL_EMPTY(slot_at(t, at), tag | lease->next + 1)) return (Entry){lease->next++, 1};
            slot = ACQUIRE(slot_at(t, at));
        }
        uint32_t number = (slot ^ tag) - 1;
        if (number < t->mask && !differ(shelved(&t->records, number, size), record, key_size)) return (Entry){number, 0};
    }
}

static void drop_table(Table *t) { drop_shelf(&t->records), unmap_pages(&t->slots); }
