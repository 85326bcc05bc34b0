#include "solve/discounted/propagation.h"

#include "base/memory.h"
#include "linear/vector.h"
#include "model/graph.h"

enum {
    HORIZONS = 5 /* of the discount, within which a goal is worth going to */
};

/* Of the rewards' range: a state within this of the best reward is a goal. */
static const double best_share = 0.25;

/* ---- Shortest paths ---- */

static double best_reward(const rdt_bellman *bellman, size_t state) {
    const rdt_model *model = bellman->model;
    double best = rdt_is_terminal(model, state) ? 0 : -INFINITY;
    for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++)
        best = rdt_max(best, bellman->question.worth.reward_sign * model->row[row].reward);
    return best;
}

/* Those within `share` of the scores' range from the top. */
static void mark_sources(const double *scores, size_t states, double share, uint32_t *distance) {
    rdt_range range = rdt_vector_range(scores, states);
    for (size_t state = 0; state < states; state++)
        distance[state] = scores[state] >= range.high - share * rdt_span(range) ? 0 : RDT_FAR;
}

/* States beyond some horizons have no use for the goal, and are all charged alike. */
static void charge_for_distance(const rdt_iteration *work, const uint32_t *distance,
                                double *values) {
    size_t states = rdt_iteration_states(work);
    double furthest = 0, reach = HORIZONS / (1 - work->bellman->question.worth.discount);
    double step_cost = rdt_span(rdt_vector_range(work->values, states));
    for (size_t state = 0; state < states; state++)
        furthest = rdt_max(furthest, distance[state] == RDT_FAR ? 0 : distance[state]);
    for (size_t state = 0; state < states; state++)
        values[state] = -step_cost * rdt_min(distance[state], rdt_min(furthest + 1, reach));
}

bool rdt_follow_shortest_paths(rdt_iteration *work, bool by_values, rdt_error *error) {
    rdt_bellman *bellman = work->bellman;
    size_t states = bellman->model->states;
    double *scores = work->residual;
    rdt_graph backward = {0};
    uint32_t *distance;
    bool done = RDT_NEW(distance, states, error) &&
                rdt_graph_of_predecessors(&backward, bellman->model, NULL, true, error);
    for (size_t state = 0; state < states; state++)
        scores[state] = by_values ? work->values[state] : best_reward(bellman, state);
    if (done)
        mark_sources(scores, states, by_values ? 0 : best_share, distance);
    done = done && rdt_graph_distances(&backward, distance, error);
    if (done)
        charge_for_distance(work, distance, scores);
    rdt_graph_close(&backward);
    free(distance);
    return done && rdt_bellman_sweep(bellman, scores, true, &(rdt_sweep){0}, error);
}

/* ---- Backward propagation ---- */

/* What a state gains if its successors will rise as much as it does, but for those that are ahead
 * of it already. It gets no further than they are. */
static double hoped_gain(const rdt_iteration *work, size_t state, double gain) {
    const rdt_bellman *bellman = work->bellman;
    rdt_successors row =
        rdt_host_pick(bellman->host, bellman->model, bellman->choice[state]).listed;
    double lagging = 0, most = gain;
    for (size_t i = 0; i < row.count; i++) {
        double lead = row.chance[i] > 0 ? work->values[row.next[i]] - work->values[state] : 0;
        lagging += lead > gain ? 0 : row.chance[i];
        most = rdt_max(most, lead);
    }
    return rdt_min(gain / (1 - bellman->question.worth.discount * lagging), most);
}

/* Each state rises at most once, so the queue takes each edge at most once. A gain passes only to
 * states of less value, since a better one that turned back for it would close a cycle. */
static void spread(rdt_iteration *work, const rdt_graph *backward, uint32_t *queue, bool *risen) {
    double *values = work->values, top = work->sweep.change.high;
    size_t count = 0;
    for (uint32_t state = 0; state < rdt_iteration_states(work); state++)
        if (top - work->bellman->change[state] <= (top - work->drift) / 2)
            queue[count++] = state;
    rdt_bellman_pose(work->bellman, values, RDT_PLAIN);
    for (size_t taken = 0; taken < count; taken++) {
        uint32_t state = queue[taken];
        if (risen[state] || rdt_bellman_is_stopped(work->bellman, state))
            continue;
        double gain =
            rdt_back_up(work->bellman, &(rdt_movers){true, .nature = true}, state, 0).value -
            work->drift - values[state];
        if (!(gain > work->enough))
            continue;
        values[state] += hoped_gain(work, state, gain);
        risen[state] = true;
        for (size_t edge = backward->first[state]; edge < backward->first[state + 1]; edge++)
            if (values[backward->edges[edge]] < values[state])
                queue[count++] = backward->edges[edge];
    }
}

bool rdt_propagate_gains(rdt_iteration *work, rdt_error *error) {
    size_t states = rdt_iteration_states(work);
    rdt_graph backward;
    uint32_t *queue = NULL;
    bool *risen = NULL;
    bool ready = rdt_graph_of_predecessors(&backward, work->bellman->model, NULL, true, error) &&
                 RDT_NEW(queue, states + backward.first[states], error) &&
                 RDT_NEW(risen, states, error);
    if (ready)
        spread(work, &backward, queue, risen);
    rdt_graph_close(&backward);
    free(queue);
    free(risen);
    return ready && rdt_bellman_review(work->bellman, error);
}
