#include "formats/language/sources.h"

#include <string.h>
#include <unistd.h>

#include <redoubt/inspect.h>

#include "base/caller.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/language/program.h"
#include "formats/stream.h"

enum {
    LONGEST_SOURCE = 64 << 20
};

static bool read_text(rdt_source *source, FILE *file, rdt_error *error) {
    size_t length = 0, capacity = 0;
    for (size_t more = 1; more; length += more)
        if (!(length <= LONGEST_SOURCE ||
              rdt_refuse_at(error, source->title, 0, "the text is longer than %d MiB",
                            LONGEST_SOURCE >> 20)) ||
            !rdt_reserve(&source->text, &capacity, length + RDT_BLOCK_BYTES + 1, 1, error) ||
            !rdt_input_block(file, source->title, source->text + length, &more, error))
            return false;
    size_t mark = rdt_byte_order_mark(source->text);
    memmove(source->text, source->text + mark, length + 1 - mark);
    return true;
}

bool rdt_source_read(rdt_source *source, const char *path, rdt_error *error) {
    source->title = rdt_copy_text(rdt_input_name(path), error);
    FILE *file = source->title ? rdt_input_open(path, error) : NULL;
    bool done = file && read_text(source, file, error);
    if (file)
        rdt_input_close(file);
    return done;
}

/* Takes the first of NAME.props, NAME.EXTENSION.props and NAME.pctl, if there is any. */
static bool read_beside(rdt_source *source, const char *path, const rdt_caller *caller,
                        rdt_error *error) {
    char longer[64];
    snprintf(longer, sizeof longer, "%.40s.props", rdt_extension(path));
    const char *const endings[] = {".props", longer, ".pctl"};
    bool done = true;
    for (size_t i = 0; done && !source->text && i < sizeof endings / sizeof *endings; i++) {
        char *beside = rdt_path_beside(path, endings[i], error);
        rdt_announce_file(caller, beside);
        done = beside && (access(beside, F_OK) != 0 || rdt_source_read(source, beside, error));
        free(beside);
    }
    return done;
}

/* Joins the texts with commas. */
static bool give_source(rdt_source *source, const char *title, const char *const *texts,
                        size_t count, rdt_error *error) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += strlen(texts[i]) + 1;
    if (count &&
        !((source->title = rdt_copy_text(title, error)) && RDT_NEW(source->text, size, error)))
        return false;
    char *end = source->text;
    for (size_t i = 0; i < count; i++)
        end = stpcpy(stpcpy(end, i ? "," : ""), texts[i]);
    return true;
}

static bool choose_rewards(const rdt_model *model, rdt_reading *reading, rdt_property *head,
                           rdt_error *error) {
    const rdt_source *source = &model->definitions.source[RDT_QUESTION_SOURCE];
    rdt_parser parser = rdt_parser_open(model, source->title, source->text, error);
    bool done = rdt_parse_property_head(&parser, head);
    rdt_parser_close(&parser);
    reading->rewards_unused = head->letter != 'R';
    if (!reading->reward && !reading->reward_file_count && *head->reward.text)
        reading->reward = head->reward.text;
    return done;
}

bool rdt_take_questions(rdt_model *model, const char *path, rdt_reading *reading,
                        rdt_property *head, rdt_error *error) {
    rdt_source *source = model->definitions.source, *file = &source[RDT_PROPERTY_SOURCE];
    const char *property = reading->property;
    return (reading->property_file ? rdt_source_read(file, reading->property_file, error)
                                   : !property || !rdt_names_property(property) ||
                                         read_beside(file, path, reading->caller, error)) &&
           give_source(&source[RDT_CONSTANT_SOURCE], "--const", reading->constants.text,
                       reading->constants.count, error) &&
           give_source(&source[RDT_QUESTION_SOURCE], "the property", &property, !!property,
                       error) &&
           rdt_declare_questions(model, error) &&
           (!property || choose_rewards(model, reading, head, error));
}

rdt_model *rdt_read_with_questions(rdt_reader *read, const char *path, const rdt_reading *reading,
                                   rdt_error *error) {
    rdt_model holder = {0}, *model = NULL;
    rdt_reading asked = *reading;
    rdt_property head;
    if (rdt_take_questions(&holder, path, &asked, &head, error) &&
        (model = read(path, &asked, error)))
        model->definitions = holder.definitions;
    else
        rdt_definitions_free(&holder.definitions);
    return model;
}

static bool declare_program(rdt_model *model, rdt_error *error) {
    const rdt_source *source = &model->definitions.source[RDT_MODEL_SOURCE];
    if (!source->text)
        return true;
    rdt_outline outline = {0};
    rdt_parser parser = rdt_parser_open(model, source->title, source->text, error);
    bool done = rdt_parse_outline(&parser, model, &outline);
    rdt_outline_free(&outline);
    rdt_parser_close(&parser);
    return done;
}

bool rdt_model_set_questions(rdt_model *model, const rdt_questions *questions, rdt_error *error) {
    const char *offered = questions->reward_structures, *misspelling = questions->misspelling;
    model->definitions.cut_short = questions->cut_short && questions->text[RDT_QUESTION_SOURCE];
    model->paid_structure = questions->paid_structure;
    bool done = (!offered || (model->offered_rewards = rdt_copy_text(offered, error))) &&
                (!misspelling || (model->misspelling = rdt_copy_text(misspelling, error)));
    for (rdt_source_role role = 0; done && role < RDT_SOURCES; role++)
        done = give_source(&model->definitions.source[role], questions->title[role],
                           &questions->text[role], questions->text[role] != NULL, error);
    return done && declare_program(model, error) && rdt_declare_questions(model, error);
}
