/* Single steps and claims, so that they can be compared with plain Python. */

int probe_step(State *state, const Move *move, Event *out, int *count) {
    event_count = wrapped = 0;
    int stop = model_gate(state, move);
    if (!stop) stop = model_step(state, move);
    memcpy(out, events, sizeof(Event) * event_count);
    *count = event_count;
    return wrapped ? -1 : stop;
}

/* A monitor reads the events of the latest probe_step. */
int probe_claim(int claim, State *before, State *after) { return model_claim(claim, before, after); }

uint8_t *probe_branches(void) { return hit; }
