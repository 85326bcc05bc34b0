#include "solve/schedule.h"

#include "base/sort.h"

enum {
    /* States that one thread takes at a time, without a set and with one. */
    NOMINAL_SHARE = 1024,
    ROBUST_SHARE = 128,
    /* Less than this is done sooner by one thread: shares of lone states, and other states. */
    FEWEST_SHARES = 8,
    FEWEST_CYCLIC = 1024,
    MAJOR_PART = 16 /* a major component has one of so many parts of the states */
};

/* The work of one level. */
typedef struct shift {
    const rdt_schedule *schedule;
    size_t share;
    rdt_states lone, cyclic, major;
} shift;

static void hand_over(const shift *work, rdt_states_solver *solve, rdt_states states,
                      size_t thread) {
    rdt_worker *worker = &work->schedule->workers[thread];
    worker->thread = thread;
    worker->alone = states.states == work->major.states;
    worker->failed = worker->failed || !solve(work->schedule->context, states, worker);
}

static void take_lone_states(void *context, size_t block, size_t thread) {
    const shift *work = context;
    size_t first = block * work->share, left = work->lone.count - first;
    hand_over(work, work->schedule->solve_lone_states,
              (rdt_states){work->lone.states + first, left < work->share ? left : work->share},
              thread);
}

/* A block takes the components that begin in it. The state that names a component is its last. */
static void take_components(void *context, size_t block, size_t thread) {
    const shift *work = context;
    const rdt_levels *levels = work->schedule->levels;
    const uint32_t *states = work->cyclic.states;
    size_t place = block * work->share, end = place + work->share;
    end = end < work->cyclic.count ? end : work->cyclic.count;
    while (place > 0 && place < end && levels->name[states[place - 1]] != states[place - 1])
        place++;
    for (rdt_states component; place < end; place += component.count) {
        component = rdt_component_at(levels, work->cyclic, place);
        if (component.states != work->major.states)
            hand_over(work, work->schedule->solve_component, component, thread);
    }
}

static rdt_states find_major(const rdt_schedule *schedule, rdt_states cyclic) {
    for (size_t place = 0; place < cyclic.count;) {
        rdt_states component = rdt_component_at(schedule->levels, cyclic, place);
        if (2 * component.count > cyclic.count &&
            component.count * MAJOR_PART >= schedule->bellman->model->states)
            return component;
        place += component.count;
    }
    return (rdt_states){0};
}

bool rdt_solve_level(rdt_schedule *schedule, size_t level, rdt_error *error) {
    rdt_team *team = &schedule->bellman->team, single = {.threads = 1};
    size_t share = schedule->bellman->host ? ROBUST_SHARE : NOMINAL_SHARE;
    rdt_states cyclic = rdt_cyclic_states(schedule->levels, level);
    shift work = {schedule, share, rdt_lone_states(schedule->levels, level), cyclic,
                  find_major(schedule, cyclic)};
    if (!schedule->workers && !RDT_NEW(schedule->workers, team->threads, error))
        return false;
    rdt_team_run(work.lone.count < FEWEST_SHARES * share ? &single : team,
                 (work.lone.count + share - 1) / share, take_lone_states, &work);
    if (work.major.count > 0)
        hand_over(&work, schedule->solve_component, work.major, 0);
    if (work.major.count < cyclic.count)
        rdt_team_run(cyclic.count < FEWEST_CYCLIC ? &single : team,
                     (cyclic.count + share - 1) / share, take_components, &work);
    if (!rdt_bellman_review(schedule->bellman, error))
        return false;
    for (size_t thread = 0; thread < team->threads; thread++)
        if (schedule->workers[thread].failed) {
            *error = schedule->workers[thread].error;
            return false;
        }
    return true;
}

void rdt_schedule_close(rdt_schedule *schedule) {
    for (size_t thread = 0; schedule->workers && thread < schedule->bellman->team.threads; thread++)
        free(schedule->workers[thread].places);
    free(schedule->workers);
}

bool rdt_worker_open_part(rdt_worker *worker, rdt_part *part, const rdt_bellman *whole,
                          rdt_states states) {
    rdt_error *error = &worker->error;
    uint32_t *members = NULL;
    *part = (rdt_part){0};
    bool opened = (worker->places || RDT_NEW(worker->places, whole->model->states, error)) &&
                  (members = rdt_sorted_indices(states.states, states.count, error)) &&
                  rdt_part_open(part, whole, members, states.count, worker->places,
                                worker->alone ? whole->team.threads : 1, error);
    free(members);
    return opened;
}
