/* Reads a model in the PRISM language: parses it, explores it, and marks its labels. */
#include "base/memory.h"
#include "formats/language/explore.h"
#include "formats/language/sources.h"

typedef struct loader {
    rdt_reading reading;
    rdt_import import;
    rdt_parser parser;
    rdt_outline outline;
    rdt_program program;
    rdt_property property;
    rdt_semantics semantics;
} loader;

static bool parse(loader *load, const char *path, rdt_error *error) {
    rdt_model *model = load->import.model;
    rdt_source *source = &model->definitions.source[RDT_MODEL_SOURCE];
    if (!rdt_source_read(source, path, error))
        return false;
    load->parser = rdt_parser_open(model, source->title, source->text, error);
    return rdt_parse_outline(&load->parser, model, &load->outline) &&
           rdt_take_questions(model, path, &load->reading, &load->property, error) &&
           rdt_labels_add(&model->labels, "init", RDT_NONE, error) &&
           rdt_labels_add(&model->labels, "deadlock", RDT_NONE, error) &&
           rdt_parse_program(&load->parser, model, &load->outline, &load->program);
}

/* What lies beyond the states that decide the property changes no value of those before them. */
static bool find_stop(loader *load) {
    rdt_parser *parser = &load->parser;
    const rdt_source *source = &parser->model->definitions.source[RDT_QUESTION_SOURCE];
    const rdt_property *property = &load->property;
    if (!source->text)
        return true;
    parser->text = source->text;
    parser->token = rdt_token_at(source->text);
    if (!rdt_parse_property(parser, &load->property))
        return false;
    /* Whether a state is a deadlock shows only when it is explored. */
    bool reads_deadlock =
        parser->labels && parser->labels[rdt_model_find_label(parser->model, "deadlock")];
    if (load->reading.all_states || property->looks_past_start || reads_deadlock ||
        !property->target)
        return true;
    load->semantics.stop = property->avoid ? rdt_apply(parser, parser->token, RDT_OP_OR,
                                                       property->target, property->avoid, NULL)
                                           : property->target;
    return load->semantics.stop != NULL;
}

/* With several structures and no word on which is wanted, each is kept for a later property. */
static bool keep_all_structures(loader *load, rdt_error *error) {
    rdt_model *model = load->import.model;
    if (!RDT_NEW(model->structures, load->program.structures, error))
        return false;
    for (size_t i = 0; i < load->program.structures; i++)
        if (!(model->structures[model->structure_count++].name =
                  rdt_copy_text(load->program.structure_name[i], error)))
            return false;
    return true;
}

static bool is_wanted(const rdt_import *import, size_t structure) {
    for (size_t i = 0; i < import->kept; i++)
        if (import->structure[i] == structure)
            return true;
    return import->model->structure_count > 0;
}

static bool choose_rewards(loader *load, rdt_error *error) {
    rdt_program *program = &load->program;
    rdt_reading *reading = &load->reading;
    bool undecided = program->structures > 1 && !reading->reward && !reading->property &&
                     !reading->rewards_unused;
    reading->rewards_unused |= undecided;
    if (!rdt_import_choose_rewards(&load->import, program->structure_name, program->structures,
                                   error) ||
        (undecided && !keep_all_structures(load, error)))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < program->items; i++)
        if (is_wanted(&load->import, program->item[i].structure))
            program->item[kept++] = program->item[i];
    program->items = kept;
    return true;
}

static bool explore(loader *load, rdt_error *error) {
    rdt_semantics *semantics = &load->semantics;
    semantics->parser = &load->parser;
    semantics->program = &load->program;
    semantics->normalize = load->reading.normalize;
    semantics->structures = load->program.structures;
    return (!load->program.has_intervals || rdt_builder_take_bounds(load->import.builder, error)) &&
           rdt_semantics_compile(semantics) && rdt_explore(semantics, &load->import, error);
}

/* A property file's labels may need constants that were not given, so they wait until used. */
static bool mark_labels(loader *load, rdt_error *error) {
    rdt_model *model = load->import.model;
    const rdt_definitions *definitions = &model->definitions;
    for (size_t i = 0; !load->reading.labels_unused && i < load->outline.definitions; i++) {
        const char *at = definitions->definition[i].declared;
        if (definitions->definition[i].kind != RDT_LABEL)
            continue;
        const rdt_node *condition = rdt_parse_definition(&load->parser, i, at);
        bool *marked = NULL;
        bool done =
            condition && RDT_NEW(marked, model->states, error) &&
            (rdt_parser_mark(&load->parser, condition, marked) ||
             rdt_parser_fail_at(&load->parser, at)) &&
            rdt_model_set_label(model, rdt_names_text(definitions->names, i) + 1, marked, error);
        free(marked);
        if (!done)
            return false;
    }
    return true;
}

rdt_model *rdt_language_read(const char *path, const rdt_reading *reading, rdt_error *error) {
    loader load = {.reading = *reading};
    bool done = rdt_import_open(&load.import, path, &load.reading, error) &&
                parse(&load, path, error) && find_stop(&load) && choose_rewards(&load, error) &&
                explore(&load, error);
    rdt_model *model = done ? rdt_import_complete(&load.import, error) : NULL;
    model = rdt_model_if(model, model && mark_labels(&load, error));
    rdt_program_free(&load.program);
    rdt_outline_free(&load.outline);
    rdt_parser_close(&load.parser);
    rdt_import_close(&load.import);
    return model;
}
