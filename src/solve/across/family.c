/* A function that is affine in each parameter is the multilinear interpolation of its corners, so
 * then only those, and the points that test the claim, are asked of the user. */
#include "solve/across/family.h"

#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/random.h"
#include "model/join.h"

enum {
    TEST_POINTS = 16
};
/* A greater difference from the interpolation, beside a chance of 1 or the largest reward, is more
 * than rounding. */
#define MISS 1e-10

rdt_box_point rdt_corner(const rdt_box *box, const rdt_box_point *low, const rdt_box_point *high,
                         size_t index) {
    rdt_box_point corner = *low;
    for (size_t i = 0; i < box->count; i++)
        corner.share[i] = (index >> i & 1 ? high : low)->share[i];
    return corner;
}

rdt_box_point rdt_diagonal_point(double share) {
    rdt_box_point point;
    for (size_t i = 0; i < RDT_MOST_PARAMETERS; i++)
        point.share[i] = share;
    return point;
}

void rdt_point_values(const rdt_box *box, const rdt_box_point *point, double *values) {
    for (size_t i = 0; i < box->count; i++) {
        double value = (1 - point->share[i]) * box->low[i] + point->share[i] * box->high[i];
        values[i] = rdt_min(rdt_max(value, box->low[i]), box->high[i]);
    }
}

/* "wear=0.6, cost=2" */
static rdt_row_text name_point(const rdt_box *box, const rdt_box_point *point) {
    rdt_row_text name;
    double values[RDT_MOST_PARAMETERS];
    rdt_point_values(box, point, values);
    for (size_t i = 0, used = 0; i < box->count && used < sizeof name.text; i++)
        used +=
            (size_t)snprintf(name.text + used, sizeof name.text - used, "%s%s=%s", i ? ", " : "",
                             box->names[i], rdt_round_number(values[i], 10).text);
    return name;
}

typedef struct batch {
    rdt_model **models;
    rdt_row_text *texts;
    const char **names;
} batch;

