/* The paired-state check. States fall into buckets by what an observer may know, and all in a bucket
   must behave alike. spec/pairing.py states the conditions; here each side is a 64-bit fingerprint. */
#if HAS_POLICY

typedef struct { uint64_t key, waiting, views, options; uint32_t first, size, attested; } Bucket;
typedef struct { uint64_t key, effect; uint32_t state; } Effect;
typedef struct { uint64_t key, attested; uint32_t state, next; Move move; } Attested;

static Table buckets, effects, attestations;
static Vector spectator_buckets;
static int observer_count;
static uint64_t observers[65], knowledge[65], options[65], chances_seen;

#define SHOWN(call, start) (shown = (start), (call) ? report(BOUNDS, id, 0, 0, 0) : (void)0, shown)

/* A fingerprint of the game's public fields. Most are the same from one call to the next, so it is a sum
   over stretches of the state, and only those that changed are hashed again. */
static uint64_t public_fields(const uint8_t *bytes) {
    enum { WORDS = (offsetof(State, depth) + 7) / 8, LONG = 16 };
    static uint64_t last[WORDS + 1], parts[WORDS / LONG + 1], sum, is_primed;
    for (int from = GAME_AT / 8, n = 0; from < WORDS; from += LONG, n++) {
        int until = from + LONG < WORDS ? from + LONG : WORDS;
        if (is_primed && !memcmp(last + from, bytes + 8 * from, 8 * (until - from))) continue;
        uint64_t hash = n + 1;
        for (int at = from; at < until; at++) hash = mix(hash, (last[at] = WORD(bytes, 8 * at)) & public_mask[at]);
        hash = mix(hash, 0), sum += hash - parts[n], parts[n] = hash;
    }
    return is_primed = 1, sum;
}

static uint64_t move_hash(const Move *move) { return hash_of(move, sizeof(Move)); }

static void pairs_begin(uint32_t id, uint64_t seated) {
    observer_count = 1;
    for (; seated; seated &= seated - 1) observers[observer_count++] = seated & -seated;
    uint64_t public = SHOWN(model_public_rest(&here.state, 0), public_fields(here.bytes));
    for (int o = 0; o < observer_count; o++) {
        knowledge[o] = SHOWN(model_private(&here.state, observers[o]), mix(public, observers[o]));
        options[o] = 0;
    }
    chances_seen = UINT64_MAX;
}

/* Condition 3, for the moves that attest nothing to an observer. The others wait for pairs_review. */
static void pairs_answer(const Move *move, int refusal) {
    uint64_t actor = is_by_table[move->step] ? 0 : (uint64_t)1 << move->by, hash = move_hash(move);
    int is_open = !refusal && !attests[move->step];
    if (is_chance[move->step]) {
        if (refusal || chances_seen == (uint64_t)move->step) return;
        chances_seen = move->step, hash = mix(7, move->step);
    }
    for (int o = 0; o < observer_count; o++)
        if (is_open || observers[o] & actor) options[o] += mix(mix(hash, refusal), 0);
}

/* Conditions 2 and 4, for the step that has just turned `here` into `work`. */
static void pairs_step(uint32_t id, const Move *move) {
    uint64_t actor = is_by_table[move->step] ? 0 : (uint64_t)1 << move->by;
    uint64_t public = SHOWN(model_public_rest(&work.state, 0), public_fields(work.bytes));
    for (int o = 0; o < observer_count; o++) {
        set1 observer = observers[o];
        uint64_t effect = SHOWN(model_private(&work.state, observer), mix(public, observers[o]));
        for (const Event *e = events; e < events + event_count; e++)
            if (e->is_public || e->to & observers[o]) effect = mix(mix(effect, e->kind + 1), hash_of(e->words, sizeof e->words));
        if (is_private[move->step] && !(observers[o] & actor)) {
            if (effect != knowledge[o]) report(UNSEEN, id, id, observers[o], 0);
            continue;
        }
        uint64_t start = mix(mix(mix(knowledge[o], 3), move->step), move->by);
        Effect seen = {SHOWN(model_appearance(&here.state, move, observer), start), effect, id};
        uint32_t number = intern(&effects, &seen, mix(seen.key, 0), 8, sizeof seen);
        Effect *first = &AT(effects.records, Effect, number);
        if (first->effect != effect) report(RELEASES, first->state, id, observers[o], 0);
    }
}

