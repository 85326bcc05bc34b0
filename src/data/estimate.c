/* Turns counts into a model whose sets hold the true one with the stated confidence.
 *
 * The risk, 1 - confidence, is shared evenly: among rows for Weissman's radii, and among both ends
 * of every possible transition for Clopper and Pearson's intervals. Random rewards take half of it,
 * and share that among the possible transitions. */
#include "base/memory.h"
#include "base/number.h"
#include "data/bounds.h"
#include "data/options.h"
#include "data/posterior.h"
#include "model/derive.h"

/* The builder drops a column that holds no number. */
enum {
    COUNT,
    RADIUS,
    LOWER,
    UPPER,
    REWARD_LOWER,
    REWARD_UPPER,
    COLUMNS
};

static const char *const column_names[COLUMNS] = {"count", "radius",         "lower",
                                                  "upper", RDT_REWARD_LOWER, RDT_REWARD_UPPER};

typedef struct estimator {
    const rdt_estimation *estimation;
    rdt_evidence evidence;
    bool guarantees, random_rewards;
    double risk;        /* for the probabilities; random rewards have as much again */
    double least, most; /* of a reward; NaN if that is unknown */
    double *radii;      /* by row, for the Dirichlet method */
} estimator;

static bool refuse_range(const estimator *work, const char *why, rdt_error *error) {
    const rdt_evidence *evidence = &work->evidence;
    return rdt_fail(
        error, RDT_BAD_USAGE,
        "%s, so give the least and the greatest reward that a step could pay, with --reward-range. "
        "Those in the log run from %s to %s",
        why, rdt_format_number(evidence->least).text, rdt_format_number(evidence->most).text);
}

static bool bound_reward(const estimator *work, const rdt_sighting *seen, rdt_transition *line,
                         double *columns, rdt_error *error) {
    if (!seen && isnan(work->least))
        return refuse_range(work, "the log does not show every possible transition", error);
    line->reward =
        seen ? fmin(fmax(seen->reward, seen->least), seen->most) : work->least / 2 + work->most / 2;
    columns[REWARD_LOWER] = columns[REWARD_UPPER] = NAN;
    if (!work->guarantees || (seen && !work->random_rewards) || work->least == work->most)
        return true;
    double margin = seen ? rdt_hoeffding_margin(work->most - work->least, seen->count,
                                                work->risk / (double)work->evidence.possible)
                         : INFINITY;
    columns[REWARD_LOWER] = fmax(line->reward - margin, work->least);
    columns[REWARD_UPPER] = fmin(line->reward + margin, work->most);
    return true;
}

static double radius_of(const estimator *work, const rdt_row_evidence *found, size_t row) {
    if (work->estimation->method == RDT_WEISSMAN)
        return rdt_weissman_radius(found->possible, found->total,
                                   work->risk / (double)work->evidence.rows);
    return work->radii ? work->radii[row] : NAN;
}

static void bound_probability(const estimator *work, const rdt_row_evidence *found, size_t i,
                              rdt_transition *line, double *columns) {
    const rdt_estimation *estimation = work->estimation;
    columns[COUNT] = found->counts[i];
    line->probability = estimation->method == RDT_DIRICHLET || found->total == 0
                            ? rdt_posterior_mean(found, i, estimation->prior)
                            : found->counts[i] / found->total;
    if (estimation->method != RDT_CLOPPER_PEARSON)
        return;
    double risk = work->risk / 2 / (double)work->evidence.possible;
    columns[LOWER] =
        found->possible < 2 ? 1 : rdt_binomial_lower(found->counts[i], found->total, risk);
    columns[UPPER] = rdt_binomial_upper(found->counts[i], found->total, risk);
}

static bool estimate_row(void *context, rdt_builder *builder, rdt_transition line, size_t state,
                         size_t row, rdt_error *error) {
    estimator *work = context;
    rdt_evidence *evidence = &work->evidence;
    const rdt_row_evidence *found = rdt_evidence_row(evidence, state, row);
    /* A nominal model cannot doubt a row, so it leaves out one that may not even exist. */
    bool doubtful = !work->guarantees && !work->estimation->outline && found->total == 0 &&
                    rdt_evidence_leaves(evidence, state);
    if (evidence->terminal[state] || doubtful)
        return true;
    double columns[COLUMNS] = {
        [RADIUS] = radius_of(work, found, row), [LOWER] = NAN, [UPPER] = NAN};
    line.columns = columns;
    for (size_t i = 0; i < found->count; i++) {
        line.next_state = rdt_model_state_name(evidence->outline, found->next[i]);
        bound_probability(work, found, i, &line, columns);
        if (!bound_reward(work, found->seen[i], &line, columns, error) ||
            !rdt_builder_add(builder, &line, error))
            return false;
    }
    return true;
}

static bool prepare(estimator *work, rdt_error *error) {
    const rdt_estimation *estimation = work->estimation;
    work->guarantees = estimation->method != RDT_NOMINAL;
    work->random_rewards = estimation->random_rewards || work->evidence.rewards_vary;
    work->risk = (1 - estimation->confidence) / (work->random_rewards ? 2 : 1);
    bool guessed = !work->guarantees && isnan(estimation->reward_range[0]);
    work->least = guessed ? work->evidence.least : estimation->reward_range[0];
    work->most = guessed ? work->evidence.most : estimation->reward_range[1];
    if (isnan(work->least) && (work->evidence.open || work->random_rewards))
        return refuse_range(work,
                            work->evidence.open
                                ? "a successor that the log never shows is still possible"
                                : "a transition's reward is random",
                            error);
    return estimation->method != RDT_DIRICHLET ||
           (work->radii = rdt_credible_radii(&work->evidence, estimation, work->risk, error));
}

static bool record_defaults(const estimator *work, rdt_settings *settings, rdt_error *error) {
    const char *set = work->estimation->method == RDT_CLOPPER_PEARSON ? "interval" : "l1";
    return (!work->guarantees || rdt_settings_put(settings, RDT_DEFAULT_SET, set, error)) &&
           (!work->guarantees || !work->evidence.sparse ||
            (rdt_settings_put(settings, RDT_DEFAULT_SUPPORT, "all", error) &&
             rdt_settings_put(settings, RDT_LEAST_REWARD, rdt_format_number(work->least).text,
                              error) &&
             rdt_settings_put(settings, RDT_MOST_REWARD, rdt_format_number(work->most).text,
                              error)));
}

rdt_model *rdt_estimate_model(const rdt_tally *tally, const rdt_estimation *estimation,
                              rdt_error *error) {
    estimator work = {.estimation = estimation};
    rdt_layout layout = {.source = tally->source, .column_count = COLUMNS, .columns = column_names};
    rdt_model *model = NULL;
    if (rdt_estimation_check(estimation, error) &&
        rdt_evidence_open(&work.evidence, tally, estimation, error) && prepare(&work, error))
        model = rdt_model_derive(work.evidence.outline, &layout, estimate_row, &work, error);
    if (model && !record_defaults(&work, &model->settings, error)) {
        rdt_model_free(model);
        model = NULL;
    }
    rdt_evidence_close(&work.evidence);
    free(work.radii);
    return model;
}
