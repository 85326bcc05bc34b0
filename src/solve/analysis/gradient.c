/* The policy gradient theorem, in the model that nature picks: a chance's derivative is its state's
 * visits times its Q-value. Nature's pick need not be differentiated, since it is optimal
 * (Danskin's theorem); where she has several, this is one subgradient. */
#include <redoubt/learn.h>

#include "solve/analysis/worst_case.h"

/* The entropy's slope is infinite at a chance of 0, so that counts as the least there is. */
static double entropy_slope(const rdt_problem *problem, double chance) {
    double temperature = problem->options.temperature;
    return temperature > 0 ? -problem->sign * temperature * (1 + log(fmax(chance, DBL_MIN))) : 0;
}

static void fill(const rdt_solution *solution, const double *visits, double *gradient) {
    const rdt_problem *problem = solution->details->problem;
    const rdt_model *model = problem->model;
    for (size_t state = 0; state < model->states; state++)
        for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++) {
            double slope =
                solution->details->q[row] + entropy_slope(problem, solution->policy[row]);
            gradient[row] =
                visits[state] > 0 && !rdt_ends_run(problem, state) ? visits[state] * slope : 0;
        }
}

bool rdt_gradient(rdt_solution *solution, double *gradient, rdt_error *error) {
    rdt_response response = {0};
    double *visits;
    bool done = RDT_NEW(visits, solution->details->problem->model->states, error) &&
                rdt_respond(&response, solution, error) &&
                rdt_response_visits(&response, solution, !solution->gains, visits, error) &&
                rdt_response_q(&response, solution, error);
    if (done)
        fill(solution, visits, gradient);
    rdt_response_close(&response);
    free(visits);
    return done;
}
