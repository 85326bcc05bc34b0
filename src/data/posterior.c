#include "data/posterior.h"

#include <float.h>

#include "base/memory.h"
#include "model/derive.h"

enum {
    PILOT_DRAWS = 100,
    MOST_SAMPLED_TRANSITIONS = 1 << 25
};

/* Marsaglia's polar method. */
static double draw_normal(rdt_random *random) {
    for (;;) {
        double x = 2 * rdt_random_uniform(random) - 1, y = 2 * rdt_random_uniform(random) - 1;
        double square = x * x + y * y;
        if (square > 0 && square < 1)
            return x * sqrt(-2 * log(square) / square);
    }
}

/* Marsaglia and Tsang (2000). */
static double draw_gamma(rdt_random *random, double shape) {
    if (shape < 1) {
        double shrink = pow(rdt_random_uniform(random), 1 / shape);
        return fmax(shrink * draw_gamma(random, shape + 1), DBL_MIN);
    }
    double d = shape - 1.0 / 3, c = 1 / sqrt(9 * d);
    for (;;) {
        double x = draw_normal(random), root = 1 + c * x, v = root * root * root;
        double u = rdt_random_uniform(random);
        if (v > 0 && (u < 1 - 0.0331 * x * x * x * x || log(u) < x * x / 2 + d * (1 - v + log(v))))
            return d * v;
    }
}

/* A draw of the whole model scores the most standard deviations by which a row's distance exceeds
 * its mean. Each radius then allows a quantile of that score. One more draw is exchangeable with
 * those that set the quantile, so the coverage is exact however rough the means and deviations are.
 */
typedef struct calibration {
    const rdt_estimation *estimation;
    rdt_random random;
    double *weights;         /* room for one row's draw */
    double *scores;          /* by draw */
    double *means, *spreads; /* by row */
} calibration;

/* The successors that are not listed are all at 0 in the centre, so one weight serves for them. */
static double draw_distance(calibration *work, const rdt_row_evidence *row) {
    double prior = work->estimation->prior, unlisted = (double)(row->possible - row->count);
    double outside = unlisted > 0 ? draw_gamma(&work->random, prior * unlisted) : 0,
           total = outside;
    for (size_t i = 0; i < row->count; i++)
        total += work->weights[i] = draw_gamma(&work->random, row->counts[i] + prior);
    double distance = outside / total;
    for (size_t i = 0; i < row->count; i++)
        distance += fabs(work->weights[i] / total - rdt_posterior_mean(row, i, prior));
    return distance;
}

static void score_row(calibration *work, const rdt_row_evidence *row, size_t number) {
    if (row->possible < 2 || row->total == 0) { /* certain, or unknown whatever the prior says */
        work->means[number] = row->possible < 2 ? 0 : 2;
        return;
    }
    double mean = 0, squares = 0;
    for (int i = 1; i <= PILOT_DRAWS; i++) {
        double distance = draw_distance(work, row), surprise = distance - mean;
        mean += surprise / i;
        squares += surprise * (distance - mean);
    }
    double spread = fmax(sqrt(squares / PILOT_DRAWS),
                         1 / (row->total + work->estimation->prior * (double)row->possible));
    work->means[number] = mean;
    work->spreads[number] = spread;
    for (size_t i = 0; i < work->estimation->draws; i++)
        work->scores[i] = fmax(work->scores[i], (draw_distance(work, row) - mean) / spread);
}

