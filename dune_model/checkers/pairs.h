/* The paired-state check. States fall into buckets by what an observer may know, and all in a bucket
   must behave alike. spec/pairing.py states the conditions; here each side is a 64-bit fingerprint. */

/* `spectators` has, for each state, the number of its spectator's bucket plus one. */
static Table *buckets, *effects, *attestations;
static Shelf *spectators;
static Vector seen_effects;
static uint64_t public_here;

static void pairs_drop(void) { drop_table(buckets), drop_table(effects), drop_table(attestations), drop_shelf(spectators); }

#if HAS_POLICY

/* Whichever state comes first stands for its bucket. If any two differ, one of them differs from that one. */
typedef struct { uint64_t key, waiting, views, options; uint32_t first, is_shared, attested; } Bucket;
typedef struct { uint64_t key, effect; uint32_t state, observer; } Effect;
typedef struct { uint64_t key, attested; uint32_t state, next; Move move; } Attested;

static int observer_count;
static uint64_t observers[65], knowledge[65], options[65], chances_seen;

#define SHOWN(call, start) (shown = (start), (call) ? report(BOUNDS, id, 0, 0, 0) : (void)0, shown)

/* The fingerprint of the game's public fields is a sum over their words, so it follows from the changes alone. */
INLINE uint64_t public_share(int word, uint64_t value) {
    return mix(mix(mix(mix(mix(word + 1, 0), value & public_mask[word]), 0), 0), 0);
}

static uint64_t public_work(void) {
    uint64_t sum = public_here;
    EACH_CHANGED_WORD(word) sum += public_share(word, work.words[word]) - public_share(word, here.words[word]);
    return sum;
}

INLINE void pairs_follow(void) { public_here = public_work(); }

static uint64_t move_hash(const Move *move) { return hash_of(move, sizeof(Move)); }

static void pairs_begin(uint32_t id, uint64_t seated) {
    observer_count = 1;
    for (; seated; seated &= seated - 1) observers[observer_count++] = seated & -seated;
    uint64_t public = SHOWN(model_public_rest(&here.state, 0), public_here);
    for (int o = 0; o < observer_count; o++) {
        knowledge[o] = SHOWN(model_private(&here.state, observers[o]), mix(public, observers[o]));
        options[o] = 0;
        foresee(buckets, hash_of(knowledge + o, 8));
    }
    chances_seen = UINT64_MAX, seen_effects.count = 0;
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

/* Conditions 2 and 4, for the step that has just turned `here` into `work`, after `compare`. */
static void pairs_step(uint32_t id, const Move *move) {
    uint64_t actor = is_by_table[move->step] ? 0 : (uint64_t)1 << move->by;
    uint64_t public = SHOWN(model_public_rest(&work.state, 0), public_work());
    uint64_t event_hashes[MOST_EVENTS];
    for (int e = 0; e < event_count; e++) event_hashes[e] = hash_of(events[e].words, sizeof events[e].words);
    for (int o = 0; o < observer_count; o++) {
        set1 observer = observers[o];
        uint64_t effect = SHOWN(model_private(&work.state, observer), mix(public, observers[o]));
        for (const Event *e = events; e < events + event_count; e++)
            if (e->is_public || e->to & observers[o]) effect = mix(mix(effect, e->kind + 1), event_hashes[e - events]);
        if (is_private[move->step] && !(observers[o] & actor)) {
            if (effect != knowledge[o]) report(UNSEEN, id, id, observers[o], 0);
            continue;
        }
        uint64_t start = mix(mix(mix(knowledge[o], 3), move->step), move->by);
        Effect seen = {SHOWN(model_appearance(&here.state, move, observer), start), effect, id, o};
        foresee(effects, hash_of(&seen, 8));
        PUSH(seen_effects, Effect) = seen;
    }
}

static int games_differ(uint32_t id, uint32_t other) {
    State mine = here.state;
    visit(other);
    int result = memcmp((char *)&mine + GAME_AT, here.bytes + GAME_AT, STATE_BYTES - GAME_AT) != 0;
    visit(id);
    return result;
}

/* Condition 1, the look-ups for condition 2, and the spectator's bucket. */
static uint32_t pairs_end(uint32_t id, uint64_t waiting) {
    Entry entry = {0};
    for (int o = observer_count - 1; o >= 0; o--) {
        uint64_t views = SHOWN(model_views(&here.state, observers[o]), 1);
        Bucket mine = {knowledge[o], waiting, views, options[o], id, 0, 0};
        if ((entry = intern(buckets, &mine, hash_of(&mine, 8), 8, sizeof mine)).is_new) continue;
        Bucket *bucket = &ON(&buckets->records, Bucket, entry.number);
        if (!ACQUIRE(&bucket->is_shared)) RELEASE(&bucket->is_shared, 1);
        if (!counts.paired) counts.paired = games_differ(id, bucket->first);
        if (bucket->waiting != waiting) report(TIMING, bucket->first, id, observers[o], 0);
        if (bucket->views != views) report(VIEWS, bucket->first, id, observers[o], 0);
        if (bucket->options != options[o]) report(OPTIONS, bucket->first, id, observers[o], 0);
    }
    for (Effect *seen = seen_effects.items, *end = seen + seen_effects.count; seen < end; seen++) {
        Effect *first = &ON(&effects->records, Effect, intern(effects, seen, hash_of(seen, 8), 8, sizeof *seen).number);
        if (first->effect != seen->effect) report(RELEASES, first->state, id, observers[seen->observer], 0);
    }
    ON(spectators, uint32_t, id) = entry.number + 1;
    return entry.number;
}

/* Each bucket has a list of the moves that its states accept. Nobody follows `next` before the review. */
static void pairs_attest(uint32_t id, uint32_t bucket, const Move *move) {
    uint64_t attested = SHOWN(model_attested(&here.state, move), 1);
    Attested item = {mix(mix(mix(5, bucket), move_hash(move)), attested), attested, id, 0, *move};
    Entry entry = intern(attestations, &item, hash_of(&item, 8), 8, sizeof item);
    uint32_t *head = &ON(&buckets->records, Bucket, bucket).attested;
    if (entry.is_new) ON(&attestations->records, Attested, entry.number).next = EXCHANGE(head, entry.number + 1);
}

/* The rest of condition 3: a move that a paired state accepts is accepted here too, unless what it
   attests differs. The spectator's buckets are the largest, so they cover every other observer. */
static void pairs_review(uint32_t id) {
    if (!ON(spectators, uint32_t, id)) return;
    Bucket *bucket = &ON(&buckets->records, Bucket, ON(spectators, uint32_t, id) - 1);
    if (!bucket->is_shared || !bucket->attested) return;
    visit(id);
    for (uint32_t next = bucket->attested; next;) {
        Attested *item = &ON(&attestations->records, Attested, next - 1);
        next = item->next;
        if (SHOWN(model_attested(&here.state, &item->move), 1) != item->attested) continue;
        event_count = 0;
        int stop = model_gate(&work.state, &item->move);
        if (!stop) stop = model_step(&work.state, &item->move);
        if (IS_REFUSAL(stop)) report(OPTIONS, item->state, id, 0, 0);
        else work.state = here.state;
    }
}

#else
#define pairs_follow() (void)0
#define pairs_begin(id, seated) (void)0
#define pairs_answer(move, refusal) (void)0
#define pairs_step(id, move) (void)0
#define pairs_end(id, waiting) 0
#define pairs_attest(id, bucket, move) (void)0
#define pairs_review(id) (void)0
static const uint8_t attests[STEPS + 1];
#endif
