/* The states that are still to be expanded. A thread puts its lease of states in its queue when it has filled it.
   It takes from that queue, whose states have most in common with its last, or else from another thread's, or else
   from its unfinished lease. On one thread, that is breadth-first order. */

typedef struct { uint32_t next, end; } Range;
typedef struct { Vector ranges; uint64_t taken; } Queue;
typedef struct { uint64_t reviewed; int idle, is_done; Queue queues[MOST_THREADS]; } Frontier;

static Frontier *frontier;
/* The first state of this thread's lease that has been neither queued nor taken. */
static uint32_t unclaimed;

/* With the lock. */
static void pass_lease_on(void) {
    Lease *lease = states->leases + rank;
    if (unclaimed < lease->end) PUSH(frontier->queues[rank].ranges, Range) = (Range){unclaimed, lease->end};
    unclaimed = lease->end;
    if (frontier->idle) tell_all();
    renew(states, ROOT_BYTES, ROOT_BYTES);
    unclaimed = lease->next;
}

/* With the lock. */
static int dequeue(Range *range) {
    for (int turn = 0; turn < crew->size; turn++) {
        Queue *queue = frontier->queues + (rank + turn) % crew->size;
        if (queue->taken < queue->ranges.count) return *range = AT(queue->ranges, Range, queue->taken++), 1;
    }
    return 0;
}

/* The search is over when every thread waits here, since then none has a state left, and none can make one. */
static int take_states(Range *range) {
    Lease *lease = states->leases + rank;
    lock();
    for (*range = (Range){0}; heed_halt(), range->next == range->end && !frontier->is_done;) {
        if (widening->table) help_widen();
        else if (dequeue(range)) break;
        else if (unclaimed < lease->next) *range = (Range){unclaimed, lease->next}, unclaimed = lease->next;
        else if (frontier->idle + 1 == crew->size) frontier->is_done = 1, tell_all();
        else frontier->idle++, await_news(), frontier->idle--;
    }
    unlock();
    return range->next < range->end;
}

/* Once no more states are added: each number once more, with those that were leased and never used. */
static int take_again(Range *range) {
    lock(), heed_halt();
    uint64_t first = frontier->reviewed, left = states->records.count - first;
    *range = (Range){first, frontier->reviewed += left < 4 * LEASE ? left : 4 * LEASE};
    unlock();
    return left != 0;
}
