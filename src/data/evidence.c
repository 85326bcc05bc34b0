#include "data/evidence.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "model/derive.h"

enum {
    /* Up to here a row lists every state, where that makes its set smaller. */
    MOST_LISTED_STATES = 100
};

static bool take_ends(rdt_evidence *evidence, rdt_error *error) {
    rdt_model *extended;
    bool done = rdt_outline_with_ends(evidence->outline, evidence->tally, &extended, error);
    if (extended) {
        rdt_model_free(evidence->owned);
        evidence->outline = evidence->owned = extended;
    }
    return done;
}

static bool take_outline(rdt_evidence *evidence, const rdt_estimation *estimation,
                         rdt_error *error) {
    const rdt_model *given = estimation->outline;
    evidence->outline = given;
    if (!given || given->outcomes > 1)
        evidence->outline = evidence->owned =
            given ? rdt_model_of_outcome(given, RDT_NONE, error)
                  : rdt_tally_outline(evidence->tally, estimation->terminal, error);
    if (!evidence->outline || !take_ends(evidence, error))
        return false;
    const rdt_model *outline = evidence->outline;
    if (!RDT_NEW(evidence->terminal, outline->states, error))
        return false;
    evidence->open = !given || !estimation->declares_support || rdt_model_is_open(given);
    evidence->sparse =
        evidence->open && (outline->states > MOST_LISTED_STATES ||
                           estimation->method == RDT_WEISSMAN || estimation->method == RDT_NOMINAL);
    for (size_t state = 0; state < outline->states; state++)
        evidence->terminal[state] = rdt_is_terminal(outline, state);
    return !estimation->terminal ||
           rdt_model_mark(outline, estimation->terminal, evidence->terminal, error);
}

#define refuse_step(...) rdt_refuse_at(error, tally->source, seen->line, __VA_ARGS__)

static bool place_sighting(const rdt_evidence *evidence, const rdt_sighting *seen, int64_t *key,
                           rdt_error *error) {
    const rdt_tally *tally = evidence->tally;
    const rdt_model *outline = evidence->outline;
    const char *from = rdt_names_text(tally->states, seen->state),
               *to = rdt_names_text(tally->states, seen->next);
    const char *action = rdt_names_text(tally->actions, seen->action);
    size_t state = rdt_model_find_state(outline, from), next = rdt_model_find_state(outline, to);
    if (state == RDT_NONE || next == RDT_NONE)
        return refuse_step("state '%s' is not among those declared", state == RDT_NONE ? from : to);
    if (evidence->terminal[state])
        return refuse_step("the log leaves state '%s', which is declared terminal", from);
    size_t row = rdt_model_find_row(outline, state, action);
    if (row == RDT_NONE)
        return refuse_step("state '%s' is not declared to have action '%s'", from, action);
    if (!evidence->open && rdt_model_find_transition(outline, row, 0, next) == RDT_NONE)
        return refuse_step("%s leads to '%s', which is outside the declared support",
                           rdt_name_row(from, action).text, to);
    *key = (int64_t)((uint64_t)row << 32 | next);
    return true;
}

static bool note_rewards(rdt_evidence *evidence, const rdt_sighting *seen,
                         const rdt_estimation *estimation, rdt_error *error) {
    const rdt_tally *tally = evidence->tally;
    const double *range = estimation->reward_range;
    if (seen->least < range[0] || seen->most > range[1])
        return refuse_step(
            "this transition pays %s, here or further down, which is outside the reward range",
            rdt_format_number(seen->least < range[0] ? seen->least : seen->most).text);
    evidence->least = fmin(evidence->least, seen->least);
    evidence->most = fmax(evidence->most, seen->most);
    evidence->steps += seen->count;
    evidence->mean += (seen->reward - evidence->mean) * (seen->count / evidence->steps);
    return !estimation->fixed_rewards || !rdt_reward_varies(seen) ||
           refuse_step("rewards are declared fixed, but this transition pays both %s and %s",
                       rdt_format_number(seen->least).text, rdt_format_number(seen->most).text);
}

double rdt_declared_reward(const rdt_evidence *evidence, size_t row, size_t next) {
    const rdt_model *outline = evidence->outline;
    return evidence->open
               ? outline->row[row].reward
               : rdt_model_reward(outline, row, rdt_model_find_transition(outline, row, 0, next));
}

/* A log may keep its rewards in single precision. Random rewards are declared by their means. */
static bool check_known_reward(const rdt_evidence *evidence, const rdt_sighting *seen, int64_t key,
                               const rdt_estimation *estimation, rdt_error *error) {
    const rdt_tally *tally = evidence->tally;
    if (!estimation->known_rewards || estimation->random_rewards)
        return true;
    double known = rdt_declared_reward(evidence, (size_t)(key >> 32), (uint32_t)key);
    double paid = known - seen->least > seen->most - known ? seen->least : seen->most;
    return fabs(paid - known) <= 1e-6 * fabs(known) ||
           refuse_step("this transition pays %s, here or further down, but is declared to pay %s; "
                       "if that is its mean, add --random-rewards",
                       rdt_format_number(paid).text, rdt_format_number(known).text);
}

