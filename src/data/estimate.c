/* Turns counts into a model whose sets hold the true one with the stated confidence.
 *
 * The rewards take half of the risk, 1 - confidence, unless they are certain. Each part is shared
 * evenly among the rows or transitions that are possible. Where no outline says which those are, it
 * is shared among those that the log shows, with bounds that hold however many others there are.
 *
 * A row's successive draws are independent however its visits were chosen, so bounds that hold at
 * every number of draws hold for any policy and any rule for ending the log. */
#include "base/error.h"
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
    bool guarantees, discovers; /* the second, if only the log tells the states */
    rdt_risk risk;      /* for the probabilities; rewards that may vary have as much again */
    double least, most; /* of a reward; NaN if that is unknown */
    double *radii;      /* by row, for the Dirichlet method */
} estimator;

static rdt_risk row_risk(const estimator *work) {
    return rdt_risk_share(work->risk, work->discovers ? rdt_open_share(work->evidence.tried)
                                                      : 1 / (double)work->evidence.rows);
}

static rdt_risk transition_risk(const estimator *work) {
    return rdt_risk_share(work->risk, work->discovers ? rdt_open_share(work->evidence.tally->count)
                                                      : 1 / (double)work->evidence.possible);
}

static bool refuse_range(const estimator *work, const char *why, rdt_error *error) {
    const rdt_evidence *evidence = &work->evidence;
    return rdt_fail(
        error, RDT_BAD_USAGE,
        "%s, so give the least and the greatest reward that a step could pay, with --reward-range. "
        "Those in the log run from %s to %s",
        why, rdt_format_number(evidence->least).text, rdt_format_number(evidence->most).text);
}

/* A reward that never varied may yet have rare other values. The log chooses between that bound and
 * the general one, so each has half the risk. */
static rdt_span reward_bounds(const estimator *work, const rdt_sighting *seen, double mean) {
    bool random = work->estimation->random_rewards;
    rdt_risk risk = rdt_risk_share(transition_risk(work), random ? 1 : 0.5);
    double least = work->least, most = work->most, width = most - least;
    if (!seen)
        return (rdt_span){least, most};
    if (!random && !rdt_reward_varies(seen)) {
        double doubt = rdt_unanimous_doubt(seen->count, risk);
        return (rdt_span){mean - doubt * (mean - least), mean + doubt * (most - mean)};
    }
    rdt_span share = rdt_mean_bounds((mean - least) / width, seen->count, risk);
    return (rdt_span){least + share.lower * width, least + share.upper * width};
}

/* A reward that was never seen is guessed from the log alone. Any guess from the range would make
 * the nominal model, and its policy, depend on how cautiously that was declared. */
static double guess_reward(const estimator *work, const rdt_sighting *seen) {
    return seen ? fmin(fmax(seen->reward, seen->least), seen->most)
                : fmin(fmax(work->evidence.mean, work->least), work->most);
}

static bool bound_reward(const estimator *work, const rdt_sighting *seen, rdt_transition *line,
                         double *columns, rdt_error *error) {
    if (!seen && isnan(work->least))
        return refuse_range(work, "the log does not show every possible transition", error);
    double mean = line->reward = guess_reward(work, seen);
    columns[REWARD_LOWER] = columns[REWARD_UPPER] = NAN;
    if (!work->guarantees || (seen && work->estimation->fixed_rewards) || work->least == work->most)
        return true;
    rdt_span bounds = reward_bounds(work, seen, mean);
    columns[REWARD_LOWER] = fmax(fmin(bounds.lower, mean), work->least);
    columns[REWARD_UPPER] = fmin(fmax(bounds.upper, mean), work->most);
    return true;
}

static double radius_of(const estimator *work, const rdt_row_evidence *found, size_t row) {
    if (work->estimation->method != RDT_WEISSMAN)
        return work->radii ? work->radii[row] : NAN;
    return work->discovers ? rdt_discovery_radius(found->shown, found->total, row_risk(work))
                           : rdt_weissman_radius(found->possible, found->total, row_risk(work));
}

/* Where only the log tells the states, half the risk goes to the successors that it shows, which
 * are bounded from below, and half to all the others, which are bounded from above. */
static rdt_span chance_bounds(const estimator *work, const rdt_row_evidence *found, double count) {
    if (!work->discovers)
        return found->possible < 2 ? (rdt_span){1, 1}
                                   : rdt_chance_bounds(count, found->total, transition_risk(work));
    if (count > 0)
        return (rdt_span){
            rdt_discovered_lower(count, found->total, rdt_risk_share(transition_risk(work), 0.5)),
            1};
    return (rdt_span){
        0, rdt_unseen_upper(found->shown, found->total, rdt_risk_share(row_risk(work), 0.5))};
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
    rdt_span bounds = chance_bounds(work, found, found->counts[i]);
    columns[LOWER] = bounds.lower;
    columns[UPPER] = bounds.upper;
}