static bool ask_for_models(const rdt_box *box, const rdt_box_point *points, size_t count,
                           batch *asked, rdt_error *error) {
    if (!(asked->models = (rdt_model **)rdt_allocate(count, sizeof(rdt_model *), error)) ||
        !(asked->names = (const char **)rdt_allocate(count, sizeof(char *), error)) ||
        !RDT_NEW(asked->texts, count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        double values[RDT_MOST_PARAMETERS];
        rdt_point_values(box, &points[i], values);
        asked->texts[i] = name_point(box, &points[i]);
        asked->names[i] = asked->texts[i].text;
        if (!(asked->models[i] = box->function(box->context, values, error)))
            return rdt_fail_within(error, "the box has no valid model at %s", asked->names[i]);
    }
    return true;
}

static bool ask(const rdt_family *family, const rdt_box_point *points, size_t count,
                rdt_ensemble *ensemble, rdt_error *error) {
    batch asked = {0};
    rdt_model *joined =
        ask_for_models(family->box, points, count, &asked, error)
            ? rdt_model_join_like(family->frame->model, "the box's own model",
                                  (const rdt_model *const *)asked.models, asked.names, count, error)
            : NULL;
    for (size_t i = 0; asked.models && i < count; i++)
        rdt_model_free(asked.models[i]);
    free((void *)asked.models);
    free((void *)asked.names);
    free(asked.texts);
    bool done = joined && rdt_ensemble_of_outcomes(ensemble, family->frame, joined, error);
    rdt_model_free(joined);
    return done;
}

static bool interpolate(const rdt_family *family, const rdt_box_point *points, size_t count,
                        rdt_ensemble *ensemble, rdt_error *error) {
    size_t corners = family->corners.models;
    double *weights;
    if (!RDT_NEW(weights, count * corners, error))
        return false;
    for (size_t m = 0; m < count; m++) {
        double *weight = weights + m * corners;
        weight[0] = 1;
        for (size_t i = 0, filled = 1; filled < corners; i++, filled *= 2)
            for (size_t corner = 0; corner < filled; corner++) {
                weight[filled + corner] = weight[corner] * points[m].share[i];
                weight[corner] *= 1 - points[m].share[i];
            }
    }
    bool done = rdt_ensemble_mix(ensemble, &family->corners, weights, count, error);
    free(weights);
    return done;
}

bool rdt_family_at(const rdt_family *family, const rdt_box_point *points, size_t count,
                   rdt_ensemble *ensemble, rdt_error *error) {
    *ensemble = (rdt_ensemble){0};
    return (family->box->affine ? interpolate : ask)(family, points, count, ensemble, error);
}

/* Adds `factor` times the chances of a row of the only model. */
static void scatter(double *chances, const rdt_ensemble *ensemble, size_t row, double factor) {
    for (size_t i = ensemble->first_strip[row]; i < ensemble->first_strip[row + 1]; i++)
        chances[ensemble->strip[i].next] += factor * ensemble->chance[ensemble->strip[i].at];
}

/* Writes what the row gets wrong, if anything. `chances` is zero by state, and is left so. */
static bool row_misses(const rdt_ensemble *given, const rdt_ensemble *claimed, size_t row,
                       double *chances, rdt_row_text *what) {
    size_t wrong = RDT_NONE;
    scatter(chances, given, row, 1);
    scatter(chances, claimed, row, -1);
    for (const rdt_ensemble *side = given; side; side = side == given ? claimed : NULL)
        for (size_t i = side->first_strip[row]; i < side->first_strip[row + 1]; i++) {
            wrong = fabs(chances[side->strip[i].next]) > MISS ? side->strip[i].next : wrong;
            chances[side->strip[i].next] = 0;
        }
    if (wrong != RDT_NONE)
        snprintf(what->text, sizeof what->text, "the chance of reaching '%.140s' from",
                 rdt_model_state_name(given->frame->model, wrong));
    else if (fabs(given->reward[row] - claimed->reward[row]) > MISS * claimed->reward_size)
        snprintf(what->text, sizeof what->text, "the expected reward of");
    else
        return false;
    return true;
}

static bool compare(const rdt_family *family, const rdt_box_point *point, const rdt_ensemble *given,
                    const rdt_ensemble *claimed, double *chances, rdt_error *error) {
    const rdt_model *model = family->frame->model;
    rdt_row_text what;
    for (size_t state = 0; state < model->states; state++)
        for (size_t row = model->first_row[state]; row < model->first_row[state + 1]; row++)
            if (!family->frame->stops[state] && row_misses(given, claimed, row, chances, &what))
                return rdt_fail(error, RDT_BAD_INPUT,
                                "the model is declared affine in each parameter, but at %s, %s %s "
                                "is not what the box's corners imply",
                                name_point(family->box, point).text, what.text,
                                rdt_model_row_name(model, row).text);
    return true;
}

static bool test_claim(const rdt_family *family, rdt_error *error) {
    rdt_random random = {1};
    double *chances;
    bool holds = RDT_NEW(chances, family->frame->states, error);
    for (size_t test = 0; holds && test < TEST_POINTS; test++) {
        rdt_box_point point = {{0}};
        for (size_t i = 0; i < family->box->count; i++)
            point.share[i] = rdt_random_uniform(&random);
        rdt_ensemble given = {0}, claimed = {0};
        holds = ask(family, &point, 1, &given, error) &&
                interpolate(family, &point, 1, &claimed, error) &&
                compare(family, &point, &given, &claimed, chances, error);
        rdt_ensemble_close(&given);
        rdt_ensemble_close(&claimed);
    }
    free(chances);
    return holds;
}

static bool take_corners(rdt_family *family, rdt_error *error) {
    size_t count = (size_t)1 << family->box->count;
    rdt_box_point low = rdt_diagonal_point(0), high = rdt_diagonal_point(1), *corners;
    if (!RDT_NEW(corners, count, error))
        return false;
    for (size_t i = 0; i < count; i++)
        corners[i] = rdt_corner(family->box, &low, &high, i);
    bool done = ask(family, corners, count, &family->corners, error);
    free(corners);
    return done;
}

bool rdt_box_check(const rdt_box *box, rdt_error *error) {
    if (box->size < sizeof *box || !box->function || !box->names || !box->low || !box->high)
        return rdt_fail(error, RDT_BAD_USAGE, "a box needs its size, names, ends and function");
    if (box->count < 1 || box->count > (box->affine ? RDT_MOST_AFFINE : RDT_MOST_PARAMETERS))
        return rdt_fail(error, RDT_BAD_USAGE,
                        "a box has from 1 to %d parameters, or to %d if it is affine, and not %zu",
                        RDT_MOST_PARAMETERS, RDT_MOST_AFFINE, box->count);
    for (size_t i = 0; i < box->count; i++)
        if (!(isfinite(box->low[i]) && isfinite(box->high[i]) && box->low[i] <= box->high[i]))
            return rdt_fail(error, RDT_BAD_USAGE,
                            "the box holds no value of '%.80s', which runs from %s to %s",
                            box->names[i], rdt_format_number(box->low[i]).text,
                            rdt_format_number(box->high[i]).text);
    return true;
}

bool rdt_family_open(rdt_family *family, const rdt_box *box, const rdt_frame *frame,
                     rdt_error *error) {
    *family = (rdt_family){.box = box, .frame = frame};
    return !box->affine || (take_corners(family, error) && test_claim(family, error) &&
                            (family->scenarios = rdt_set_load("scenarios", error)));
}

void rdt_family_close(rdt_family *family) {
    rdt_ensemble_close(&family->corners);
    rdt_set_free(family->scenarios);
}
