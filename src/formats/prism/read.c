/* Reads a .tra or .pexp file. PRISM's begins with counts, and Storm's with the word mdp or dtmc. */
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"
#include "formats/prism/explicit.h"

typedef struct loader {
    rdt_explicit files;
    bool begun;
    size_t promised_choices, promised_transitions;
    rdt_listed *row; /* the choice's lines so far */
    size_t count, capacity;
} loader;

static bool check_comment(rdt_line *line, rdt_error *error) {
    static const char *const kinds[] = {"MDP)", "IMDP)", "DTMC)", "IDTMC)"};
    if (!rdt_line_skip(line, "Transitions ("))
        return true;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (!strcmp(line->rest, kinds[i]))
            return true;
    return rdt_line_refuse(line, error, "the type is %.*s; only an MDP or a DTMC can be read",
                           (int)strcspn(line->rest, ")"), line->rest);
}

static bool take_header(loader *load, rdt_line *line, rdt_error *error) {
    rdt_explicit *files = &load->files;
    char *words[3];
    size_t count = rdt_line_words(line, words, 3);
    files->storm = count == 1;
    files->chain = count == 2 || !strcasecmp(words[0], "dtmc");
    if (count > 3 || (files->storm && !files->chain && strcasecmp(words[0], "mdp") != 0))
        return rdt_line_refuse(line, error,
                               "expected the numbers of states, choices and transitions, "
                               "or the word mdp or dtmc");
    return files->storm || (rdt_import_count(&files->import, line, words[0], error) &&
                            (files->chain || rdt_word_index(line, words[1], "number of choices",
                                                            &load->promised_choices, error)) &&
                            rdt_word_index(line, words[count - 1], "number of transitions",
                                           &load->promised_transitions, error));
}

static bool end_choice(loader *load, rdt_error *error) {
    size_t count = load->count;
    load->count = 0;
    return !count || rdt_explicit_add_row(&load->files, load->row, count, error);
}

/* A chain's transitions may have names, but they form one row. */
static bool begin_choice(loader *load, const rdt_line *line, size_t state, size_t choice,
                         char *name, rdt_error *error) {
    rdt_explicit *files = &load->files;
    return end_choice(load, error) && rdt_explicit_add_deadlocks(files, state, error) &&
           rdt_import_choice(&files->import, line, state, choice, files->chain ? NULL : name,
                             error);
}

static bool take_successor(loader *load, const rdt_line *line, const char *next_word,
                           char *chance_word, bool named, rdt_error *error) {
    if (!rdt_reserve(&load->row, &load->capacity, load->count + 1, sizeof *load->row, error))
        return false;
    rdt_listed *listed = &load->row[load->count++];
    listed->is_action = named && load->files.chain;
    return rdt_import_state(&load->files.import, line, next_word, &listed->next, error) &&
           rdt_word_chance(line, chance_word, "probability", &listed->chance, error);
}

/* from p:to p:to ... [name] */
static bool take_row(loader *load, rdt_line *line, size_t state, rdt_error *error) {
    const rdt_import *import = &load->files.import;
    size_t choice = import->choices && import->state == state ? import->choice + 1 : 0;
    char *name = strrchr(line->rest, ':');
    name += strcspn(name, RDT_BLANKS);
    if (*name)
        *name++ = '\0';
    if (load->files.chain && choice)
        return rdt_line_refuse(line, error, "state %zu has a second row, but the model is a chain",
                               state);
    if (!begin_choice(load, line, state, choice, rdt_trim(name), error))
        return false;
    while (*line->rest) {
        char *next = rdt_line_word(line), *chance = strsep(&next, ":");
        if (!next)
            return rdt_line_refuse(line, error, "'%.80s' is not probability:state", chance);
        if (!take_successor(load, line, next, chance, false, error))
            return false;
    }
    return true;
}

/* from [choice] to p [name] */
static bool take_transition(loader *load, rdt_line *line, size_t state, rdt_error *error) {
    const rdt_import *import = &load->files.import;
    char *words[4] = {0};
    size_t choice = 0, next = !load->files.chain, count = rdt_line_words(line, words, next + 3);
    if (count < next + 2 || count > next + 3)
        return rdt_line_refuse(line, error,
                               "expected a state, %sa next state, a probability and perhaps a name",
                               next ? "a choice, " : "");
    if (next && !rdt_word_index(line, words[0], "choice", &choice, error))
        return false;
    bool continues = import->choices && state == import->state && choice == import->choice;
    return (continues || begin_choice(load, line, state, choice, words[next + 2], error)) &&
           take_successor(load, line, words[next], words[next + 1], words[next + 2], error);
}

static bool take_line(rdt_line *line, void *context, rdt_error *error) {
    loader *load = context;
    if (rdt_line_skip(line, "#"))
        return check_comment(line, error);
    if (!load->begun) {
        load->begun = true;
        return take_header(load, line, error) && rdt_explicit_find_parts(&load->files, error) &&
               rdt_explicit_labels(&load->files, error) &&
               rdt_explicit_rewards(&load->files, error);
    }
    size_t state;
    if (!rdt_import_state(&load->files.import, line, rdt_line_word(line), &state, error))
        return false;
    bool is_row = line->rest[strcspn(line->rest, ": \t")] == ':';
    return is_row ? take_row(load, line, state, error) : take_transition(load, line, state, error);
}

/* As PRISM does. */
static bool label_deadlocks(rdt_model *model, const rdt_label *looping, rdt_error *error) {
    for (size_t i = 0; i < looping->count; i++)
        if (!rdt_labels_add(&model->labels, "deadlock", looping->states[i], error))
            return false;
    for (size_t state = 0; state < model->states; state++)
        if (rdt_is_terminal(model, state) &&
            !rdt_labels_add(&model->labels, "deadlock", state, error))
            return false;
    rdt_labels_renumber(&model->labels, NULL);
    return true;
}

/* The self-loops that deadlocks with a reward got are not among the file's counts. */
static bool check_counts(const loader *load, rdt_error *error) {
    const rdt_import *import = &load->files.import;
    return rdt_import_check_count(import->source, "transitions", load->promised_transitions,
                                  import->transitions - load->files.looping.count, error) &&
           rdt_import_check_count(import->source, "choices", load->promised_choices,
                                  import->choices - load->files.looping.count, error);
}

rdt_model *rdt_explicit_read(const char *path, const rdt_reading *reading, rdt_error *error) {
    loader load = {
        .files.path = path, .promised_choices = RDT_NONE, .promised_transitions = RDT_NONE};
    rdt_explicit *files = &load.files;
    bool done = rdt_import_open(&files->import, path, reading, error) &&
                rdt_explicit_find_transitions(files, error) &&
                rdt_part_read(&files->transitions, take_line, &load, error) &&
                end_choice(&load, error) && check_counts(&load, error) &&
                rdt_explicit_settle_rewards(files, error) && rdt_explicit_valuations(files, error);
    rdt_model *model = done ? rdt_import_finish(&files->import, error) : NULL;
    model = rdt_model_if(model, model && label_deadlocks(model, &files->looping, error));
    rdt_explicit_close(files);
    free(load.row);
    return model;
}
