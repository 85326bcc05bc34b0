#include "data/posterior.h"

#include <stdio.h>
#include <string.h>

#include <redoubt/numerics.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "data/gamma.h"
#include "data/options.h"
#include "model/derive.h"

enum {
    BATCH = 100, /* draws of a row at a time. The first batch gives its mean and deviation */
    MOST_SAMPLED_TRANSITIONS = 1 << 25
};

/* A draw of the whole model scores the most standard deviations by which a row's distance exceeds
 * its mean. Each radius then allows a quantile of that score. One more draw is exchangeable with
 * those that set the quantile, so the coverage is exact however rough the means and deviations are.
 */
typedef struct calibration {
    const rdt_estimation *estimation;
    rdt_random random;
    rdt_ziggurat layers;
    double *weights; /* room for a batch of each of one row's successors */
    size_t capacity;
    double *scores;          /* by draw */
    double *means, *spreads; /* by row */
} calibration;

/* The successors that are not listed are all at 0 in the centre, so one weight serves for them. */
RDT_VECTORISED static void draw_distances(calibration *work, const rdt_row_evidence *row,
                                          double *restrict distances) {
    double prior = work->estimation->prior, unlisted = (double)(row->possible - row->count);
    double totals[BATCH] = {0};
    if (unlisted > 0)
        rdt_draw_gammas(&work->layers, &work->random, prior * unlisted, BATCH, totals);
    memcpy(distances, totals, sizeof totals);
    for (size_t i = 0; i < row->count; i++) {
        double *weights = work->weights + i * BATCH;
        rdt_draw_gammas(&work->layers, &work->random, row->counts[i] + prior, BATCH, weights);
        RDT_FOR_ROW(draw, BATCH, , { totals[draw] += weights[draw]; });
    }
    for (size_t i = 0; i < row->count; i++) {
        double *weights = work->weights + i * BATCH, centre = rdt_posterior_mean(row, i, prior);
        RDT_FOR_ROW(draw, BATCH, ,
                    { distances[draw] += fabs(weights[draw] - centre * totals[draw]); });
    }
    RDT_FOR_ROW(draw, BATCH, , { distances[draw] /= totals[draw]; });
}

static bool score_row(calibration *work, const rdt_row_evidence *row, size_t number,
                      rdt_error *error) {
    if (row->possible < 2 || row->total == 0) { /* certain, or unknown whatever the prior says */
        work->means[number] = row->possible < 2 ? 0 : 2;
        return true;
    }
    if (!rdt_reserve(&work->weights, &work->capacity, row->count * BATCH, sizeof(double), error))
        return false;
    double distances[BATCH], mean = 0, squares = 0;
    draw_distances(work, row, distances);
    for (size_t i = 0; i < BATCH; i++)
        mean += distances[i] / BATCH;
    for (size_t i = 0; i < BATCH; i++)
        squares += (distances[i] - mean) * (distances[i] - mean);
    double spread = fmax(sqrt(squares / BATCH),
                         1 / (row->total + work->estimation->prior * (double)row->possible));
    work->means[number] = mean;
    work->spreads[number] = spread;
    for (size_t first = 0, draws = work->estimation->draws; first < draws; first += BATCH) {
        size_t count = draws - first < BATCH ? draws - first : BATCH;
        double *scores = work->scores + first;
        draw_distances(work, row, distances);
        RDT_FOR_ROW(i, count, ,
                    { scores[i] = rdt_max((distances[i] - mean) / spread, scores[i]); });
    }
    return true;
}

double *rdt_credible_radii(rdt_evidence *evidence, const rdt_estimation *estimation, double risk,
                           rdt_error *error) {
    const rdt_model *outline = evidence->outline;
    size_t draws = estimation->draws, rank = (size_t)ceil((double)(draws + 1) * (1 - risk));
    calibration work = {estimation, .random = {estimation->seed}};
    bool ready =
        (rank <= draws || rdt_fail(error, RDT_BAD_USAGE,
                                   "this confidence needs at least %.0f draws", ceil(1 / risk))) &&
        RDT_NEW(work.scores, draws, error) && RDT_NEW(work.spreads, outline->rows, error) &&
        RDT_NEW(work.means, outline->rows, error);
    rdt_ziggurat_build(&work.layers);
    for (size_t state = 0; state < outline->states; state++)
        for (size_t row = outline->first_row[state]; ready && row < outline->first_row[state + 1];
             row++)
            ready = score_row(&work, rdt_evidence_row(evidence, state, row), row, error);
    if (ready) {
        rdt_sort_numbers(work.scores, draws);
        for (size_t row = 0; row < outline->rows; row++)
            work.means[row] = fmin(work.means[row] + work.scores[rank - 1] * work.spreads[row], 2);
    }
    free(work.weights);
    free(work.scores);
    free(work.spreads);
    if (ready)
        return work.means;
    free(work.means);
    return NULL;
}

