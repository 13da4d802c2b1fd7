/* A second world, played beside the first for as long as one observer may not tell them apart. Both are
   reached by legal moves, so a difference is a real leak. spec/pairing.py states the conditions. */

enum { STAYS = -1, FOLLOW_TRIES = 6 };
enum { FOLLOWED, PARTED, LEAKED };
/* One transition of both worlds. With `forks`, the twin was a copy of the first world just before it. */
typedef struct { Move move, twins; int32_t forks, unused; } Stride;

static World twin;
uint64_t observer;
static int has_twin, policy_failed;
/* The move in each world that showed a leak, for the conditions that need one. */
Move telling[2];

#if HAS_POLICY
#define SEEN(call) (shown = 1, (call) ? policy_failed = 1 : 0, shown)

static uint64_t secrets_known(State *s) { return SEEN(model_public_rest(s, 0) || model_private(s, observer)); }
static uint64_t view_of(State *s) { return SEEN(model_views(s, observer)); }
static uint64_t attested_by(State *s, const Move *move) { return SEEN(model_attested(s, move)); }
static uint64_t looks_of(State *s, const Move *move) { return SEEN(model_appearance(s, move, observer)); }

static int are_paired(State *one, State *other) {
    const uint64_t *a = (const uint64_t *)one, *b = (const uint64_t *)other;
    uint64_t apart = 0;
    for (size_t at = GAME_AT / 8; at < (offsetof(State, depth) + 7) / 8; at++) apart |= (a[at] ^ b[at]) & public_mask[at];
    return !apart && secrets_known(one) == secrets_known(other);
}

static uint64_t log_seen(void) {
    uint64_t hash = 0;
    for (const Event *e = events; e < events + event_count; e++) {
        if (!e->is_public && !(e->to & observer)) continue;
        hash = mix(hash + 1, e->kind);
        for (int at = 0; at < EVENT_WORDS; at++) hash = mix(hash, e->words[at]);
    }
    return hash;
}

/* Where the policy itself fails, nothing is known about a leak. */
static int leaks(int property, const Move *first, const Move *second) {
    if (!game->enabled[property] || policy_failed) return 0;
    telling[0] = first ? *first : (Move){STAYS}, telling[1] = second ? *second : (Move){STAYS};
    return game->broken[property] = 1;
}

INLINE int is_own(const Move *move) { return !is_by_table[move->step] && observer >> move->by & 1; }

/* A move's refusal, or 0. The world is left as it was. */
static int answer(World *its, const Move *move) {
    event_count = 0;
    int stop = model_gate(&its->next, move);
    if (!stop) stop = model_step(&its->next, move);
    if (!IS_REFUSAL(stop)) its->next = its->now;
    return IS_REFUSAL(stop) ? stop : 0;
}

/* Condition 3, for a move that is on offer in `world`, where it gets this refusal. */
static int is_answered_unlike(const Move *move, int refusal) {
    World *other = world == &twin ? &first_world : &twin;
    if (is_own(move)) return refusal != answer(other, move);
    if (refusal) return 0;
    if (is_chance[move->step]) {
        World *mine = world;
        Move any;
        world = other;
        int has_none = first_move(&any, &(Turn){move->step, 0}, 1, 1) == NO_MOVE;
        after = before, world = mine;
        return has_none;
    }
    return answer(other, move) && attested_by(&before, move) == attested_by(&other->now, move);
}

/* Condition 1, and condition 3 for a random move of each turn. Any-time turns are many, so few of them are tried. */
static int tells_apart(uint64_t seated, uint64_t waiting) {
    uint64_t its;
    if (model_waiting(&twin.now, &its)) return has_twin = 0;
    if (its != waiting) return has_twin = leaks(TIMING, 0, 0);
    if (view_of(&before) != view_of(&twin.now) && leaks(VIEWS, 0, 0)) return 1;
    Turn turns[MOST_OFFERED * SEATS];
    int count = list_turns(turns, seated, waiting, UINT64_MAX, 1), is_found = 0;
    for (const Turn *turn = turns; turn < turns + count && !is_found; turn++) {
        if (is_anytime[turn->step] && below(count) > 3) continue;
        Move move;
        world = below(2) ? &twin : &first_world;
        is_found = !draw_arguments(&move, *turn) && is_answered_unlike(&move, answer(world, &move)) &&
                   leaks(OPTIONS, &move, &move);
    }
    world = &first_world;
    return is_found;
}

/* Conditions 2 to 4 for the move that the first world has just made. The twin makes one that looks the same:
   with `varies` any other, and otherwise the very same if it can. */
static int follow_in_twin(Stride *stride, int varies) {
    const Move *move = &stride->move;
    Move *its = &stride->twins;
    uint64_t log = log_seen();
    if (is_private[move->step] && !is_own(move)) {
        if (!log && are_paired(&before, &after)) return FOLLOWED;
        return leaks(UNSEEN, move, 0) ? LEAKED : PARTED;
    }
    uint64_t looks = looks_of(&before, move);
    int count = signatures[move->step].count ? FOLLOW_TRIES : 1, same_at = varies ? count - 1 : 0, is_alike = 0;
    world = &twin;
    for (int n = 0; n < count && !is_alike; n++) {
        *its = *move;
        int stop = n == same_at ? model_gate(&after, its) : draw_arguments(its, (Turn){move->step, move->by});
        if (stop || (stop = attempt(its)) == NO_MOVE) continue;
        if (!(is_alike = !stop && looks_of(&before, its) == looks)) after = before;
    }
    world = &first_world;
    if (!is_alike) return its->step = STAYS, is_answered_unlike(move, 0) && leaks(OPTIONS, move, move) ? LEAKED : PARTED;
    if (log_seen() == log && are_paired(&after, &twin.next)) return twin.now = twin.next, FOLLOWED;
    int is_leak = leaks(RELEASES, move, its);
    return twin.next = twin.now, its->step = STAYS, is_leak ? LEAKED : PARTED;
}

/* The same, keeping the first world's events for its monitors. */
static int shadow(Stride *stride, int varies) {
    static Event kept[MOST_EVENTS];
    int count = event_count;
    memcpy(kept, events, count * sizeof(Event));
    int outcome = follow_in_twin(stride, varies);
    memcpy(events, kept, (event_count = count) * sizeof(Event));
    return outcome;
}

#else
static const uint8_t is_private[STEPS + 1];
#define are_paired(one, other) 0
#define tells_apart(seated, waiting) 0
#define shadow(stride, varies) PARTED
#endif

static int twin_differs(void) { return memcmp((char *)&before + GAME_AT, (char *)&twin.now + GAME_AT, STATE_BYTES - GAME_AT); }
