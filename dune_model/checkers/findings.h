/* What the explorer is asked, and what each thread answers. explore_native.py declares the same structures. */

/* Properties are numbered by the model's claims first, and then in this order. */
enum { BOUNDS = CLAIMS, DEADLOCK, LIVELOCK, CHAINS, TIMING, VIEWS, OPTIONS, RELEASES, UNSEEN, PROPERTIES };

typedef struct { uint32_t found, state, other, has_move; uint64_t observer; Move move; } Finding;
typedef struct { uint64_t states, expanded, transitions, findings, pruned, paired; } Counts;

Finding findings[PROPERTIES];
Counts counts;
uint8_t enabled[PROPERTIES];

static void report(int property, uint32_t state, uint32_t other, uint64_t observer, const Move *move) {
    if (!enabled[property] || findings[property].found) return;
    findings[property] = (Finding){1, state, other, move != 0, observer, move ? *move : (Move){0}};
    counts.findings++;
}