/* An outline that pays nothing has most likely lost its rewards, or never had any. */
static bool check_known_rewards(const rdt_evidence *evidence, rdt_error *error) {
    const rdt_model *outline = evidence->outline;
    bool pays = outline->reward != NULL;
    for (size_t row = 0; row < outline->rows; row++) {
        pays = pays || outline->row[row].reward != 0;
        if (evidence->open && !outline->row[row].one_reward)
            return rdt_refuse_at(
                error, outline->source, 0,
                "the reward of %s depends on the next state, so it is not known for every "
                "state that may follow; declare those with --support",
                rdt_model_row_name(outline, row).text);
    }
    return pays || rdt_refuse_at(error, outline->source, 0,
                                 "rewards are declared known, but this model has none");
}

static bool order_sightings(rdt_evidence *evidence, const rdt_estimation *estimation,
                            rdt_error *error) {
    const rdt_tally *tally = evidence->tally;
    size_t rows = evidence->outline->rows;
    if (!RDT_NEW(evidence->order, tally->count, error) ||
        !RDT_NEW(evidence->first, rows + 1, error))
        return false;
    for (uint32_t i = 0; i < tally->count; i++) {
        evidence->order[i].item = i;
        if (!place_sighting(evidence, &tally->seen[i], &evidence->order[i].key, error) ||
            !note_rewards(evidence, &tally->seen[i], estimation, error) ||
            !check_known_reward(evidence, &tally->seen[i], evidence->order[i].key, estimation,
                                error))
            return false;
        evidence->first[(evidence->order[i].key >> 32) + 1]++;
    }
    for (size_t row = 0; row < rows; row++) {
        evidence->tried += evidence->first[row + 1] > 0;
        evidence->first[row + 1] += evidence->first[row];
    }
    rdt_sort_ranked(evidence->order, tally->count);
    return true;
}

static size_t possible_successors(const rdt_evidence *evidence, size_t row) {
    return evidence->open ? evidence->outline->states : evidence->outline->row[row].count;
}

bool rdt_evidence_open(rdt_evidence *evidence, const rdt_tally *tally,
                       const rdt_estimation *estimation, rdt_error *error) {
    *evidence = (rdt_evidence){tally, .least = NAN, .most = NAN};
    if (!take_outline(evidence, estimation, error) ||
        (estimation->known_rewards && !check_known_rewards(evidence, error)) ||
        !order_sightings(evidence, estimation, error))
        return false;
    const rdt_model *outline = evidence->outline;
    for (size_t state = 0; state < outline->states; state++)
        for (size_t row = outline->first_row[state];
             !evidence->terminal[state] && row < outline->first_row[state + 1]; row++) {
            evidence->rows += possible_successors(evidence, row) > 1;
            evidence->possible += possible_successors(evidence, row);
        }
    return RDT_NEW(evidence->row.next, outline->states, error) &&
           RDT_NEW(evidence->row.counts, outline->states, error) &&
           (evidence->row.seen =
                rdt_allocate(outline->states, sizeof(const rdt_sighting *), error));
}

void rdt_evidence_close(rdt_evidence *evidence) {
    rdt_model_free(evidence->owned);
    free(evidence->terminal);
    free(evidence->order);
    free(evidence->first);
    free(evidence->row.next);
    free(evidence->row.counts);
    free(evidence->row.seen);
}

const rdt_row_evidence *rdt_evidence_row(rdt_evidence *evidence, size_t state, size_t row) {
    const rdt_model *outline = evidence->outline;
    const rdt_ranked *entry = evidence->order + evidence->first[row],
                     *end = evidence->order + evidence->first[row + 1];
    rdt_row_evidence *made = &evidence->row;
    made->possible = possible_successors(evidence, row);
    made->shown = (size_t)(end - entry);
    made->count = !evidence->sparse ? made->possible : made->shown ? made->shown : 1;
    made->total = 0;
    for (uint32_t i = 0; i < made->count; i++) {
        if (evidence->sparse) /* a row that was never tried must still list something */
            made->next[i] = entry < end ? (uint32_t)entry->key : (uint32_t)state;
        else
            made->next[i] = evidence->open ? i : outline->next[outline->row[row].first + i];
        bool seen = entry < end && (uint32_t)entry->key == made->next[i];
        made->seen[i] = seen ? &evidence->tally->seen[entry++->item] : NULL;
        made->total += made->counts[i] = seen ? made->seen[i]->count : 0;
    }
    return made;
}

bool rdt_evidence_leaves(const rdt_evidence *evidence, size_t state) {
    const uint32_t *first_row = evidence->outline->first_row;
    return evidence->first[first_row[state]] < evidence->first[first_row[state + 1]];
}
