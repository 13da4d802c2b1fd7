/* Livelocks and endless chains, in the graph of a finished search. */

#define ANYTIME_EDGE 0x80000000u
static Vector edges, edge_ends, exits; /* an exit is the end of play, or a state that has a finding */
static Pages scratch[3];

INLINE uint64_t first_edge(uint32_t id) { return id ? AT(edge_ends, uint64_t, id - 1) : 0; }
INLINE uint64_t last_edge(uint32_t id) { return AT(edge_ends, uint64_t, id); }

static void drop_scratch(void) {
    for (int i = 0; i < 3; i++) unmap_pages(scratch + i);
}

/* A depth-first search that meets a state on its own path has found a cycle through that state. */
static void find_cycle(uint32_t count) {
    enum { NEW, ON_PATH, LEFT };
    uint8_t *mark = (scratch[0] = map_pages(count)).start;
    uint32_t *path = (scratch[1] = map_pages(4ull * count)).start, *tried = (scratch[2] = map_pages(4ull * count)).start;
    for (uint32_t root = 0; root < count; root++) {
        if (mark[root] != NEW) continue;
        uint32_t length = 1;
        path[0] = root, tried[0] = 0, mark[root] = ON_PATH;
        while (length) {
            uint32_t id = path[length - 1];
            uint64_t edge = first_edge(id) + tried[length - 1]++;
            if (edge == last_edge(id)) {
                mark[id] = LEFT, length--;
                continue;
            }
            uint32_t to = AT(edges, uint32_t, edge);
            if (to & ANYTIME_EDGE || mark[to] == LEFT) continue;
            if (mark[to] == ON_PATH) return report(CHAINS, to, 0, 0, 0);
            mark[to] = ON_PATH, path[length] = to, tried[length++] = 0;
        }
    }
}

/* Spread "can end" backwards from the exits. The first state that it misses is the nearest trap. */
static void find_trap(uint32_t count) {
    uint64_t *starts = (scratch[0] = map_pages(8ull * (count + 1))).start;
    uint32_t *sources = (scratch[1] = map_pages(4 * edges.count)).start, *queue = (scratch[2] = map_pages(4ull * count)).start;
    uint32_t queued = 0;
    uint8_t *can_end = exits.items;
    for (uint64_t edge = 0; edge < edges.count; edge++) starts[AT(edges, uint32_t, edge) & ~ANYTIME_EDGE]++;
    for (uint32_t id = 0; id < count; id++) starts[id + 1] += starts[id];
    for (uint32_t id = 0; id < count; id++) {
        for (uint64_t edge = first_edge(id); edge < last_edge(id); edge++)
            sources[--starts[AT(edges, uint32_t, edge) & ~ANYTIME_EDGE]] = id;
        if (can_end[id]) queue[queued++] = id;
    }
    for (uint32_t at = 0; at < queued; at++)
        for (uint64_t edge = starts[queue[at]]; edge < starts[queue[at] + 1]; edge++)
            if (!can_end[sources[edge]]) can_end[queue[queued++] = sources[edge]] = 1;
    for (uint32_t id = 0; id < count; id++)
        if (!can_end[id]) return report(LIVELOCK, id, 0, 0, 0);
}
