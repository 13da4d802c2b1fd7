/* Checking the model's claims, and leaving out those whose answer is known.

   A claim is a function of the words that it reads, and a monitor of some kinds of event too. An invariant that
   held is settled until one of its words changes. A monitor is settled once it has passed a step that changed
   none of its words and had none of its events, and has written nothing. It would do the same for any such step. */

typedef struct { uint64_t words[CLAIM_WORDS]; } Claims;
#define EACH_CLAIM_WORD for (int w = 0; w < CLAIM_WORDS; w++)

/* `settled` is about `here`. */
static Claims invariants, monitors[STEPS + 1], settled;
static int has_monitors;

static void choose_claims(void) {
    memset(monitors, 0, sizeof monitors), invariants = settled = monitors[0], has_monitors = 0;
    for (int claim = 0; claim < CLAIMS; claim++) {
        uint64_t bit = (uint64_t)!!enabled[claim] << claim % 64;
        if (!is_monitor[claim]) invariants.words[claim / 64] |= bit;
        for (int step = 0; bit && is_monitor[claim] && step < STEPS; step++)
            if (judges(claim, step)) monitors[step].words[claim / 64] |= bit, has_monitors = 1;
    }
}

/* The last row stands for the whole stack. */
INLINE const uint64_t *readers_of(int word) { return word_readers[word < STACK_WORD ? word : STACK_WORD]; }

INLINE void unsettle_claims(void) {
    EACH_CHANGED_WORD(word) EACH_CLAIM_WORD settled.words[w] &= ~readers_of(word)[w];
}

INLINE int breaks_invariants(uint32_t id) {
    int broken = 0;
    EACH_CLAIM_WORD for (uint64_t left = invariants.words[w] & ~settled.words[w]; left; left &= left - 1) {
        int claim = 64 * w + __builtin_ctzll(left);
        if (model_claim(claim, &here.state, &here.state)) report(claim, id, 0, 0, 0), broken = 1;
        else settled.words[w] |= left & -left;
    }
    return broken;
}

/* For the step that has just turned `here` into `work`, after `compare`. */
static int breaks_monitors(uint32_t id, const Move *move) {
    int broken = 0;
    Claims stirred = {{0}};
    EACH_CHANGED_WORD(word) EACH_CLAIM_WORD stirred.words[w] |= readers_of(word)[w];
    for (int e = 0; e < event_count; e++) EACH_CLAIM_WORD stirred.words[w] |= event_readers[events[e].kind][w];
    for (int n = 0; n < CLAIM_WORDS; n++)
        for (uint64_t left = monitors[move->step].words[n], due; (due = left & (stirred.words[n] | ~settled.words[n]));) {
            int claim = 64 * n + __builtin_ctzll(due), stop = model_claim(claim, &here.state, &work.state);
            uint64_t bit = due & -due;
            left &= ~(bit | bit - 1);
            /* A monitor counts as reading what it writes, and a later one may read that too. */
            for (int word = written_words[claim][0]; word < written_words[claim][1]; word++)
                if (work.words[word] != here.words[word]) EACH_CLAIM_WORD stirred.words[w] |= readers_of(word)[w];
            if (stop) report(claim, id, 0, 0, move), broken = 1;
            else settled.words[n] |= bit & ~stirred.words[n];
        }
    return broken;
}
