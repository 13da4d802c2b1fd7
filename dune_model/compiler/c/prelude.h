/* What every generated model builds on. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline, unused))

/* Python's integers never wrap. If one of ours would, the whole run is void. */
static int wrapped;
INLINE int64_t num_add(int64_t a, int64_t b) { int64_t c; if (__builtin_add_overflow(a, b, &c)) wrapped = 1; return c; }
INLINE int64_t num_sub(int64_t a, int64_t b) { int64_t c; if (__builtin_sub_overflow(a, b, &c)) wrapped = 1; return c; }
INLINE int64_t num_mul(int64_t a, int64_t b) { int64_t c; if (__builtin_mul_overflow(a, b, &c)) wrapped = 1; return c; }
INLINE int64_t num_div(int64_t a, int64_t b) { return a / b - (a % b < 0); }
INLINE int64_t num_mod(int64_t a, int64_t b) { return a % b + (a % b < 0 ? b : 0); }

/* For a given `value` this is one-to-one in `hash`, and the reverse, so one changed value never collides. */
INLINE uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

/* The fingerprint of what the current observation has shown. */
static uint64_t shown;

#define EACH_WORD(n) for (int i = 0; i < n; i++)
#define DEFINE_SET(n) \
    typedef struct { uint64_t w[n]; } set##n; \
    INLINE set##n set##n##_union(set##n a, set##n b) { EACH_WORD(n) a.w[i] |= b.w[i]; return a; } \
    INLINE set##n set##n##_meet(set##n a, set##n b) { EACH_WORD(n) a.w[i] &= b.w[i]; return a; } \
    INLINE set##n set##n##_without(set##n a, set##n b) { EACH_WORD(n) a.w[i] &= ~b.w[i]; return a; } \
    INLINE int set##n##_any(set##n a) { uint64_t any = 0; EACH_WORD(n) any |= a.w[i]; return any != 0; } \
    INLINE int set##n##_eq(set##n a, set##n b) { EACH_WORD(n) a.w[i] ^= b.w[i]; return !set##n##_any(a); } \
    INLINE int set##n##_has(set##n a, int64_t m) { return m >= 0 && a.w[n > 1 ? m >> 6 : 0] >> (m & 63) & 1; } \
    INLINE set##n set##n##_single(int64_t m) { \
        set##n a = {{0}}; \
        if (m >= 0) a.w[n > 1 ? m >> 6 : 0] = (uint64_t)1 << (m & 63); \
        return a; \
    } \
    INLINE int64_t set##n##_size(set##n a) { int size = 0; EACH_WORD(n) size += __builtin_popcountll(a.w[i]); return size; } \
    INLINE int64_t set##n##_first(set##n a) { EACH_WORD(n) if (a.w[i]) return 64 * i + __builtin_ctzll(a.w[i]); return 0; } \
    INLINE set##n set##n##_rest(set##n a) { EACH_WORD(n) if (a.w[i]) { a.w[i] &= a.w[i] - 1; break; } return a; } \
    INLINE set##n set##n##_get(const uint64_t *words) { set##n a; EACH_WORD(n) a.w[i] = words[i]; return a; } \
    INLINE void set##n##_put(uint64_t *words, set##n a) { EACH_WORD(n) words[i] = a.w[i]; } \
    INLINE uint64_t set##n##_mix(uint64_t hash, set##n a) { EACH_WORD(n) hash = mix(hash, a.w[i]); return hash; } \
    /* The subset of `all` after `a`, counting upwards, and the empty set after the last. */ \
    INLINE set##n set##n##_next_subset(set##n a, set##n all) { \
        EACH_WORD(n) if ((a.w[i] = (a.w[i] - all.w[i]) & all.w[i])) break; \
        return a; \
    }
