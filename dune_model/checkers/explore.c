/* A search of every state of a scenario, breadth first on one thread. It follows a generated model and the headers
   that explore_native.py lists, in one translation unit. explore_python.py is the reference. */

typedef struct {
    Crew crew;
    Widening widening;
    Frontier frontier;
    GAP(gap);
    Table blocks, states, buckets, effects, attestations;
    Shelf parents, spectators, nodes, edges;
} Common;

typedef struct { Root root; uint64_t hash, edge; uint32_t parent, edge_flags, known; } Successor;
/* Successors are looked up this many at a time, by when their slots are in the cache. */
enum { BATCH = 96 };

/* Steps that commute reach one state soon after each other, so most look-ups can be spared. A pending
   state is stored, or is among `successors`. Its number is noted only for the graph. */
enum { EMPTY, PENDING, FIRST_NUMBER, RECENT = 4096 };
typedef struct { Root root; uint32_t number; } Recent;
static Recent recent[RECENT];

static Common *common;
static Shelf *parents;
static Range taken;
static Vector moves, successors, attesting;
static Limits unlimited[STEPS + 1];
static int checks_pairs, keeps_graph;

Move *next_move(void) { return extend(&moves, sizeof(Move)); }

INLINE void before_arrival(void) {
    unsettle_claims();
    if (checks_pairs) pairs_follow();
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

/* A starting state is its own parent. */
#define NO_PARENT UINT32_MAX

static void lease_states(void) {
    lock();
    pass_lease_on();
    lengthen(parents, LEASE, sizeof(uint32_t));
    if (checks_pairs) lengthen(spectators, LEASE, sizeof(uint32_t));
    if (keeps_graph) lengthen(nodes, LEASE, sizeof(Node));
    unlock_and_ready();
}

INLINE uint32_t store(const Root *root, uint64_t hash, uint32_t parent) {
    if (__builtin_expect(states->leases[rank].next == states->leases[rank].end, 0)) lease_states();
    Entry entry = intern(states, root, hash, ROOT_BYTES, ROOT_BYTES);
    if (entry.is_new) counts.states++, ON(parents, uint32_t, entry.number) = parent == NO_PARENT ? entry.number : parent;
    return entry.number;
}

static void store_successors(void) {
    Successor *first = successors.items, *end = first + successors.count;
    for (Successor *next = first; next < end; next++)
        if (next->known == PENDING) foresee_record(states, next->hash, ROOT_BYTES);
    for (Successor *next = first; next < end; next++) {
        uint32_t to = next->known == PENDING ? store(&next->root, next->hash, next->parent) : next->known - FIRST_NUMBER;
        if (!keeps_graph) continue;
        recent[next->hash % RECENT] = (Recent){next->root, FIRST_NUMBER + to};
        EDGE(next->edge) = to | next->edge_flags;
    }
    successors.count = 0;
}

/* Adds to `successors`, and returns whether the state is an exit. */
INLINE int expand(uint32_t id) {
    set1 seated, waiting;
    int64_t is_over;
    visit(id);
    moves.count = attesting.count = 0;
    if (breaks_invariants(id)) return counts.pruned = 1;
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
        if (!stop) compare();
        if (checks_pairs && !stop) pairs_step(id, move);
        if (stop) report(BOUNDS, id, 0, 0, move);
        if (stop || (has_monitors && breaks_monitors(id, move))) {
            is_exit = counts.pruned = 1;
            work.state = here.state;
            continue;
        }
        if (goals_left) note_goals(move, &here.state, &work.state);
        Root root;
        /* A step that changes nothing matters only as an endless chain. */
        if (!seal(&root) && (!enabled[CHAINS] || is_anytime[move->step])) continue;
        uint64_t hash = hash_of(&root, ROOT_BYTES);
        Recent *last = recent + hash % RECENT;
        if (last->number == EMPTY || differ(&last->root, &root, ROOT_BYTES)) *last = (Recent){root, PENDING}, foresee(states, hash);
        else if (!keeps_graph) continue;
        PUSH(successors, Successor) = (Successor){root, hash, 0, id, is_anytime[move->step] ? ANYTIME_EDGE : 0, last->number};
    }

    if (checks_pairs) {
        uint32_t bucket = pairs_end(id, waiting);
        for (uint64_t i = 0; i < attesting.count; i++) pairs_attest(id, bucket, &AT(attesting, Move, i));
    }
    if (stuck && is_deadlock(seated, waiting, stuck)) report(DEADLOCK, id, 0, 0, 0), is_exit = 1;
    return is_exit;
}

