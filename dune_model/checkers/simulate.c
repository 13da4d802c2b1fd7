/* One sampled game, with the properties on after every step. It follows a generated model, its bots,
   scenario.h and moves.h in one translation unit. simulate_python.py is the reference. */

enum { FINISHED, BROKEN, BLOCKED, STALLED, REFUSED, WRAPPED, GOING };
uint64_t counted[CENSUSES * SET_WORDS + 1];

static __attribute__((noinline)) int breaks(const Move *move) { /* the monitors, or with no move the invariants */
    int broken = 0;
    for (int claim = 0; claim < CLAIMS; claim++)
        if (game->enabled[claim] && is_monitor[claim] == !!move && (!move || judges(claim, move->step))
            && model_claim(claim, &before, &after))
            game->broken[claim] = broken = 1;
    return broken;
}

INLINE int broke(int property) { return game->broken[property] = 1, BROKEN; }

/* Judge the state, and say who is waited for in it. */
static int arrive(uint64_t *seated, uint64_t *waiting) {
    int64_t is_over;
    if (breaks(0)) return BROKEN;
    if (model_seated(&before, seated) || model_waiting(&before, waiting) || model_is_over(&before, &is_over))
        return broke(BOUNDS);
    if (*waiting && game->enabled[DEADLOCK] && is_stuck(*waiting)) return broke(DEADLOCK);
    return is_over ? FINISHED : GOING;
}

/* Make a move in `after`. `stop` is the breach that it ran into, if any. */
static int choose(Move *move, uint64_t seated, uint64_t waiting, int *stop) {
    uint64_t bots = 0;
    for (int seat = 0; seat < SEATS; seat++) bots |= (uint64_t)(game->levels[seat] >= 0) << seat;
    bots &= seated;
    int seat = waiting & bots ? any_seat(waiting) : -1, is_bot = seat >= 0 && bots >> seat & 1;
    *stop = is_bot ? bot_move(move, seat, bots) : random_move(move, seated, waiting, ~bots);
    if (*stop != NO_MOVE) return GOING;
    return is_bot ? REFUSED : game->enabled[DEADLOCK] && is_stuck(waiting) ? broke(DEADLOCK) : BLOCKED;
}

/* Judge that move, and go on from it. */
static int follow(const Move *move, int stop) {
    game->transitions++, game->actions += !is_by_table[move->step], fired[move->step] = 1;
    if (stop) return broke(BOUNDS);
    if (breaks(move)) return BROKEN;
    if (model_census(&before, &after, counted)) return broke(BOUNDS);
    if (goals_left) note_goals(move, &before, &after);
    before = after;
    return GOING;
}

static int play(Move *moves) {
    for (;;) {
        uint64_t seated, waiting;
        Move *move = moves + game->transitions;
        int stop, ending = arrive(&seated, &waiting);
        if (ending == GOING && game->transitions == game->most) return STALLED;
        if (ending == GOING) ending = choose(move, seated, waiting, &stop);
        if (ending == GOING) ending = follow(move, stop);
        if (ending != GOING) return ending;
    }
}

static void sit_down(Game *its, Goal *wanted, int count) {
    game = its, world = &first_world, goals = wanted, goal_count = count, goals_left = wrapped = 0;
    for (int at = 0; at < count; at++) goals_left += !goals[at].reached;
    for (int at = 0; at < ARGUMENT_WORDS; at++) unlimited.most[at] = INT64_MAX;
    memset(fired, 0, sizeof fired), memset(counted, 0, sizeof counted);
}

/* `limits` is set first. `state` is the start, and becomes the last state that was judged sound. */
int simulate(Game *its, State *state, Move *moves, Goal *wanted, int count) {
    sit_down(its, wanted, count);
    memcpy(&before, state, STATE_BYTES), after = before;
    int ending = play(moves);
    memcpy(state, &before, STATE_BYTES);
    return wrapped ? WRAPPED : ending;
}
