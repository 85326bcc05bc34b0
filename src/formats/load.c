/* Chooses a model's reader, and adds the start distribution. */
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "formats/side_table.h"
#include "model/model.h"

static bool read_start(rdt_model *model, const char *path, rdt_error *error) {
    static const rdt_parameter chance = {.name = "probability", .maximum = 1};
    rdt_side_table table;
    if (!rdt_side_table_read(model, path, &chance, &table, error))
        return false;
    bool done = table.shape == RDT_PER_STATE ||
                rdt_fail(error, RDT_BAD_INPUT, "a start distribution has the key state alone");
    for (size_t state = 0; done && state < model->states; state++)
        if (isnan(table.values[state]))
            table.values[state] = 0;
    done = done && rdt_model_set_start(model, table.values, error);
    free(table.values);
    return done || rdt_fail_within(error, "%s", path);
}

rdt_model *rdt_model_load(const char *path, const rdt_reading *reading, rdt_error *error) {
    if ((reading->format && strcmp(reading->format, "csv") != 0) || reading->reward ||
        reading->reward_file_count) {
        rdt_error_set(error, RDT_BAD_USAGE, "only CSV models, with their own rewards, are read");
        return NULL;
    }
    rdt_model *model = rdt_model_read(path, reading->normalize, error);
    if (model && reading->start && !read_start(model, reading->start, error)) {
        rdt_model_free(model);
        return NULL;
    }
    return model;
}
