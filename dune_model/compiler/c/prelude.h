/* What every generated model builds on. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline, unused))
/* Between the translation units of one library. */
#define SHARED __attribute__((visibility("hidden")))

/* TinyCC builds the rules many times faster than GCC, and lacks these. */
#ifdef __TINYC__
#define __builtin_prefetch(...) (void)0
INLINE int __builtin_popcountll(uint64_t a) {
    a -= a >> 1 & 0x5555555555555555u;
    a = (a & 0x3333333333333333u) + (a >> 2 & 0x3333333333333333u);
    return (a + (a >> 4) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56;
}
INLINE int __builtin_ctzll(uint64_t a) { return __builtin_popcountll(~a & a - 1); }
INLINE int __builtin_add_overflow(int64_t a, int64_t b, int64_t *c) { *c = (uint64_t)a + b; return ((a ^ *c) & (b ^ *c)) < 0; }
INLINE int __builtin_sub_overflow(int64_t a, int64_t b, int64_t *c) { *c = (uint64_t)a - b; return ((a ^ b) & (a ^ *c)) < 0; }
INLINE int __builtin_mul_overflow(int64_t a, int64_t b, int64_t *c) {
    *c = (uint64_t)a * b;
    return a == -1 ? b == INT64_MIN : a && *c / a != b;
}
#endif

/* Python's integers never wrap. If one of ours would, the whole run is void. */
extern SHARED int wrapped;
#define CHECKED(how, a, b) ({ int64_t c_; if (__builtin_##how##_overflow(a, b, &c_)) wrapped = 1; c_; })
#define num_add(a, b) CHECKED(add, a, b)
#define num_sub(a, b) CHECKED(sub, a, b)
#define num_mul(a, b) CHECKED(mul, a, b)
INLINE int64_t num_div(int64_t a, int64_t b) { return a / b - (a % b < 0); }
INLINE int64_t num_mod(int64_t a, int64_t b) { return a % b + (a % b < 0 ? b : 0); }

/* For a given `value` this is one-to-one in `hash`, and the reverse, so one changed value never collides. */
INLINE uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

/* The fingerprint of what the current observation has shown. */
extern SHARED uint64_t shown;

/* A set of up to 64 members is a plain integer. Macros build much faster than inlined functions. */
typedef uint64_t set1;
#define set1_union(a, b) ((a) | (b))
#define set1_meet(a, b) ((a) & (b))
#define set1_without(a, b) ((a) & ~(set1)(b))
#define set1_any(a) ((a) != 0)
#define set1_eq(a, b) ((a) == (b))
#define set1_has(a, m) ((uint64_t)(m) < 64 && (set1)(a) >> (m) & 1)
#define set1_single(m) ((uint64_t)(m) < 64 ? (set1)1 << (m) : 0)
#define set1_size(a) ((int64_t)__builtin_popcountll(a))
#define set1_rest(a) ((a) & ((a) - 1))
#define set1_get(words) (*(words))
#define set1_put(words, a) (*(words) = (a))
#define set1_mix mix
#define set1_next_subset(a, all) (((a) - (all)) & (all))
INLINE int64_t set1_first(set1 a) { return a ? __builtin_ctzll(a) : 0; }

#define EACH_WORD(n) for (int i = 0; i < n; i++)
#define DEFINE_SET(n) \
    typedef struct { uint64_t w[n]; } set##n; \
    INLINE set##n set##n##_union(set##n a, set##n b) { EACH_WORD(n) a.w[i] |= b.w[i]; return a; } \
    INLINE set##n set##n##_meet(set##n a, set##n b) { EACH_WORD(n) a.w[i] &= b.w[i]; return a; } \
    INLINE set##n set##n##_without(set##n a, set##n b) { EACH_WORD(n) a.w[i] &= ~b.w[i]; return a; } \
    INLINE int set##n##_any(set##n a) { uint64_t any = 0; EACH_WORD(n) any |= a.w[i]; return any != 0; } \
    INLINE int set##n##_eq(set##n a, set##n b) { EACH_WORD(n) a.w[i] ^= b.w[i]; return !set##n##_any(a); } \
    INLINE int set##n##_has(set##n a, int64_t m) { return m >= 0 && a.w[m >> 6] >> (m & 63) & 1; } \
    INLINE set##n set##n##_single(int64_t m) { \
        set##n a = {{0}}; \
        if (m >= 0) a.w[m >> 6] = (uint64_t)1 << (m & 63); \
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

#ifdef __SIZEOF_INT128__
typedef unsigned __int128 set2 __attribute__((aligned(8)));
#define SET2(low, high) ((set2)(high) << 64 | (low))
#define set2_union set1_union
#define set2_meet set1_meet
#define set2_without(a, b) ((a) & ~(set2)(b))
#define set2_any set1_any
#define set2_eq set1_eq
#define set2_has(a, m) ((uint64_t)(m) < 128 && (uint64_t)((set2)(a) >> (m)) & 1)
#define set2_single(m) ((uint64_t)(m) < 128 ? (set2)1 << (m) : 0)
#define set2_rest set1_rest
#define set2_get(words) (*(const set2 *)(words))
#define set2_put(words, a) (*(set2 *)(words) = (a))
#define set2_next_subset set1_next_subset
INLINE int64_t set2_size(set2 a) { return __builtin_popcountll(a) + __builtin_popcountll(a >> 64); }
INLINE int64_t set2_first(set2 a) { return (uint64_t)a ? __builtin_ctzll(a) : a ? 64 + __builtin_ctzll(a >> 64) : 0; }
INLINE uint64_t set2_mix(uint64_t hash, set2 a) { return mix(mix(hash, a), a >> 64); }
#else
DEFINE_SET(2)
#define SET2(low, high) {{low, high}}
#endif
