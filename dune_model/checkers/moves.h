/* Drawing one move, at random or from a bot. spec/random_moves.py is the reference: both draw the same. */

enum { BOUNDS = CLAIMS, DEADLOCK, TIMING, VIEWS, OPTIONS, RELEASES, UNSEEN, PROPERTIES };
enum { NO_MOVE = -1 }; /* beside 0 for an accepted move, and the number of a breach */

/* What simulate_native.py fills in, and reads back. A level below zero is random play. */
typedef struct {
    uint64_t dice, most, transitions, actions;
    int32_t levels[SEATS], weights[STEPS + 1];
    int32_t asked, luck, is_interjection; /* the latest question to a bot */
    uint8_t enabled[PROPERTIES], broken[PROPERTIES];
} Game;
typedef struct { int32_t step, by; } Turn;
typedef struct { State now, next; } World; /* equal, until a step gets past its guards */

static Game *game;
static World first_world, *world = &first_world;
#define before (world->now)
#define after (world->next)
static Limits unlimited;

Move *next_move(void) { return 0; }

static uint64_t roll(void) {
    uint64_t bits = game->dice += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

INLINE int64_t below(int64_t count) { return roll() % count; }
INLINE int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

static int any_seat(uint64_t seats) {
    for (int64_t skip = below(__builtin_popcountll(seats)); skip; skip--) seats &= seats - 1;
    return __builtin_ctzll(seats);
}

static __attribute__((noinline)) int attempt(const Move *move) {
    event_count = 0;
    int stop = model_step(&after, move);
    return IS_REFUSAL(stop) ? NO_MOVE : stop;
}

/* The values of an argument, None aside: `count` numbers from `low`, or `count` members. */
typedef struct { int64_t count, low; int is_span; uint64_t members[SET_WORDS + 1]; } Values;

static int64_t nth(const Values *values, int64_t n) {
    if (values->is_span) return values->low + n;
    int at = 0;
    while (n >= __builtin_popcountll(values->members[at])) n -= __builtin_popcountll(values->members[at++]);
    uint64_t bits = values->members[at];
    while (n--) bits &= bits - 1;
    return 64 * at + __builtin_ctzll(bits);
}

INLINE void add(uint64_t *words, int64_t member) { words[member >> 6] |= (uint64_t)1 << (member & 63); }

/* As `next_values` in spec/engine.py. */
static int next_values(const Move *move, int index, const Limits *scope, Values *values) {
    const Argument *argument = signatures[move->step].arguments + index;
    uint64_t *members = values->members, any = 0, favoured = 0, both = 0;
    *values = (Values){.is_span = argument->is_amount || !argument->has_options};
    int stop = argument->has_options ? model_options(&before, move, index, members) : 0;
    if (stop) return stop;
    if (values->is_span) {
        int64_t low = argument->low, high = argument->high;
        if (argument->is_amount) high = least(high, scope->most[argument->at]);
        if (argument->has_options) {
            if ((int64_t)members[0] > low) low = members[0];
            high = least(least(members[1], argument->high), low > high ? low : high);
        }
        values->low = low, values->count = high < low ? 0 : high - low + 1;
        return 0;
    }
    const uint64_t *draws = scope->draws[argument->at];
    EACH_WORD(SET_WORDS) any |= members[i], favoured |= draws[i], both |= members[i] & draws[i];
    if (any && favoured) {
        int64_t first = nth(values, 0);
        EACH_WORD(SET_WORDS) members[i] &= draws[i];
        if (!both) add(members, first);
    }
    EACH_WORD(SET_WORDS) values->count += __builtin_popcountll(members[i]);
    return 0;
}

static int64_t place(const Argument *argument, int64_t count) {
    if (argument->is_optional) return count > 1 && below(3) ? 1 + below(count - 1) : 0;
    switch (argument->is_amount ? below(4) : 3) {
    case 0: return below(least(count, 3));
    case 1: return count - 1 - below(least(count, 3));
    case 2: return below(least(count, 16));
    }
    return below(count);
}

static void draw_subset(uint64_t *words, const Values *values, int is_uniform) {
    int style = is_uniform || !values->count ? 0 : below(4);
    if (style == 2) add(words, nth(values, below(values->count)));
    else for (int64_t n = 0; n < values->count; n++) if (style == 1 || below(2)) add(words, nth(values, n));
}

static void begin_move(Move *move, Turn turn) {
    *move = (Move){turn.step, turn.by};
    for (int index = 0; index < signatures[turn.step].count; index++) {
        const Argument *argument = signatures[turn.step].arguments + index;
        move->words[argument->at] = argument->is_optional ? -1 : argument->low;
    }
}

/* NO_MOVE if an argument has no value after those before it. */
static int draw_arguments(Move *move, Turn turn) {
    int is_uniform = is_by_table[turn.step];
    begin_move(move, turn);
    for (int index = 0; index < signatures[turn.step].count; index++) {
        const Argument *argument = signatures[turn.step].arguments + index;
        Values values;
        int stop = next_values(move, index, limits + turn.step, &values);
        if (stop) return stop;
        if (argument->is_set) {
            draw_subset(move->words + argument->at, &values, is_uniform);
            continue;
        }
        int64_t count = values.count + argument->is_optional;
        if (!count) return NO_MOVE;
        int64_t n = (is_uniform ? below(count) : place(argument, count)) - argument->is_optional;
        move->words[argument->at] = n < 0 ? -1 : nth(&values, n);
    }
    return 0;
}

static int draw_once(Move *move, Turn turn) {
    int stop = draw_arguments(move, turn);
    return stop ? stop : attempt(move);
}

/* The first values of the arguments from `index` on that no guard refuses. */
static int search(Move *move, int index, const Limits *scope) {
    if (index == signatures[move->step].count) return attempt(move);
    const Argument *argument = signatures[move->step].arguments + index;
    uint64_t *words = move->words + argument->at;
    Values values;
    int stop = next_values(move, index, scope, &values);
    if (stop) return stop;
    if (argument->is_set) {
        for (int more = 1; more;) {
            if ((stop = search(move, index + 1, scope)) != NO_MOVE) return stop;
            more = 0;
            for (int at = 0; at < argument->words && !more; at++)
                more = !!(words[at] = (words[at] - values.members[at]) & values.members[at]);
        }
        return NO_MOVE;
    }
    for (int64_t n = -argument->is_optional; n < values.count; n++) {
        *words = n < 0 ? -1 : nth(&values, n);
        if ((stop = search(move, index + 1, scope)) != NO_MOVE) return stop;
    }
    return NO_MOVE;
}

/* As `Engine.first_move`. */
static int first_move(Move *move, const Turn *turns, int count, int is_limited) {
    for (int size = 0; size <= MOST_ARGUMENTS; size++)
        for (const Turn *turn = turns; turn < turns + count; turn++) {
            if (is_anytime[turn->step] || signatures[turn->step].count != size) continue;
            begin_move(move, *turn);
            int stop = search(move, 0, is_limited ? limits + turn->step : &unlimited);
            if (stop != NO_MOVE) return stop;
        }
    return NO_MOVE;
}

INLINE int top_kind(void) { return before.depth ? before.frames[before.depth - 1].kind : 0; }

/* The table counts as seat 0. */
static int list_turns(Turn *turns, uint64_t seated, uint64_t waiting, uint64_t among, int is_limited) {
    int count = 0, kind = top_kind();
    for (const int32_t *step = offered[kind].steps; step < offered[kind].steps + offered[kind].count; step++) {
        uint64_t actors = is_by_table[*step] ? !waiting : among & (is_anytime[*step] && waiting ? seated : waiting);
        if (is_limited) actors &= limits[*step].seats;
        for (; actors; actors &= actors - 1) turns[count++] = (Turn){*step, __builtin_ctzll(actors)};
    }
    return count;
}

static int draw_move(Move *move, Turn turn) {
    int stop = NO_MOVE, left = !signatures[turn.step].count ? 1 : is_by_table[turn.step] ? TRIES_FOR_CHANCE : TRIES;
    while (left-- && stop == NO_MOVE) stop = draw_once(move, turn);
    return stop;
}

/* The place of the turn that holds the winning ticket, or `count` for a blank. */
static int pick(const Turn *turns, int count, int64_t blanks) {
    int at = 0;
    for (int i = 0; i < count; i++) blanks += game->weights[turns[i].step];
    for (int64_t ticket = count ? below(blanks) : 0; at < count && (ticket -= game->weights[turns[at].step]) >= 0;) at++;
    return at;
}

static int random_move(Move *move, uint64_t seated, uint64_t waiting, uint64_t among) {
    Turn turns[MOST_OFFERED * SEATS], anytime[MOST_OFFERED * SEATS], left[MOST_OFFERED * SEATS];
    int count = list_turns(turns, seated, waiting, among, 1), anytimes = 0, lefts = 0, stop;
    for (int at = 0; at < count; at++) *(is_anytime[turns[at].step] ? anytime + anytimes++ : left + lefts++) = turns[at];
    int at = pick(anytime, anytimes, GOING_ON);
    if (at < anytimes && (stop = draw_move(move, anytime[at])) != NO_MOVE) return stop;
    while (lefts) {
        at = pick(left, lefts, 0);
        if ((stop = draw_move(move, left[at])) != NO_MOVE) return stop;
        memmove(left + at, left + at + 1, (--lefts - at) * sizeof(Turn));
    }
    return first_move(move, turns, count, 1);
}

/* Whether a seat that is waited for, or else the table, has no move at all. */
static int is_stuck(uint64_t waiting) {
    uint64_t left = waiting;
    do {
        Turn turns[MOST_OFFERED];
        Move move;
        if (first_move(&move, turns, list_turns(turns, 0, waiting, left & -left, 0), 0) == NO_MOVE) return 1;
        after = before;
    } while (left &= left - 1);
    return 0;
}

#if HAS_BOTS
/* A bot's order is a move like any client's, so it passes the gate first. */
static int obey(const Move *move) {
    for (int index = 0; index < signatures[move->step].count; index++) {
        const Argument *argument = signatures[move->step].arguments + index;
        if (!argument->is_set && !argument->is_optional && (int64_t)move->words[argument->at] < argument->low)
            return NO_MOVE;
    }
    int stop = model_gate(&after, move);
    return IS_REFUSAL(stop) ? NO_MOVE : stop ? stop : attempt(move);
}

/* Now and then a bot is offered the floor, before the one that is waited for answers. */
static int bot_move(Move *move, int seat, uint64_t bots) {
    int stop;
    move->step = NO_ORDER;
    if (!below(INTERJECTIONS)) {
        int other = game->asked = any_seat(bots);
        game->is_interjection = 1;
        stop = bot_interject(&before, other, game->levels[other], game->luck = roll() >> 33, move);
        if (stop || move->step != NO_ORDER) return stop || move->step < 0 ? NO_MOVE : obey(move);
    }
    game->asked = seat, game->is_interjection = 0;
    stop = bot_answer(&before, seat, game->levels[seat], game->luck = roll() >> 33, move);
    return stop || move->step < 0 ? NO_MOVE : obey(move);
}
#else
#define bot_move(move, seat, bots) NO_MOVE
#endif