/* A nominal model cannot doubt a row, and its policy would chase any guess that happened to look
 * good. So it leaves out an untried row, if the log tries another in that state, unless the row's
 * successors and rewards are declared: a robust model would have that knowledge too. */
static bool is_left_out(const estimator *work, const rdt_row_evidence *found, size_t state) {
    bool declared = work->estimation->known_rewards && !work->evidence.open;
    return !work->guarantees && found->total == 0 && !declared &&
           rdt_evidence_leaves(&work->evidence, state);
}

static bool estimate_row(void *context, rdt_builder *builder, rdt_transition line, size_t row,
                         rdt_error *error) {
    estimator *work = context;
    rdt_evidence *evidence = &work->evidence;
    size_t state = rdt_model_state_of(evidence->outline, row);
    const rdt_row_evidence *found = rdt_evidence_row(evidence, state, row);
    if (evidence->terminal[state] || is_left_out(work, found, state))
        return true;
    double columns[COLUMNS] = {[RADIUS] = radius_of(work, found, row),
                               [LOWER] = NAN,
                               [UPPER] = NAN,
                               [REWARD_LOWER] = NAN,
                               [REWARD_UPPER] = NAN};
    line.columns = columns;
    for (size_t i = 0; i < found->count; i++) {
        line.next_state = rdt_model_state_name(evidence->outline, found->next[i]);
        bound_probability(work, found, i, &line, columns);
        if (work->estimation->known_rewards)
            line.reward = rdt_declared_reward(evidence, row, found->next[i]);
        else if (!bound_reward(work, found->seen[i], &line, columns, error))
            return false;
        if (!rdt_builder_add(builder, &line, error))
            return false;
    }
    return true;
}

static bool prepare(estimator *work, rdt_error *error) {
    const rdt_estimation *estimation = work->estimation;
    work->guarantees = estimation->method != RDT_NOMINAL;
    work->discovers = !estimation->outline;
    bool certain = estimation->fixed_rewards || estimation->known_rewards;
    work->risk = (rdt_risk){(1 - estimation->confidence) / (certain ? 1 : 2), estimation->textbook};
    bool guessed = !work->guarantees && isnan(estimation->reward_range[0]);
    work->least = guessed ? work->evidence.least : estimation->reward_range[0];
    work->most = guessed ? work->evidence.most : estimation->reward_range[1];
    if (isnan(work->least) && !estimation->known_rewards && (work->evidence.open || !certain))
        return refuse_range(work,
                            work->evidence.open
                                ? "a successor that the log never shows is still possible"
                                : "without --fixed-rewards a transition's reward may be random",
                            error);
    /* A state that the log never leaves may then be terminal, which is as if it paid 0 for ever. */
    if (work->guarantees && work->discovers && !estimation->terminal) {
        work->least = fmin(work->least, 0);
        work->most = fmax(work->most, 0);
    }
    return estimation->method != RDT_DIRICHLET ||
           (work->radii =
                rdt_credible_radii(&work->evidence, estimation, work->risk.chance, error));
}

static bool record_defaults(const estimator *work, rdt_settings *settings, rdt_error *error) {
    const char *set = work->estimation->method == RDT_CLOPPER_PEARSON ? "interval" : "l1";
    if (!work->guarantees)
        return true;
    if (!rdt_settings_put(settings, RDT_DEFAULT_SET, set, error))
        return false;
    /* Without a range, an unlisted successor pays its row's one reward, as a known one does. */
    return !work->evidence.sparse ||
           (rdt_settings_put(settings, RDT_DEFAULT_SUPPORT, "all", error) &&
            (work->estimation->known_rewards ||
             (rdt_settings_put(settings, RDT_LEAST_REWARD, rdt_format_number(work->least).text,
                               error) &&
              rdt_settings_put(settings, RDT_MOST_REWARD, rdt_format_number(work->most).text,
                               error))));
}

rdt_model *rdt_estimate_model(const rdt_tally *tally, const rdt_estimation *given,
                              rdt_error *error) {
    rdt_estimation own, *estimation = &own;
    estimator work = {.estimation = estimation};
    rdt_layout layout = {.source = tally->source, .column_count = COLUMNS, .columns = column_names};
    rdt_model *model = NULL;
    if (rdt_estimation_take(given, estimation, error) &&
        rdt_evidence_open(&work.evidence, tally, estimation, error) && prepare(&work, error))
        model = rdt_model_derive(work.evidence.outline, &layout, estimate_row, &work, error);
    model = rdt_model_if(model, model && record_defaults(&work, &model->settings, error));
    rdt_evidence_close(&work.evidence);
    free(work.radii);
    return model;
}
