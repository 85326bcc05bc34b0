#include "base/team.h"

#include <math.h>
#ifdef _OPENMP
#include <omp.h>
#include <pthread.h>
#endif

#include <redoubt/inspect.h>

#include "base/clock.h"
#include "base/cores.h"

#if defined(_OPENMP) && !defined(__clang__) && __GNUC__ < 9

/* This runtime cannot end its threads, and a forked child would wait for them. So it uses none. */
static void forgo_threads(void) {
    omp_set_max_active_levels(0);
}

static void prepare_children(void) {
    pthread_atfork(NULL, NULL, forgo_threads);
}

void rdt_release_threads(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_children);
}

#else

void rdt_release_threads(void) {
#ifdef _OPENMP
    omp_pause_resource_all(omp_pause_soft);
#endif
}

#endif

static void run_alone(size_t blocks, rdt_block_task *task, void *context) {
    for (size_t block = 0; block < blocks; block++)
        task(context, block, 0);
}

#ifdef _OPENMP

/* On a busy machine a thread that spins for a descheduled one can make a solve a thousand times
 * slower. Once threads have lost this much time, the team works alone for a multiple of the loss.
 */
static const double most_lost_seconds = 0.004, penalty_factor = 20;

/* A team starts in credit, since a new thread may wait one tick on its parent's core. */
rdt_team rdt_team_of(size_t wanted, size_t blocks) {
    size_t threads = wanted ? wanted : blocks > 1 ? (size_t)rdt_default_threads() : 1;
    return (rdt_team){.threads = threads < blocks ? threads : blocks, .lost = -most_lost_seconds};
}

/* Of few blocks a thread always gets the same ones, which stay in its cache. Many go to whichever
 * thread is free, since blocks differ in cost and cores in speed. */
static void run_share(size_t blocks, rdt_block_task *task, void *context) {
    size_t thread = (size_t)omp_get_thread_num();
    if (blocks < 8 * (size_t)omp_get_num_threads()) {
#pragma omp for schedule(static, 1) nowait
        for (size_t block = 0; block < blocks; block++)
            task(context, block, thread);
    } else {
#pragma omp for schedule(dynamic) nowait
        for (size_t block = 0; block < blocks; block++)
            task(context, block, thread);
    }
}

static void keep_account(rdt_team *team, double began, double serial_estimate) {
    double now = rdt_clock();
    team->lost = fmax(team->lost + (now - began) - serial_estimate, -most_lost_seconds);
    if (team->lost > most_lost_seconds) {
        team->serial_until = now + penalty_factor * team->lost;
        team->lost = 0;
    }
}

void rdt_team_run(rdt_team *team, size_t blocks, rdt_block_task *task, void *context) {
    size_t threads = team->threads < blocks ? team->threads : blocks;
    double began = threads > 1 ? rdt_clock() : 0, serial_estimate = 0;
    if (threads <= 1 || began < team->serial_until) {
        run_alone(blocks, task, context);
        return;
    }
    /* Always the whole team: the runtime would end and restart the threads left out. */
#pragma omp parallel num_threads((int)team->threads) reduction(+ : serial_estimate)
    {
        double share_began = rdt_clock();
        run_share(blocks, task, context);
        serial_estimate += rdt_clock() - share_began;
    }
    keep_account(team, began, serial_estimate);
}

#else

rdt_team rdt_team_of(__attribute__((unused)) size_t wanted, __attribute__((unused)) size_t blocks) {
    return (rdt_team){.threads = 1};
}

void rdt_team_run(__attribute__((unused)) rdt_team *team, size_t blocks, rdt_block_task *task,
                  void *context) {
    run_alone(blocks, task, context);
}

#endif
