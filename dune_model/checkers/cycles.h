/* Livelocks and endless chains, in the graph of a finished search. */

#define ANYTIME_EDGE 0x80000000u
enum { EDGE_LEASE = 2048, MOST_EDGES = (1 << 29) - 1 };

/* An exit is the end of play, or a state that has a finding. A number that no state has looks like one too. */
typedef struct { uint64_t first : 34, count : 29, is_no_exit : 1; } Node;
#define NODE(id) ON(nodes, Node, id)
#define EDGE(at) ON(edges, uint32_t, at)
#define EACH_EDGE(at, id) for (uint64_t at = NODE(id).first, end_ = at + NODE(id).count; at < end_; at++)
#define TARGET(at) (EDGE(at) & ~ANYTIME_EDGE)

static Shelf *nodes, *edges;
static uint64_t next_edge, edges_left;
static Pages scratch[4];
static Vector path;

/* Returns the place for the first of its edges. */
INLINE uint64_t add_node(uint32_t id, uint64_t count, int is_exit) {
    if (count > edges_left) {
        if (count > MOST_EDGES) give_up(OUT_OF_MEMORY);
        edges_left = count > EDGE_LEASE ? count : EDGE_LEASE;
        lock(), next_edge = lengthen(edges, edges_left, sizeof(uint32_t)), unlock_and_ready();
    }
    NODE(id) = (Node){next_edge, count, !is_exit};
    next_edge += count, edges_left -= count;
    return next_edge - count;
}

static void drop_scratch(void) {
    for (int i = 0; i < 4; i++) unmap_pages(scratch + i);
    drop_vector(&path);
}

/* A depth-first search that meets a state on its own path has found a cycle through that state. */
static void find_cycle(uint32_t count) {
    enum { NEW, ON_PATH, LEFT };
    typedef struct { uint32_t id, tried; } Stop;
    uint8_t *mark = (scratch[0] = map_pages(count)).start;
    for (uint32_t root = 0; root < count; root++) {
        if (mark[root] != NEW) continue;
        mark[root] = ON_PATH, PUSH(path, Stop) = (Stop){root, 0};
        while (path.count) {
            Stop *last = &AT(path, Stop, path.count - 1);
            Node node = NODE(last->id);
            if (last->tried == node.count) {
                mark[last->id] = LEFT, path.count--;
                continue;
            }
            uint32_t to = EDGE((uint64_t)node.first + last->tried++);
            if (to & ANYTIME_EDGE || mark[to] == LEFT) continue;
            if (mark[to] == ON_PATH) return report(CHAINS, to, 0, 0, 0);
            mark[to] = ON_PATH, PUSH(path, Stop) = (Stop){to, 0};
        }
    }
}

/* Spread "can end" backwards from the exits. The first state that it misses is the nearest trap. */
static void find_trap(uint32_t count) {
    uint8_t *can_end = (scratch[0] = map_pages(count)).start;
    uint64_t open_edges;
    uint32_t open = count, before, queued = 0;
    /* Most edges lead to a later state, so passes from the last leave few that need their edges reversed. */
    do {
        before = open, open = open_edges = 0;
        for (uint32_t id = count; id--;) {
            if (can_end[id]) continue;
            Node node = NODE(id);
            uint8_t ends = !node.is_no_exit;
            for (uint32_t i = node.count; i && !ends;) ends = can_end[TARGET((uint64_t)node.first + --i)];
            if (!(can_end[id] = ends)) open++, open_edges += node.count;
        }
    } while (open && open < before / 2);
    if (!open) return;
    uint64_t *starts = (scratch[1] = map_pages(8ull * (count + 1))).start;
    uint32_t *sources = (scratch[2] = map_pages(4 * open_edges)).start, *queue = (scratch[3] = map_pages(4ull * count)).start;
    for (uint32_t id = 0; id < count; id++)
        if (!can_end[id]) EACH_EDGE(at, id) starts[TARGET(at)]++;
    for (uint32_t id = 0; id < count; id++) {
        if (can_end[id] && starts[id]) queue[queued++] = id;
        if (id) starts[id] += starts[id - 1];
    }
    starts[count] = open_edges;
    for (uint32_t id = 0; id < count; id++)
        if (!can_end[id]) EACH_EDGE(at, id) sources[--starts[TARGET(at)]] = id;
    for (uint32_t at = 0; at < queued; at++)
        for (uint64_t edge = starts[queue[at]]; edge < starts[queue[at] + 1]; edge++)
            if (!can_end[sources[edge]]) can_end[queue[queued++] = sources[edge]] = 1;
    for (uint32_t id = 0; id < count; id++)
        if (!can_end[id]) return report(LIVELOCK, id, 0, 0, 0);
}