double *rdt_credible_radii(rdt_evidence *evidence, const rdt_estimation *estimation, double risk,
                           rdt_error *error) {
    const rdt_model *outline = evidence->outline;
    size_t draws = estimation->draws, rank = (size_t)ceil((double)(draws + 1) * (1 - risk));
    calibration work = {estimation, .random = {estimation->seed}};
    bool ready =
        (rank <= draws || rdt_fail(error, RDT_BAD_USAGE,
                                   "this confidence needs at least %.0f draws", ceil(1 / risk))) &&
        RDT_NEW(work.weights, outline->states, error) && RDT_NEW(work.scores, draws, error) &&
        RDT_NEW(work.spreads, outline->rows, error) && RDT_NEW(work.means, outline->rows, error);
    if (ready) {
        for (size_t state = 0; state < outline->states; state++)
            for (size_t row = outline->first_row[state]; row < outline->first_row[state + 1]; row++)
                score_row(&work, rdt_evidence_row(evidence, state, row), row);
        rdt_sort_numbers(work.scores, draws);
        for (size_t row = 0; row < outline->rows; row++)
            work.means[row] = fmin(work.means[row] + work.scores[rank - 1] * work.spreads[row], 2);
    }
    free(work.weights);
    free(work.scores);
    free(work.spreads);
    return work.means;
}

typedef struct sampler {
    const rdt_model *model;
    const double *counts, *lower, *upper; /* the last two are of rewards, and may be NULL */
    bool open;
    double prior, least, most;
    rdt_random *random;
} sampler;

/* A reward that was never seen is uniform over its range. */
static double draw_reward(const sampler *from, size_t row, size_t transition) {
    double least = from->least, most = from->most;
    if (transition != RDT_NONE) {
        if (from->counts[transition] > 0 || !from->lower || !from->upper ||
            isnan(from->upper[transition] - from->lower[transition]))
            return rdt_model_reward(from->model, row, transition);
        least = from->lower[transition];
        most = from->upper[transition];
    }
    return least + rdt_random_uniform(from->random) * (most - least);
}

static bool sample_row(void *context, rdt_builder *builder, rdt_transition line, size_t state,
                       size_t row, rdt_error *error) {
    (void)state;
    const sampler *from = context;
    const rdt_model *model = from->model;
    size_t listed = model->row[row].first, end = model->row[row + 1].first;
    for (size_t i = 0; i < (from->open ? model->states : model->row[row].count); i++) {
        size_t next = from->open ? i : model->next[listed];
        size_t transition = listed < end && model->next[listed] == next ? listed++ : RDT_NONE;
        line.next_state = rdt_model_state_name(model, next);
        line.probability = draw_gamma(
            from->random, from->prior + (transition == RDT_NONE ? 0 : from->counts[transition]));
        line.reward = draw_reward(from, row, transition);
        if (!rdt_builder_add(builder, &line, error))
            return false;
    }
    return true;
}

static bool check_sampler(const sampler *from, rdt_error *error) {
    const rdt_model *model = from->model;
    bool counted = from->counts && model->outcomes == 1;
    for (size_t t = 0; counted && t < model->transitions; t++)
        counted = from->counts[t] >= 0;
    if (!counted)
        return rdt_refuse_at(
            error, model->source, 0,
            "models are sampled from an estimated one, which has a count on every transition");
    if (from->open && isnan(from->most - from->least))
        return rdt_refuse_at(
            error, model->source, 0,
            "any state may follow a row, but the model has no least_reward and most_reward");
    return !from->open || model->rows * model->states <= MOST_SAMPLED_TRANSITIONS ||
           rdt_refuse_at(error, model->source, 0,
                         "a sampled model would have more than %d transitions; "
                         "estimate it with a declared support",
                         MOST_SAMPLED_TRANSITIONS);
}

rdt_model *rdt_posterior_model(const rdt_model *model, double prior, rdt_random *random,
                               rdt_error *error) {
    sampler from = {model,
                    rdt_model_column(model, "count"),
                    rdt_model_column(model, RDT_REWARD_LOWER),
                    rdt_model_column(model, RDT_REWARD_UPPER),
                    rdt_model_is_open(model),
                    prior,
                    rdt_settings_number(&model->settings, RDT_LEAST_REWARD),
                    rdt_settings_number(&model->settings, RDT_MOST_REWARD),
                    random};
    rdt_layout layout = {.source = model->source, .normalize = true};
    return check_sampler(&from, error) ? rdt_model_derive(model, &layout, sample_row, &from, error)
                                       : NULL;
}
