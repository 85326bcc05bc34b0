#include "formats/export.h"

#include <string.h>

#include "base/cell.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/spelling.h"
#include "base/sum.h"
#include "model/derive.h"
#include "model/twins.h"

typedef enum loss {
    OUTCOMES,
    PROBABILITIES,
    COLUMNS,
    SETTINGS,
    START,
    REWARDS,
    VALUATIONS,
    ZEROS,
    VALUE_TYPE,
    LOSSES
} loss;

static const struct {
    const char *word, *what;
} losses[LOSSES] = {
    [OUTCOMES] = {"outcomes", "several outcomes (their mixture would be written)"},
    [PROBABILITIES] = {"probabilities",
                       "probabilities beside bounds (the bounds would be written)"},
    [COLUMNS] = {"columns", "further columns"},
    [SETTINGS] = {"settings", "settings, such as a default set or a discount"},
    [START] = {"start", "a start that is uneven, or differs from the label init"},
    [REWARDS] = {"rewards", "rewards that depend on the next state (their mean would be written)"},
    [VALUATIONS] = {"valuations", "variables that only some states have"},
    [ZEROS] = {"zeros", "transitions of probability 0 (a model checker would count them as edges)"},
    [VALUE_TYPE] = {"value_type", NULL},
};

static bool read_drop(const char *drop, bool allowed[LOSSES], rdt_error *error) {
    for (size_t length; drop && *drop; drop += length + (drop[length] == ',')) {
        char word[64] = "";
        length = strcspn(drop, ",");
        strncat(word, drop, length < sizeof word ? length : sizeof word - 1);
        rdt_spelling spelling = {.word = word};
        loss kind = 0;
        for (; kind < LOSSES && strcmp(word, losses[kind].word) != 0; kind++)
            rdt_spelling_offer(&spelling, losses[kind].word);
        if (kind == LOSSES)
            return rdt_fail_unknown(&spelling, "thing to drop", error);
        allowed[kind] = true;
    }
    return true;
}

static bool refuse_losses(const bool lost[LOSSES], const bool allowed[LOSSES], rdt_error *error) {
    char what[640] = "", words[128] = "", *what_end = what, *words_end = words;
    for (loss kind = 0; kind < LOSSES; kind++) {
        if (lost[kind])
            words_end = stpcpy(stpcpy(words_end, *words ? "," : ""), losses[kind].word);
        if (lost[kind] && !allowed[kind])
            what_end = stpcpy(stpcpy(what_end, *what ? "; " : ""), losses[kind].what);
    }
    return !*what || rdt_fail(error, RDT_BAD_INPUT,
                              "the format cannot hold %s. To write it all the same, give --drop %s",
                              what, words);
}

static bool has_default(const rdt_model *model) {
    for (rdt_model_setting setting = 0; setting < RDT_SETTINGS; setting++)
        if (setting != RDT_REWARD_NAME && model->settings.text[setting])
            return true;
    return false;
}

static void survey_states(rdt_export *out) {
    const rdt_model *model = out->model;
    out->chain = model->most_actions == 1;
    out->valued = rdt_model_is_valued(model);
    for (size_t state = 0; state < model->states; state++) {
        bool terminal = rdt_is_terminal(model, state);
        out->terminals += terminal;
        out->deadlock[state] |= terminal;
        out->chain &= terminal || rdt_export_is_numbered(model, state, model->first_row[state]);
        out->named |= rdt_names_whole(model->state_names, state) != (int64_t)state;
    }
}

/* True if the start is uniform over the states that are marked as initial. */
static bool mark_initial(const rdt_export *out) {
    const rdt_model *model = out->model;
    size_t count = 0;
    if (out->init_label != RDT_NONE)
        rdt_model_label_states(model, out->init_label, &count);
    for (size_t state = 0, labelled = count; !labelled && state < model->states; state++)
        count += out->initial[state] = rdt_model_start(model, state) > 0;
    for (size_t state = 0; state < model->states; state++)
        if (fabs(rdt_model_start(model, state) * (double)count - out->initial[state]) >
            8 * DBL_EPSILON)
            return false;
    return true;
}

static void find_bounds(rdt_export *out, const rdt_model *model) {
    out->model = model;
    out->lower = rdt_model_column(model, "upper") ? rdt_model_column(model, "lower") : NULL;
    out->upper = out->lower ? rdt_model_column(model, "upper") : NULL;
}

static bool is_zero(const rdt_export *out, size_t transition) {
    return (out->upper ? out->upper : out->model->probability)[transition] == 0;
}

