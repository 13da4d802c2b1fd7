/* Guided play: short runs from kept states. A state is kept when it was reached by a new branch of the rules,
   a new step in its frame, or a new nesting of frames. It follows simulate.c and twins.h in one translation unit. */
#include <stdlib.h>

enum { NO_ROOM = GOING + 1, NONE = -1, NOVELTIES = 1 << 22, NESTING = 4 };

/* The starts from `first` on, `count` of them, differ only in secrets, so any may be another's twin. */
typedef struct { int32_t first, count, has_bots; } Kin;
typedef struct {
    State state, twin;
    int32_t parent, has_twin, picks, depth; /* `depth` counts the transitions from its start */
    int32_t start, twin_start, length;      /* `length` counts the strides from its parent */
    Kin kin;
    uint64_t observer;
    Stride strides[];
} Kept;

/* What guided.py fills in, and reads back. Each run draws a step's weight from its `weights`. */
typedef struct {
    uint64_t runs, compared;
    int32_t kept, starts, levels, pairs;
    int32_t weight_counts[STEPS + 1], weights[STEPS + 1][MOST_WEIGHTS];
} Guide;

static Guide *guide;
static Kept *kept[MOST_KEPT];
static uint8_t known_branches[BRANCHES], *novelties;
static uint32_t times_made[STEPS + 1];
/* The run in hand: the kept state that it last passed, and its strides since then. */
static Stride strides[LONGEST_RUN + 1];
static int parent, length, twin_start, is_pairing;

static int is_novel(uint64_t hash) {
    uint32_t at = mix(mix(hash, has_twin), 0) % (8 * NOVELTIES);
    int is_new = !(novelties[at / 8] >> at % 8 & 1);
    novelties[at / 8] |= 1 << at % 8;
    return is_new;
}

static int is_worth_keeping(int step, int frame) {
    uint64_t nesting = 1;
    for (int at = before.depth - 1; at >= 0 && at >= before.depth - NESTING; at--) nesting = mix(nesting, before.frames[at].kind);
    int is_new = is_novel(nesting) | is_novel(mix(mix(2, step), frame));
    if (!memcmp(hit, known_branches, BRANCHES)) return is_new;
    return memcpy(known_branches, hit, BRANCHES), 1;
}

static Kept *keep(const State *state) {
    Kept *its = guide->kept < MOST_KEPT ? calloc(1, sizeof(Kept) + length * sizeof(Stride)) : 0;
    if (its) memcpy(&its->state, state, STATE_BYTES), kept[guide->kept++] = its;
    return its;
}

static void keep_here(void) {
    Kept *its = kept[parent]->depth + length < DEEPEST ? keep(&before) : 0;
    if (!its) return;
    if ((its->has_twin = has_twin)) its->twin = twin.now;
    its->parent = parent, its->depth = kept[parent]->depth + length, its->observer = observer;
    its->start = kept[parent]->start, its->twin_start = twin_start, its->length = length;
    memcpy(its->strides, strides, length * sizeof(Stride));
    parent = guide->kept - 1, length = 0;
}

/* Now and then a start. Otherwise the least tried of a few, so that a new state soon gets its turn. */
static int pick_kept(void) {
    if (guide->runs < (uint64_t)guide->starts) return guide->runs;
    int best = below(below(8) ? guide->kept : guide->starts);
    for (int n = 0; n < 2 && best >= guide->starts; n++) {
        int other = below(guide->kept);
        if (kept[other]->picks < kept[best]->picks) best = other;
    }
    return best;
}

/* Each run switches other actions off. Some favour the any-time actions, and some the steps that were seldom made. */
static void draw_style(int has_bots) {
    int eagerness = 3 * below(3), favours_rare = below(2), players = has_bots ? below(4) : 0;
    for (int step = 0; step < STEPS; step++) {
        int32_t weight = guide->weights[step][below(guide->weight_counts[step])];
        if (favours_rare && !is_by_table[step]) weight = weight / 8 + (1 << 22) / (16 + times_made[step]);
        game->weights[step] = is_by_table[step] ? 1 : is_anytime[step] ? weight << (favours_rare ? 0 : eagerness) : weight + 1;
    }
    for (int seat = 0; seat < SEATS; seat++)
        game->levels[seat] = players == 3 || (players == 2 && below(2)) ? below(guide->levels) : -1;
}

static void sit_at(int number) {
    Kept *its = kept[parent = number];
    uint64_t seated;
    its->picks++, length = policy_failed = 0, twin_start = its->twin_start, observer = its->observer;
    before = after = its->state;
    if ((is_pairing = has_twin = its->has_twin)) twin.now = twin.next = its->twin;
    if (has_twin || !guide->pairs || below(its->kin.count > 1 ? 8 : 2) == 0 || model_seated(&before, &seated)) return;
    is_pairing = 1, observer = seated && below(3) ? (uint64_t)1 << any_seat(seated) : 0;
    if (its->kin.count < 2) return;
    twin_start = its->kin.first + (number - its->kin.first + 1 + below(its->kin.count - 1)) % its->kin.count;
    twin.now = twin.next = kept[twin_start]->state;
    if (!are_paired(&before, &twin.now)) observer = 0;
    has_twin = are_paired(&before, &twin.now) && twin_differs();
}

