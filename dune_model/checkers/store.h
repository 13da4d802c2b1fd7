/* The explorer's memory, all of it counted against the cap: arrays of one thread, and arrays that all share. */
#include <stdlib.h>
#include <sys/mman.h>

static void charge(uint64_t bytes) {
    if (ADD(&crew->memory_used, bytes) > crew->memory_cap) give_up(OUT_OF_MEMORY);
}

static void refund(uint64_t bytes) { ADD(&crew->memory_used, -bytes); }

/* An array that moves as it grows. */
typedef struct { void *items; uint64_t count, room; } Vector;

static void grow(Vector *v, size_t size) {
    uint64_t room = v->room + v->room / 2 + 64;
    charge((room - v->room) * size);
    void *items = realloc(v->items, room * size);
    if (!items) give_up(OUT_OF_MEMORY);
    v->items = items, v->room = room;
}

INLINE void *extend(Vector *v, size_t size) {
    if (__builtin_expect(v->count == v->room, 0)) grow(v, size);
    return (char *)v->items + size * v->count++;
}
#define PUSH(v, type) (*(type *)extend(&(v), sizeof(type)))
#define AT(v, type, i) (((type *)(v).items)[i])

static void drop_vector(Vector *v) { free(v->items), *v = (Vector){0}; }

/* Zeroed pages, which take no memory until they are written. After the first `small` bytes they are large ones,
   where the system has them: those spare a table many misses, but a short search would only spend time clearing them. */
static void *map_zeros(uint64_t bytes, uint64_t small) {
    char *start = mmap(0, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) return 0;
#ifdef MADV_HUGEPAGE
    madvise(start, small, MADV_NOHUGEPAGE), madvise(start + small, bytes - small, MADV_HUGEPAGE);
#endif
    return start;
}

typedef struct { void *start; uint64_t bytes; } Pages;

static Pages map_pages(uint64_t bytes) {
    charge(++bytes);
    void *start = map_zeros(bytes, 0);
    if (!start) give_up(OUT_OF_MEMORY);
    return (Pages){start, bytes};
}

static void unmap_pages(Pages *pages) {
    if (pages->start) munmap(pages->start, pages->bytes);
    refund(pages->bytes);
    *pages = (Pages){0};
}

/* An array that grows by segments. Its items start as zeros and never move, so threads use them without the lock. */
enum { SEGMENT = 1 << 19, MOST_SEGMENTS = 1 << 14 };
typedef struct { uint64_t count, size, last_readied; GAP(gap); char *segments[MOST_SEGMENTS]; } Shelf;

INLINE void *shelved(const Shelf *shelf, uint64_t i, size_t size) { return shelf->segments[i / SEGMENT] + i % SEGMENT * size; }
#define ON(shelf, type, i) (*(type *)shelved(shelf, i, sizeof(type)))

/* Threads that come to a new large page together would each clear one. So one of them asks for it a little early. */
enum { LARGE_PAGE = 2 << 20, EARLY = 256 << 10 };
static char *to_ready;

static void unlock_and_ready(void) {
    unlock();
#ifdef MADV_POPULATE_WRITE
    if (to_ready) madvise((void *)((uintptr_t)to_ready / 4096 * 4096), 1, MADV_POPULATE_WRITE);
#endif
    to_ready = 0;
}

/* Add items, with the lock, and return the number of the first. */
static uint64_t lengthen(Shelf *shelf, uint64_t count, size_t size) {
    uint64_t first = shelf->count, ahead = first + count + EARLY / size;
    if (ahead >= (uint64_t)SEGMENT * MOST_SEGMENTS) give_up(OUT_OF_MEMORY);
    charge(count * size);
    shelf->size = size;
    for (uint64_t n = first / SEGMENT; n <= ahead / SEGMENT; n++)
        if (!shelf->segments[n] && !(shelf->segments[n] = map_zeros(SEGMENT * size, n ? 0 : 1 << 20)))
            give_up(OUT_OF_MEMORY);
    shelf->count += count;
    uint64_t page = (uintptr_t)shelved(shelf, ahead, size) / LARGE_PAGE;
    if (crew->size > 1 && !to_ready && page != shelf->last_readied)
        to_ready = shelved(shelf, ahead, size), shelf->last_readied = page;
    return first;
}

static void drop_shelf(Shelf *shelf) {
    for (int n = 0; n < MOST_SEGMENTS && shelf->segments[n]; n++)
        munmap(shelf->segments[n], SEGMENT * shelf->size), shelf->segments[n] = 0;
    refund(shelf->count * shelf->size);
    shelf->count = 0;
}