/* Each entry point that can be given up starts with this, and then returns the reason. */
#define GUARDED \
    if (setjmp(bail_out)) return work = here, halt(CALLED_OFF)

/* Enter a search as its next thread. The others are at rest, and `enabled` and `limits` have been set. */
void explore_join(Common *search, Goal *wanted, int count) {
    common = search, crew = &search->crew, widening = &search->widening, frontier = &search->frontier;
    blocks = &search->blocks, states = &search->states, parents = &search->parents;
    buckets = &search->buckets, effects = &search->effects, attestations = &search->attestations;
    spectators = &search->spectators, nodes = &search->nodes, edges = &search->edges;
    rank = crew->size++;
    memset(findings, 0, sizeof findings), memset(fired, 0, sizeof fired), counts = (Counts){0};
    memset(&here, 0, sizeof here), work = here, memset(&here_root, 0, sizeof here_root);
    memset(consulted, 0, sizeof consulted), memset(recent, 0, sizeof recent);
    taken = (Range){0}, to_ready = 0;
    wrapped = unclaimed = edges_left = public_here = 0;
    goals = wanted, goal_count = goals_left = count;
    checks_pairs = HAS_POLICY && (enabled[TIMING] | enabled[VIEWS] | enabled[OPTIONS] | enabled[RELEASES] | enabled[UNSEEN]);
    keeps_graph = enabled[LIVELOCK] || enabled[CHAINS];
    choose_claims();
    for (int step = 0; step < STEPS; step++) {
        unlimited[step].seats = is_anytime[step] ? 0 : UINT64_MAX;
        for (int at = 0; at < ARGUMENT_WORDS; at++) unlimited[step].most[at] = INT64_MAX;
    }
}

/* A search with no thread in it yet, or null if there is no memory even for that. */
Common *explore_open(uint64_t memory) {
    Common *search = map_zeros(sizeof(Common), sizeof(Common));
    if (!search) return 0;
    pthread_mutex_init(&search->crew.lock, 0), pthread_cond_init(&search->crew.news, 0);
    search->crew.memory_cap = memory;
    return search;
}

/* Each thread leaves once all are at rest, and the first leaves last. */
void explore_leave(void) {
    drop_vector(&moves), drop_vector(&successors), drop_vector(&attesting), drop_vector(&seen_effects);
    drop_vector(&frontier->queues[rank].ranges);
    if (rank) return;
    drop_table(blocks), drop_table(states), drop_shelf(parents);
    drop_shelf(nodes), drop_shelf(edges), drop_scratch(), pairs_drop();
    pthread_mutex_destroy(&crew->lock), pthread_cond_destroy(&crew->news);
    munmap(common, sizeof(Common));
}

int explore_add(const State *state, uint32_t *id) {
    GUARDED;
    Root root;
    uint8_t zeros[BLOCK] = {0};
    if (LEVELS) intern(blocks, zeros, hash_of(zeros, BLOCK), BLOCK, BLOCK);
    memcpy(&work.state, state, STATE_BYTES);
    compare(), seal(&root);
    *id = store(&root, hash_of(&root, ROOT_BYTES), NO_PARENT);
    return RUNNING;
}