static bool has_zeros(const rdt_export *out) {
    for (size_t t = 0; t < out->model->transitions; t++)
        if (is_zero(out, t))
            return true;
    return false;
}

static bool copy_edges(void *context, rdt_builder *builder, rdt_transition line, size_t row,
                       rdt_error *error) {
    const rdt_export *out = context;
    const rdt_model *model = out->model;
    for (size_t t = model->row[row].first; t < model->row[row + 1].first; t++) {
        double bounds[] = {out->lower ? out->lower[t] : NAN, out->upper ? out->upper[t] : NAN};
        line.next_state = rdt_model_state_name(model, model->next[t]);
        line.probability = rdt_model_probability(model, t);
        line.reward = rdt_model_reward(model, row, t);
        line.columns = bounds;
        if (!is_zero(out, t) && !rdt_builder_add(builder, &line, error))
            return false;
    }
    return true;
}

/* Merges the outcomes, and leaves out the zeros. */
static bool simplify(rdt_export *out, rdt_error *error) {
    rdt_layout layout = {.bounds_only = !out->model->probability,
                         .column_count = 2,
                         .columns = (const char *[]){"lower", "upper"}};
    if (!(out->simplified = rdt_model_derive(out->model, &layout, copy_edges, out, error)))
        return false;
    find_bounds(out, out->simplified);
    return true;
}

static bool prepare(rdt_export *out, rdt_error *error) {
    const rdt_model *model = out->model;
    out->init_label = rdt_model_find_label(model, "init");
    out->deadlock_label = rdt_model_find_label(model, "deadlock");
    return RDT_NEW(out->initial, model->states, error) &&
           RDT_NEW(out->deadlock, model->states, error) &&
           rdt_state_labels_make(&out->labels, model, error) &&
           (out->init_label == RDT_NONE || rdt_model_mark(model, "init", out->initial, error)) &&
           (out->deadlock_label == RDT_NONE ||
            rdt_model_mark(model, "deadlock", out->deadlock, error));
}

bool rdt_export_open(rdt_export *out, const rdt_model *model, bool chain_rewards, const char *drop,
                     rdt_error *error) {
    bool allowed[LOSSES] = {0};
    *out = (rdt_export){0};
    find_bounds(out, model);
    bool zeros = has_zeros(out);
    if (!read_drop(drop, allowed, error) || !rdt_check_misspelling(model, error) ||
        ((zeros || model->outcomes > 1) && !simplify(out, error)) || !prepare(out, error))
        return false;
    survey_states(out);
    out->paying = !rdt_model_lacks_rewards(model);
    out->typed = out->lower && !allowed[VALUE_TYPE];
    const bool lost[LOSSES] = {
        [OUTCOMES] = model->outcomes > 1,
        [PROBABILITIES] = out->lower && model->probability,
        [COLUMNS] = model->column_count > (out->lower ? 2 : 0),
        [SETTINGS] = has_default(model),
        [START] = !mark_initial(out),
        [REWARDS] = out->model->reward && !(chain_rewards && out->chain),
        [VALUATIONS] = model->valuations.count && !out->valued,
        [ZEROS] = zeros,
    };
    return refuse_losses(lost, allowed, error);
}

void rdt_export_close(rdt_export *out) {
    rdt_model_free(out->simplified);
    free(out->initial);
    free(out->deadlock);
    rdt_state_labels_free(&out->labels);
}

void rdt_export_chance(const rdt_export *out, FILE *file, size_t transition) {
    if (transition == RDT_NONE) {
        fputs(out->lower ? "[1,1]" : "1", file);
    } else if (out->lower) { /* a bound that is not given is NaN */
        putc('[', file);
        rdt_write_number_cell(file, fmax(out->lower[transition], 0), ',');
        rdt_write_number_cell(file, fmin(out->upper[transition], 1), ']');
    } else {
        fputs(rdt_format_number(out->model->probability[transition]).text, file);
    }
}

bool rdt_export_is_numbered(const rdt_model *model, size_t state, size_t row) {
    return rdt_names_whole(model->action_names, model->action[row]) ==
           (int64_t)(row - model->first_row[state]);
}

double rdt_export_state_reward(const rdt_model *model, size_t state) {
    size_t first = model->first_row[state], end = model->first_row[state + 1];
    for (size_t row = first; row < end; row++)
        if (!model->row[row].one_reward || model->row[row].reward != model->row[first].reward)
            return 0;
    return first < end ? model->row[first].reward : 0;
}

void rdt_write_index(FILE *file, size_t index, char end) {
    rdt_write_number_cell(file, (double)index, end);
}