/* A move of the first world, and the twin's. One that would part them is drawn again, `patience` times. */
static int stride_on(Stride *stride, uint64_t seated, uint64_t waiting, int patience, int *stop) {
    for (;; after = before) {
        stride->twins.step = STAYS, stride->forks = 0;
        int ending = choose(&stride->move, seated, waiting, stop), step = stride->move.step;
        if (ending != GOING || *stop || !is_pairing) return ending;
        int varies = signatures[step].count && !below(has_twin ? 4 : 2);
        if (!has_twin && !varies && !is_private[step]) return GOING;
        if (!has_twin) twin.now = twin.next = before, stride->forks = 1;
        int outcome = shadow(stride, varies);
        if (outcome == LEAKED) return BROKEN;
        if (outcome == FOLLOWED || !has_twin || !patience--) return has_twin = outcome == FOLLOWED, GOING;
    }
}

/* Random play comes to positions that bots avoid, so now and then they are asked what they would do there. */
static int would_bots_fail(uint64_t seated, uint64_t waiting) {
    int32_t levels[SEATS];
    Move move;
    memcpy(levels, game->levels, sizeof levels);
    for (int seat = 0; seat < SEATS; seat++) game->levels[seat] = below(guide->levels);
    if (bot_move(&move, any_seat(waiting), seated) == NO_MOVE) return 1;
    memcpy(game->levels, levels, sizeof levels), after = before;
    return 0;
}

static int run(int number) {
    int has_bots = guide->levels && kept[kept[number]->start]->kin.has_bots;
    sit_at(number), draw_style(has_bots);
    int patience = 4 * below(3);
    for (int left = LONGEST_RUN >> (below(4) + (number < guide->starts ? 0 : 3)); left; left--) {
        uint64_t seated, waiting;
        int stop, frame = top_kind(), ending = arrive(&seated, &waiting);
        if (ending != BROKEN && has_twin && !policy_failed && (guide->compared++, tells_apart(seated, waiting))) return BROKEN;
        if (ending != GOING) return ending;
        if (has_bots && waiting && !below(2) && would_bots_fail(seated, waiting)) return REFUSED;
        Stride *stride = strides + length;
        if ((ending = stride_on(stride, seated, waiting, patience, &stop)) != GOING) return ending;
        length++, times_made[stride->move.step]++;
        if ((ending = follow(&stride->move, stop)) != GOING) return ending;
        has_twin = has_twin && !policy_failed && twin_differs();
        if (is_worth_keeping(stride->move.step, frame)) keep_here();
    }
    uint64_t seated, waiting;
    return arrive(&seated, &waiting);
}

void guide_end(void) {
    while (guide->kept) free(kept[--guide->kept]);
    free(novelties), novelties = 0;
}

/* `limits` is set first. */
int guide_begin(Guide *its, Game *its_game, Goal *wanted, int count) {
    sit_down(its_game, wanted, count);
    guide = its, length = 0;
    memset(hit, 0, BRANCHES), memset(known_branches, 0, BRANCHES), memset(times_made, 0, sizeof times_made);
    return (novelties = calloc(1, NOVELTIES)) ? GOING : NO_ROOM;
}

int guide_add(const State *state, int first, int count, int has_bots) {
    Kept *its = keep(state);
    if (!its) return NO_ROOM;
    its->parent = NONE, its->start = its->twin_start = guide->starts++, its->kin = (Kin){first, count, has_bots};
    return GOING;
}

/* The caller comes back in slices, so that it can watch the clock and the keyboard. */
int guide_run(uint64_t runs) {
    for (; runs--; guide->runs++) {
        int ending = run(pick_kept());
        if (wrapped) return WRAPPED;
        if (ending == BROKEN || ending == REFUSED) return guide->runs++, ending;
    }
    return GOING;
}

/* Every stride to where the latest run ended, the start of each world, and whether the second had parted from the first. */
int guide_path(Stride *out, int32_t *starts) {
    int count = kept[parent]->depth + length;
    memcpy(out + count - length, strides, length * sizeof(Stride));
    for (const Kept *its = kept[parent]; its->parent != NONE; its = kept[its->parent])
        memcpy(out + its->depth - its->length, its->strides, its->length * sizeof(Stride));
    starts[0] = kept[parent]->start, starts[1] = twin_start, starts[2] = has_twin;
    return count;
}

const State *guide_state(int number) { return &kept[number]->state; }
