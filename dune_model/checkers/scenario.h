/* A scenario's limits and goals, for every native search. native_scenario.py declares the same structures. */

/* A step (unless `steps` rules it out), by a seat (or -1), after which `when` holds (or -1) and the
   state has `value` under `mask`. */
typedef struct { int32_t by, when, reached; uint8_t steps[STEPS + 1], mask[STATE_BYTES], value[STATE_BYTES]; } Goal;

uint8_t fired[STEPS + 1];
Limits limits[STEPS + 1];
static Goal *goals;
static int goal_count, goals_left;

#define IS_REFUSAL(stop) ((stop) & 1)

static void note_goals(const Move *move, State *before, State *after) {
    const uint8_t *bytes = (const uint8_t *)after;
    for (Goal *goal = goals; goal < goals + goal_count; goal++) {
        if (goal->reached || !goal->steps[move->step]) continue;
        if (goal->by >= 0 && (is_by_table[move->step] || goal->by != move->by)) continue;
        int64_t met = 1;
        if (goal->when >= 0 && model_goal(goal->when, before, after, &met)) continue;
        for (int at = 0; met && at < STATE_BYTES; at++) met = (bytes[at] & goal->mask[at]) == goal->value[at];
        if (met) goal->reached = 1, goals_left--;
    }
}
