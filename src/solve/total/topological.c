/* Solves the strongly connected components in turn, from the last to the first.
 *
 * A lone state takes one backup, which is exact but for rounding. component.c has the larger
 * components.
 *
 * Each is proved as if the values that it leads to were exact. The Bellman operator does not expand
 * their errors, so the errors of a level are those of the levels below plus its own largest. */
#include "solve/total/topological.h"

#include "solve/total/component.h"

/* The share of the goal that all levels together aim at, in their larger components and in their
 * lone states. Each may come to twice that. */
static const double cyclic_share = 1.0 / 4, lone_share = 1.0 / 8;

/* What one thread has found in the level in hand. */
typedef struct findings {
    rdt_errors errors;
    bool infinite;
} findings;

/* What the solves of all components share. */
typedef struct descent {
    const rdt_subgame *whole;
    rdt_allowance cyclic_goal, lone_goal;
    bool has_infinite; /* in the levels below */
    findings *found;   /* by thread */
} descent;

static void join(rdt_errors *errors, rdt_errors more) {
    *errors = (rdt_errors){rdt_max(errors->absolute, more.absolute),
                           rdt_max(errors->relative, more.relative),
                           rdt_max(errors->blended, more.blended)};
}

static bool solve_component(void *context, rdt_states component, rdt_worker *worker) {
    const descent *work = context;
    findings *found = &work->found[worker->thread];
    rdt_subgame game = *work->whole;
    game.states = component.states;
    game.count = component.count;
    game.thread = worker->thread;
    game.goal = component.count == 1 ? work->lone_goal : work->cyclic_goal;
    game.errors = (rdt_errors){0};
    game.traced = worker->alone;
    if (!rdt_solve_component(&game, worker))
        return false;
    join(&found->errors, game.errors);
    for (size_t place = 0; place < component.count; place++)
        found->infinite |= fabs(game.values[component.states[place]]) >= RDT_HUGE;
    return true;
}

/* ---- Lone states ---- */

/* One backup is exact unless nature's answer depends on the state's own value, or the operator
 * takes an infinite value for a number. */
static bool needs_search(const descent *work, size_t state) {
    const rdt_bellman *bellman = work->whole->bellman;
    const rdt_model *model = bellman->model;
    bool blind = work->has_infinite && !bellman->question.worth.has_infinite;
    bool loops = false, uncertain = false;
    if (!blind && (!bellman->host || rdt_is_deterministic(bellman->host, state)))
        return false;
    for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++) {
        if (!rdt_bellman_couples_actions(bellman))
            loops = uncertain = false;
        uncertain |= bellman->host && model->row[row].count > 1;
        for (size_t t = model->row[row].first; t < model->row[row + 1].first; t++) {
            loops |= model->next[t] == state;
            if (blind && fabs(work->whole->values[model->next[t]]) >= RDT_HUGE)
                return true;
        }
        if (loops && uncertain)
            return true;
    }
    return false;
}

/* A lone state's value is still 0, so its residual is its value. */
static bool solve_lone_states(void *context, rdt_states lone, rdt_worker *worker) {
    const descent *work = context;
    const rdt_subgame *whole = work->whole;
    rdt_movers movers = {!whole->run->fixed, .nature = true};
    bool checks = whole->bellman->host || work->has_infinite, infinite = false;
    rdt_errors errors = {0};
    for (size_t place = 0; place < lone.count; place++) {
        const uint32_t *state = &lone.states[place];
        rdt_estimate answer = {RDT_LARGE, 0};
        rdt_prefetch_states(whole->bellman, lone.states, lone.count, place);
        if (!checks || !needs_search(work, *state))
            answer = rdt_back_up_inline(whole->bellman, RDT_JACOBI, movers, *state, worker->thread,
                                        false);
        if (fabs(answer.value) + answer.error < RDT_LARGE) {
            whole->values[*state] = rdt_clamp(answer.value, whole->rules->caps);
            rdt_note_error(&errors, answer.value, answer.error);
        } else if (fabs(answer.value) == RDT_HUGE && answer.error == 0) {
            whole->values[*state] = answer.value;
            infinite = true;
        } else if (!solve_component(context, (rdt_states){state, 1}, worker)) {
            return false;
        }
    }
    join(&work->found[worker->thread].errors, errors);
    work->found[worker->thread].infinite |= infinite;
    return true;
}

/* ---- The levels ---- */

static void pose(const descent *work) {
    const rdt_subgame *whole = work->whole;
    rdt_worth *worth = &whole->bellman->question.worth;
    worth->has_infinite = work->has_infinite && rdt_has_one_sign(whole->rules) &&
                          !rdt_bellman_couples_actions(whole->bellman);
    rdt_bellman_pose(whole->bellman, whole->values, RDT_JACOBI);
}

static void add_findings(descent *work, rdt_errors *sum) {
    rdt_errors own = {0};
    for (size_t thread = 0; thread < work->whole->bellman->team.threads; thread++) {
        join(&own, work->found[thread].errors);
        work->has_infinite |= work->found[thread].infinite;
        work->found[thread] = (findings){0};
    }
    sum->absolute += own.absolute;
    /* Relative errors a and b compound to a + b + ab, and ab is at most (a + b) min(a, b). */
    sum->relative = (sum->relative + own.relative) * (1 + rdt_min(sum->relative, own.relative));
    sum->blended = (sum->blended + own.blended) * (1 + rdt_min(sum->blended, own.blended));
}

static rdt_allowance share_of(rdt_allowance goal, double share, size_t levels) {
    share /= rdt_max((double)levels, 1);
    return (rdt_allowance){share * goal.absolute, share * goal.relative};
}

bool rdt_solve_components(rdt_subgame *whole, rdt_error *error) {
    rdt_bellman *bellman = whole->bellman;
    rdt_levels levels;
    descent work = {whole, .has_infinite = bellman->question.worth.has_infinite};
    rdt_schedule schedule = {bellman, &levels, solve_lone_states, solve_component,
                             .context = &work};
    bool done = rdt_levels_open(&levels, bellman->model, bellman->stopped, error) &&
                RDT_NEW(work.found, bellman->team.threads, error);
    work.cyclic_goal = share_of(whole->goal, cyclic_share, levels.cyclic);
    work.lone_goal = share_of(whole->goal, lone_share, levels.count);
    for (size_t level = 0; done && level < levels.count; level++) {
        pose(&work);
        done = rdt_solve_level(&schedule, level, error);
        add_findings(&work, &whole->errors);
    }
    free(work.found);
    rdt_schedule_close(&schedule);
    rdt_levels_close(&levels);
    return done;
}
