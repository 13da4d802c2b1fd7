/* Breadth-first search over every state of a scenario. It follows a generated model, store.h,
   scenario.h, findings.h, pairs.h and cycles.h in one translation unit. explore_python.py is the reference. */

typedef struct { Root root; uint64_t hash; uint32_t edge_flags; } Successor;

static Vector moves, successors, parents, attesting;
static Limits unlimited[STEPS + 1];
static int checks_pairs, keeps_graph;
static int invariants[CLAIMS + 1], invariant_count, monitors[CLAIMS + 1], monitor_count;

Move *next_move(void) { return extend(&moves, sizeof(Move)); }

static int breaks(const int *claims, int count, uint32_t id, State *after, const Move *move) {
    int broken = 0;
    for (int i = 0; i < count; i++)
        if ((!move || judges(claims[i], move->step)) && model_claim(claims[i], &here.state, after))
            report(claims[i], id, 0, 0, move), broken = 1;
    return broken;
}

/* Seats in `stuck` have no move in scope. Do they have none at all? The table counts as seat 0. */
static int is_deadlock(uint64_t seated, uint64_t waiting, uint64_t stuck) {
    moves.count = 0;
    if (model_moves(&here.state, seated, waiting, unlimited)) return 1;
    for (Move *move = moves.items, *end = move + moves.count; stuck && move < end; move++) {
        if (is_anytime[move->step] || !(stuck >> move->by & 1)) continue;
        event_count = 0;
        if (IS_REFUSAL(model_step(&work.state, move))) continue;
        stuck &= ~((uint64_t)1 << move->by);
        work.state = here.state;
    }
    return stuck != 0;
}

/* Returns whether the state is an exit. */
INLINE int expand(uint32_t id) {
    set1 seated, waiting;
    int64_t is_over;
    visit(id);
    moves.count = successors.count = attesting.count = 0;
    if (breaks(invariants, invariant_count, id, &here.state, 0)) return counts.pruned = 1;
    if (model_seated(&here.state, &seated) || model_waiting(&here.state, &waiting) ||
        model_is_over(&here.state, &is_over) || model_moves(&here.state, seated, waiting, limits)) {
        report(BOUNDS, id, 0, 0, 0);
        return counts.pruned = 1;
    }
    int is_exit = is_over;
    uint64_t stuck = waiting ? waiting : !is_over;
    if (checks_pairs) pairs_begin(id, seated);

    for (Move *move = moves.items, *end = move + moves.count; move < end; move++) {
        event_count = 0;
        int stop = model_step(&work.state, move);
        if (checks_pairs) pairs_answer(move, IS_REFUSAL(stop) ? stop : 0);
        if (IS_REFUSAL(stop)) continue;
        counts.transitions++, fired[move->step] = 1;
        if (!is_anytime[move->step]) stuck &= ~((uint64_t)1 << move->by);
        if (checks_pairs && attests[move->step]) PUSH(attesting, Move) = *move;
        if (checks_pairs && !stop) pairs_step(id, move);
        if (stop) report(BOUNDS, id, 0, 0, move);
        if (stop || (monitor_count && breaks(monitors, monitor_count, id, &work.state, move))) {
            is_exit = counts.pruned = 1;
            work.state = here.state;
            continue;
        }
        if (goals_left) note_goals(move, &here.state, &work.state);
        Successor next = {.edge_flags = is_anytime[move->step] ? ANYTIME_EDGE : 0};
        if (!seal(&next.root)) {
            if (enabled[CHAINS] && !next.edge_flags) PUSH(edges, uint32_t) = id;
            continue;
        }
        /* Successors are looked up together afterwards, by when their slots are in the cache. */
        foresee(&states, next.hash = hash_of(&next.root, ROOT_BYTES));
        PUSH(successors, Successor) = next;
    }

    for (Successor *next = successors.items, *end = next + successors.count; next < end; next++) {
        if (parents.count == parents.room) grow(&parents, sizeof(uint32_t));
        uint32_t to = intern(&states, &next->root, next->hash, ROOT_BYTES, ROOT_BYTES);
        if (to == parents.count) PUSH(parents, uint32_t) = id;
        if (keeps_graph) PUSH(edges, uint32_t) = to | next->edge_flags;
    }
    if (checks_pairs) {
        uint32_t bucket = pairs_end(id, waiting);
        for (uint64_t i = 0; i < attesting.count; i++) pairs_attest(id, bucket, &AT(attesting, Move, i));
    }
    if (stuck && is_deadlock(seated, waiting, stuck)) report(DEADLOCK, id, 0, 0, 0), is_exit = 1;
    return is_exit;
}