/* This is called from outside the crew while a thread runs this very copy, so it leaves `holds_lock` alone. */
void explore_call_off(Common *search) {
    pthread_mutex_lock(&search->crew.lock);
    if (!search->crew.halted) search->crew.halted = CALLED_OFF;
    pthread_cond_broadcast(&search->crew.news);
    pthread_mutex_unlock(&search->crew.lock);
}

/* Which finding several threads come to first is chance, so any finding ends their search. */
static void take_stock(void) {
    if (wrapped) give_up(WRAPPED);
    if (counts.findings && crew->size > 1) give_up(CALLED_OFF);
}

static __attribute__((noinline)) int run(uint64_t until, int stops_at_finding) {
    uint64_t most_findings = stops_at_finding ? counts.findings : UINT64_MAX;
    while (taken.next < taken.end || take_states(&taken)) {
        if (counts.expanded >= until || counts.findings > most_findings) return RUNNING;
        do {
            uint64_t first = successors.count;
            if (taken.next + 2 < taken.end) foresee_visit(taken.next + 2);
            int is_exit = expand(taken.next);
            if (keeps_graph) {
                uint64_t edge = add_node(taken.next, successors.count - first, is_exit);
                while (first < successors.count) AT(successors, Successor, first++).edge = edge++;
            }
            if (successors.count >= BATCH) store_successors();
            taken.next++, counts.expanded++;
        } while (taken.next < taken.end && counts.expanded < until && counts.findings <= most_findings);
        store_successors();
        take_stock();
    }
    return DONE;
}

/* Until this thread has expanded so many states in all. The caller comes back, having watched the clock. */
int explore_run(uint64_t until, int stops_at_finding) {
    GUARDED;
    return run(until, stops_at_finding);
}

int explore_review(void) {
    GUARDED;
    for (Range range; checks_pairs && take_again(&range);) {
        for (uint32_t id = range.next; id < range.end; id++) pairs_review(id);
        take_stock();
    }
    return DONE;
}

/* For one thread. No state is looked up after this. */
int explore_cycles(void) {
    GUARDED;
    pairs_drop(), unmap_pages(&states->slots), unmap_pages(&blocks->slots);
    if (enabled[CHAINS]) find_cycle(nodes->count), drop_scratch();
    if (enabled[LIVELOCK]) find_trap(nodes->count), drop_scratch();
    return DONE;
}

/* Of every stored state, in the order in which they came. With one thread, equal rules give equal digests. */
uint64_t explore_digest(void) {
    uint64_t digest = 1;
    for (uint64_t n = 0; n < blocks->records.count; n++) digest = mix(digest, hash_of(shelved(&blocks->records, n, BLOCK), BLOCK));
    for (uint64_t n = 0; n < states->records.count; n++) digest = mix(digest, hash_of(&ON(&states->records, Root, n), ROOT_BYTES));
    return digest;
}

uint64_t explore_consulted(int ruling) { return consulted[ruling]; }

/* The state from which `id` was first reached, and the move between them. */
int explore_parent(uint32_t id, uint32_t *parent, Move *found) {
    static State child;
    crew->memory_cap = UINT64_MAX;
    GUARDED;
    set1 seated, waiting;
    if ((*parent = ON(parents, uint32_t, id)) == id) return DONE;
    visit(id), child = here.state;
    visit(*parent);
    moves.count = 0;
    model_seated(&here.state, &seated), model_waiting(&here.state, &waiting);
    model_moves(&here.state, seated, waiting, limits);
    for (Move *move = moves.items, *end = move + moves.count; move < end; move++) {
        event_count = 0;
        int stop = model_step(&work.state, move);
        if (IS_REFUSAL(stop)) continue;
        for (int claim = 0; !stop && claim < CLAIMS; claim++)
            if (monitors[move->step].words[claim / 64] >> claim % 64 & 1) stop = model_claim(claim, &here.state, &work.state);
        int arrives = !stop && !memcmp(&work.state, &child, STATE_BYTES);
        work.state = here.state;
        if (arrives) return *found = *move, RUNNING;
    }
    return -1;
}