typedef struct sampler {
    const rdt_model *model;
    const double *counts, *lower, *upper; /* the last two are of rewards, and may be NULL */
    bool open;
    double prior, least, most;
    size_t samples; /* each is an outcome, if there are several */
    rdt_random *random;
    rdt_ziggurat layers;
} sampler;

/* A reward that was never seen is uniform over its range. With no range, it is its row's. */
static double draw_reward(const sampler *from, size_t row, size_t transition) {
    double least = from->least, most = from->most;
    if (transition == RDT_NONE && isnan(most - least))
        return from->model->row[row].reward;
    if (transition != RDT_NONE) {
        if (from->counts[transition] > 0 || !from->lower || !from->upper ||
            isnan(from->upper[transition] - from->lower[transition]))
            return rdt_model_reward(from->model, row, transition);
        least = from->lower[transition];
        most = from->upper[transition];
    }
    return least + rdt_random_uniform(from->random) * (most - least);
}

static bool draw_row(const sampler *from, rdt_builder *builder, rdt_transition line, size_t row,
                     rdt_error *error) {
    const rdt_model *model = from->model;
    size_t listed = model->row[row].first, end = model->row[row + 1].first;
    for (size_t i = 0; i < (from->open ? model->states : model->row[row].count); i++) {
        size_t next = from->open ? i : model->next[listed];
        size_t transition = listed < end && model->next[listed] == next ? listed++ : RDT_NONE;
        line.next_state = rdt_model_state_name(model, next);
        double shape = from->prior + (transition == RDT_NONE ? 0 : from->counts[transition]);
        rdt_draw_gammas(&from->layers, from->random, shape, 1, &line.probability);
        line.reward = draw_reward(from, row, transition);
        if (!rdt_builder_add(builder, &line, error))
            return false;
    }
    return true;
}

static bool sample_row(void *context, rdt_builder *builder, rdt_transition line, size_t row,
                       rdt_error *error) {
    const sampler *from = context;
    for (size_t sample = 1; sample <= from->samples; sample++) {
        char name[24];
        if (from->samples > 1) {
            snprintf(name, sizeof name, "%zu", sample);
            line.outcome = name;
        }
        if (!draw_row(from, builder, line, row, error))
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
    if (from->open && model->reward && isnan(from->most - from->least))
        return rdt_refuse_at(
            error, model->source, 0,
            "any state may follow a row, but the model has no least_reward and most_reward");
    size_t each = from->open ? model->rows * model->states : model->transitions;
    return (!from->open && from->samples == 1) ||
           each <= MOST_SAMPLED_TRANSITIONS / from->samples ||
           rdt_refuse_at(error, model->source, 0,
                         "a sampled model would have more than %d transitions; %s",
                         MOST_SAMPLED_TRANSITIONS,
                         from->open ? "estimate it with a declared support" : "take fewer samples");
}

rdt_model *rdt_posterior_model(const rdt_model *model, double prior, size_t samples,
                               rdt_random *random, rdt_error *error) {
    sampler from = {model,
                    rdt_model_column(model, "count"),
                    rdt_model_column(model, RDT_REWARD_LOWER),
                    rdt_model_column(model, RDT_REWARD_UPPER),
                    rdt_model_is_open(model),
                    prior,
                    rdt_settings_number(&model->settings, RDT_LEAST_REWARD),
                    rdt_settings_number(&model->settings, RDT_MOST_REWARD),
                    samples,
                    .random = random};
    rdt_ziggurat_build(&from.layers);
    rdt_layout layout = {.source = model->source, .normalize = true};
    return check_sampler(&from, error) ? rdt_model_derive(model, &layout, sample_row, &from, error)
                                       : NULL;
}

rdt_model *rdt_sample_posterior(const rdt_model *model, const rdt_trial *given, rdt_error *error) {
    rdt_trial trial;
    bool ready = rdt_settings_take(rdt_trial_table(), given, &trial, error) &&
                 (trial.samples || rdt_fail(error, RDT_BAD_USAGE, "give a number of samples"));
    return ready ? rdt_posterior_model(model, trial.prior, trial.samples, &(rdt_random){trial.seed},
                                       error)
                 : NULL;
}