/* Each entry point starts with this. Running out of memory leaves all that is stored intact. */
#define GUARDED \
    if (setjmp(bail_out)) return work = here, counts.states = parents.count, OUT_OF_MEMORY

void explore_end(void) {
    Vector *vectors[] = {&moves, &successors, &parents, &attesting, &edges, &edge_ends, &exits};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) drop_vector(vectors[i]);
    drop_table(&blocks), drop_table(&states), drop_scratch(), pairs_drop();
}

/* `enabled` and `limits` are set first. */
int explore_begin(uint64_t memory, Goal *wanted, int count) {
    memset(findings, 0, sizeof findings), memset(fired, 0, sizeof fired), counts = (Counts){0};
    memset(&here, 0, sizeof here), work = here, memset(consulted, 0, sizeof consulted);
    memory_used = wrapped = invariant_count = monitor_count = 0, memory_cap = memory;
    goals = wanted, goal_count = goals_left = count;
    checks_pairs = HAS_POLICY && (enabled[TIMING] | enabled[VIEWS] | enabled[OPTIONS] | enabled[RELEASES] | enabled[UNSEEN]);
    keeps_graph = enabled[LIVELOCK] || enabled[CHAINS];
    for (int claim = 0; claim < CLAIMS; claim++)
        if (enabled[claim]) *(is_monitor[claim] ? monitors + monitor_count++ : invariants + invariant_count++) = claim;
    for (int step = 0; step < STEPS; step++) {
        unlimited[step].seats = is_anytime[step] ? 0 : UINT64_MAX;
        for (int at = 0; at < ARGUMENT_WORDS; at++) unlimited[step].most[at] = INT64_MAX;
    }
    GUARDED;
    uint8_t zeros[BLOCK] = {0};
    intern(&blocks, zeros, hash_of(zeros, BLOCK), BLOCK, BLOCK);
    return RUNNING;
}

/* A starting state is its own parent. */
int explore_add(const State *state, uint32_t *id) {
    GUARDED;
    Root root;
    memcpy(&work.state, state, STATE_BYTES);
    seal(&root);
    *id = intern(&states, &root, hash_of(&root, ROOT_BYTES), ROOT_BYTES, ROOT_BYTES);
    if (*id == parents.count) PUSH(parents, uint32_t) = *id;
    counts.states = parents.count;
    return RUNNING;
}

static __attribute__((noinline)) int run(uint64_t until, int stops_at_finding) {
    for (uint64_t known = counts.findings; counts.expanded < parents.count && counts.expanded < until;) {
        int is_exit = expand(counts.expanded);
        if (keeps_graph) PUSH(edge_ends, uint64_t) = edges.count, PUSH(exits, uint8_t) = is_exit;
        counts.expanded++;
        if (stops_at_finding && counts.findings > known) break;
    }
    counts.states = parents.count;
    return wrapped ? WRAPPED : counts.expanded < parents.count ? RUNNING : DONE;
}

/* The caller comes back in slices, so that it can watch the clock and the keyboard. */
int explore_run(uint64_t until, int stops_at_finding) {
    GUARDED;
    return run(until, stops_at_finding);
}

int explore_review(uint64_t from, uint64_t until) {
    for (uint64_t id = from; checks_pairs && id < until; id++) pairs_review(id);
    return wrapped ? WRAPPED : DONE;
}

int explore_cycles(void) {
    GUARDED;
    pairs_drop();
    if (enabled[CHAINS]) find_cycle(parents.count), drop_scratch();
    if (enabled[LIVELOCK]) find_trap(parents.count), drop_scratch();
    return DONE;
}

uint64_t explore_consulted(int ruling) { return consulted[ruling]; }

/* The state before `id` on a shortest path, and the move between them. */
int explore_parent(uint32_t id, uint32_t *parent, Move *found) {
    memory_cap = UINT64_MAX;
    GUARDED;
    set1 seated, waiting;
    if ((*parent = AT(parents, uint32_t, id)) == id) return DONE;
    visit(*parent);
    moves.count = 0;
    model_seated(&here.state, &seated), model_waiting(&here.state, &waiting);
    model_moves(&here.state, seated, waiting, limits);
    for (Move *move = moves.items, *end = move + moves.count; move < end; move++) {
        Root root;
        event_count = 0;
        int stop = model_step(&work.state, move);
        for (int i = 0; !stop && i < monitor_count; i++) stop = model_claim(monitors[i], &here.state, &work.state);
        if (stop) work.state = here.state;
        else if (seal(&root), !memcmp(&root, &AT(states.records, Root, id), ROOT_BYTES)) return *found = *move, RUNNING;
    }
    return -1;
}
