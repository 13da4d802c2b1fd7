/* The threads of one search. Each runs its own copy of the library, so every static variable, the generated
   model's included, belongs to one thread. They share only what explore.c gathers in `Common`. */
#include <pthread.h>
#include <setjmp.h>

#ifdef __TINYC__ /* It has no atomic operations. */
#define MOST_THREADS 1
#define ACQUIRE(place) (*(place))
#define RELEASE(place, value) (*(place) = (value))
#define ADD(place, value) (*(place) += (value))
#define EXCHANGE(place, value) ({ uint32_t old_ = *(place); *(place) = (value); old_; })
#define FILL_EMPTY(place, value) (*(place) = (value), 1)
#else
#define MOST_THREADS 64
#define ACQUIRE(place) __atomic_load_n(place, __ATOMIC_ACQUIRE)
#define RELEASE(place, value) __atomic_store_n(place, value, __ATOMIC_RELEASE)
#define ADD(place, value) __atomic_add_fetch(place, value, __ATOMIC_RELAXED)
#define EXCHANGE(place, value) __atomic_exchange_n(place, value, __ATOMIC_ACQ_REL)
#define FILL_EMPTY(place, value) \
    (crew->size == 1 ? *(place) = (value), 1 : __sync_bool_compare_and_swap(place, 0, value))
#endif

/* Between what is read all the time and what another thread writes, so that they share no cache line. */
#define GAP(name) char name[128]

enum { RUNNING, DONE, OUT_OF_MEMORY, WRAPPED, CALLED_OFF };

typedef struct {
    int size;
    GAP(gap);
    /* One lock guards all that is shared and is not atomic. It is taken about once in a hundred states. */
    pthread_mutex_t lock;
    pthread_cond_t news;
    /* Why the search was given up, once it has been. */
    int halted;
    uint32_t arrived, meetings;
    uint64_t memory_used, memory_cap;
} Crew;

const int most_threads = MOST_THREADS;
static Crew *crew;
static int rank, holds_lock;
/* Leaving through it keeps all stored states readable. */
static jmp_buf bail_out;

static void lock(void) { pthread_mutex_lock(&crew->lock), holds_lock = 1; }
static void unlock(void) { holds_lock = 0, pthread_mutex_unlock(&crew->lock); }
static void tell_all(void) { pthread_cond_broadcast(&crew->news); }
static void await_news(void) { pthread_cond_wait(&crew->news, &crew->lock); }

/* The first reason stands. */
static int halt(int reason) {
    if (!holds_lock) lock();
    if (crew->halted) reason = crew->halted;
    crew->halted = reason;
    tell_all(), unlock();
    return reason;
}

static __attribute__((noreturn)) void give_up(int reason) { halt(reason), longjmp(bail_out, 1); }

/* With the lock. */
static void heed_halt(void) {
    if (crew->halted) give_up(crew->halted);
}

/* Wait, with the lock, until every thread has come here. */
static void meet(void) {
    uint32_t meeting = crew->meetings;
    if (++crew->arrived == crew->size) crew->arrived = 0, crew->meetings++, tell_all();
    while (crew->meetings == meeting && !crew->halted) await_news();
    heed_halt();
}
