/* A fingerprint of what the rules do in some random play, so that two builds of them can be compared.
   It follows guided.c in one translation unit. */

static uint64_t with_words(uint64_t hash, const void *start, size_t bytes) {
    uint64_t lanes[4] = {hash}; /* One alone would wait for each multiplication. */
    for (size_t at = 0; at < bytes / 8; at++) lanes[at % 4] = mix(lanes[at % 4], ((const uint64_t *)start)[at]);
    return mix(mix(mix(mix(1, lanes[0]), lanes[1]), lanes[2]), lanes[3]);
}

/* Every state, view, move and event. `hit` is left with the branches of this play alone. */
uint64_t conduct(const State *state, uint64_t dice, int transitions) {
    uint64_t hash = 1, seated, waiting;
    memset(hit, 0, BRANCHES), memset(times_made, 0, sizeof times_made);
    game->dice = dice, draw_style(0);
    memcpy(&before, state, STATE_BYTES), after = before;
    for (int stop = 0; transitions-- && !stop; before = after) {
        int64_t is_over;
        Move move;
        if (model_seated(&before, &seated) || model_waiting(&before, &waiting) || model_is_over(&before, &is_over)) return 0;
        hash = mix(hash, waiting);
#if HAS_POLICY
        shown = hash;
        if (model_views(&before, 0) || model_views(&before, seated)) return 0;
        hash = shown;
#endif
        event_count = 0;
        if (is_over || (stop = random_move(&move, seated, waiting, UINT64_MAX)) == NO_MOVE) break;
        hash = with_words(with_words(mix(hash, !stop), &move, sizeof move), events, event_count * sizeof(Event));
        hash = with_words(hash, &after, offsetof(State, frames) + after.depth * sizeof(Frame));
    }
    return hash;
}
