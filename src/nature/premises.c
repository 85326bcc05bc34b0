#include "nature/premises.h"

#include <string.h>

#include <redoubt/caller.h>

#include "model/twins.h"
#include "nature/columns.h"
#include "nature/set.h"

static const char *keep_row(rdt_row *row) {
    memcpy(row->q, row->p, row->count * sizeof *row->q);
    return NULL;
}

const rdt_plugin rdt_nominal_plugin = {
    RDT_PLUGIN_HEADER, .name = "nominal", .worst = keep_row,
    .help = "no uncertainty, whatever columns or settings the model has"};

bool rdt_set_is_nominal(const rdt_set *set) {
    return set && set->plugin.worst == keep_row;
}

/* The first column that describes uncertainty which the model's default set would not read. */
static const char *unread_column(const rdt_model *model) {
    static const char *const names[] = {"radius", "lower", "upper", RDT_REWARD_LOWER,
                                        RDT_REWARD_UPPER};
    if (model->outcomes > 1 && !model->settings.text[RDT_DEFAULT_SET])
        return rdt_model_find_column(model, "radius") ? "radius" : NULL;
    if (rdt_model_default_set(model))
        return NULL;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (rdt_model_find_column(model, names[i]))
            return names[i];
    return NULL;
}

static bool check_set(const rdt_model *model, const rdt_set *set, rdt_error *error) {
    const char *column = set ? NULL : unread_column(model);
    if (column) /* a misspelt bound beside it would be the cause */
        return rdt_check_columns(model, NULL, error) &&
               rdt_refuse_at(error, model->source, 0,
                             "no set is given to read the column '%s'; name one, as in --set %s, "
                             "or solve without uncertainty with --set nominal",
                             column,
                             strcmp(column, "radius") ? "interval"
                             : model->outcomes > 1    ? "scenarios"
                                                      : "l1");
    return model->probability || !rdt_set_is_nominal(set) ||
           rdt_refuse_at(error, model->source, 0,
                         "the set 'nominal' needs probabilities, and the model has only bounds");
}

bool rdt_check_premises(const rdt_model *model, const rdt_set *set, rdt_error *error) {
    return rdt_check_misspelling(model, error) && check_set(model, set, error);
}