static int games_differ(uint32_t id, uint32_t other) {
    State mine = here.state;
    visit(other);
    int result = memcmp((char *)&mine + GAME_AT, here.bytes + GAME_AT, STATE_BYTES - GAME_AT) != 0;
    visit(id);
    return result;
}

/* Condition 1, and the spectator's bucket. */
static uint32_t pairs_end(uint32_t id, uint64_t waiting) {
    uint32_t number = 0;
    for (int o = observer_count - 1; o >= 0; o--) {
        uint64_t views = SHOWN(model_views(&here.state, observers[o]), 1);
        Bucket mine = {knowledge[o], waiting, views, options[o], id, 0, 0};
        number = intern(&buckets, &mine, mix(mine.key, 0), 8, sizeof mine);
        Bucket *bucket = &AT(buckets.records, Bucket, number);
        if (!bucket->size++) continue;
        if (!counts.paired) counts.paired = games_differ(id, bucket->first);
        if (bucket->waiting != waiting) report(TIMING, bucket->first, id, observers[o], 0);
        if (bucket->views != views) report(VIEWS, bucket->first, id, observers[o], 0);
        if (bucket->options != options[o]) report(OPTIONS, bucket->first, id, observers[o], 0);
    }
    while (spectator_buckets.count <= id) PUSH(spectator_buckets, uint32_t) = UINT32_MAX;
    return AT(spectator_buckets, uint32_t, id) = number;
}

static void pairs_attest(uint32_t id, uint32_t bucket, const Move *move) {
    uint64_t attested = SHOWN(model_attested(&here.state, move), 1), known = attestations.records.count;
    uint32_t *head = &AT(buckets.records, Bucket, bucket).attested;
    Attested item = {mix(mix(mix(5, bucket), move_hash(move)), attested), attested, id, *head, *move};
    if (intern(&attestations, &item, mix(item.key, 0), 8, sizeof item) == known) *head = known + 1;
}

/* The rest of condition 3: a move that a paired state accepts is accepted here too, unless what it
   attests differs. The spectator's buckets are the largest, so they cover every other observer. */
static void pairs_review(uint32_t id) {
    if (id >= spectator_buckets.count || AT(spectator_buckets, uint32_t, id) == UINT32_MAX) return;
    Bucket *bucket = &AT(buckets.records, Bucket, AT(spectator_buckets, uint32_t, id));
    if (bucket->size < 2 || !bucket->attested) return;
    visit(id);
    for (uint32_t next = bucket->attested; next;) {
        Attested *item = &AT(attestations.records, Attested, next - 1);
        next = item->next;
        if (SHOWN(model_attested(&here.state, &item->move), 1) != item->attested) continue;
        event_count = 0;
        int stop = model_gate(&work.state, &item->move);
        if (!stop) stop = model_step(&work.state, &item->move);
        if (IS_REFUSAL(stop)) report(OPTIONS, item->state, id, 0, 0);
        else work.state = here.state;
    }
}

static void pairs_drop(void) {
    drop_table(&buckets), drop_table(&effects), drop_table(&attestations), drop_vector(&spectator_buckets);
}

#else
#define pairs_begin(id, seated) (void)0
#define pairs_answer(move, refusal) (void)0
#define pairs_step(id, move) (void)0
#define pairs_end(id, waiting) 0
#define pairs_attest(id, bucket, move) (void)0
#define pairs_review(id) (void)0
#define pairs_drop() (void)0
static const uint8_t attests[STEPS + 1];
#endif
