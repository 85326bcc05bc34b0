/* Chooses the reader or the writer for a model's format. */
#include <string.h>
#include <strings.h>

#include "base/options.h"
#include "base/spelling.h"
#include "base/text.h"
#include "formats/export.h"
#include "formats/language/sources.h"
#include "formats/stream.h"

#define LANGUAGE_FILES ".prism .pm .nm"

static const struct format {
    const char *name, *extensions; /* with blanks between them */
    rdt_reader *read;
    rdt_writer *write;
} formats[] = {
    {"csv", ".csv", rdt_csv_read, NULL},
    {"prism", ".tra .pexp", rdt_explicit_read, rdt_prism_write},
    {"storm", ".tra", rdt_explicit_read, NULL},
    {"drn", ".drn", rdt_drn_read, rdt_drn_write},
    {"bmdp", ".bmdp", rdt_bmdp_read, NULL},
    {"cassandra", ".mdp", rdt_cassandra_read, NULL},
    {"language", LANGUAGE_FILES, rdt_language_read, NULL},
    {0},
};

static const struct format *const csv = formats;
static const char side_files[] = ".lab .sta .srew .trew .rew";

static const struct format *find_format(const char *name, const char *path, rdt_error *error) {
    rdt_spelling spelling = {.word = name};
    if (name && !strcasecmp(name, "prism") && rdt_has_extension(path, LANGUAGE_FILES))
        name = "language";
    for (const struct format *format = formats; format->name; format++) {
        if (name ? !strcasecmp(name, format->name) : rdt_has_extension(path, format->extensions))
            return format;
        if (name)
            rdt_spelling_offer(&spelling, format->name);
    }
    if (name)
        rdt_fail_unknown(&spelling, "format", error);
    return name ? NULL : csv;
}

static bool check_reading(const char *path, const struct format *format, const rdt_reading *reading,
                          rdt_error *error) {
    if (!reading->format && rdt_has_extension(path, side_files))
        return rdt_refuse_at(error, path, 0,
                             "this is one part of a model; give the .tra file that it belongs to");
    if (reading->columns && format != csv)
        return rdt_fail(error, RDT_BAD_USAGE, "columns are named for a CSV model, not for %s",
                        format->name);
    if (reading->reward_file_count && format->read != rdt_explicit_read)
        return rdt_fail(error, RDT_BAD_USAGE, "reward files go with a .tra model, not with %s",
                        format->name);
    return !reading->reward_file_count || !reading->reward ||
           rdt_fail(error, RDT_BAD_USAGE, "give a reward's name or reward files, not both");
}

rdt_model *rdt_model_load(const char *path, const rdt_reading *given, rdt_error *error) {
    rdt_reading own, *reading = &own;
    if (!rdt_settings_take(rdt_reading_table(), given, reading, error))
        return NULL;
    const struct format *format = find_format(reading->format, path, error);
    if (!format || !check_reading(path, format, reading, error))
        return NULL;
    rdt_model *model = format->read == rdt_language_read
                           ? rdt_language_read(path, reading, error)
                           : rdt_read_with_questions(format->read, path, reading, error);
    return rdt_model_if(
        model, model && (!reading->start || rdt_model_read_start(model, reading->start, error)));
}

bool rdt_model_save(const rdt_model *model, const char *path, const rdt_writing *given,
                    rdt_error *error) {
    rdt_writing own, *writing = &own;
    if (!rdt_settings_take(rdt_writing_table(), given, writing, error))
        return false;
    const struct format *format = find_format(writing->format, path, error);
    if (!format || !rdt_check_rewards_chosen(model, error))
        return false;
    if (!writing->format && rdt_has_extension(path, side_files))
        return rdt_fail(error, RDT_BAD_USAGE,
                        "%s would be one part of a model; name the .tra file, and it comes too",
                        path);
    if (format == csv)
        return rdt_model_write(model, path, error);
    if (!format->write)
        return rdt_fail(error, RDT_BAD_USAGE, "the format %s is only read; write csv, prism or drn",
                        format->name);
    rdt_export out;
    bool done = rdt_export_open(&out, model, format->write == rdt_prism_write, writing->drop, error)
                    ? format->write(&out, path, error)
                    : rdt_fail_in(error, path, 0);
    rdt_export_close(&out);
    return done;
}
