/* Reads the statements of Cassandra's format. Each is a keyword, a colon, perhaps fields with
 * colons between them, and then words of data, which may run over several lines. */
#include <string.h>

#include "base/memory.h"
#include "formats/cassandra/cassandra.h"

typedef enum keyword {
    DISCOUNT,
    VALUES,
    STATES,
    ACTIONS,
    START,
    START_INCLUDE,
    START_EXCLUDE,
    CHANCES,
    REWARDS,
    OBSERVATIONS,
    OBSERVATION_CHANCES,
    NO_KEYWORD
} keyword;

static const char *const keywords[NO_KEYWORD] = {
    "discount",      "values", "states", "actions",      "start", "start include",
    "start exclude", "T",      "R",      "observations", "O"};

enum {
    ACTION,
    STATE,
    NEXT,
    FIELDS /* a reward may have one more, for the observation */
};

typedef struct loader {
    rdt_cassandra file;
    rdt_texts words[CHANCES]; /* of the statements that come before the entries */
    size_t lines[CHANCES];    /* where each of those begins, or 0 */
    bool declared;            /* they have been taken in */
    double *start;            /* by state; NULL for uniform */

    keyword keyword; /* of the statement that is being read */
    rdt_line head;   /* where it begins */
    bool awaits_field;
    uint32_t field[FIELDS];
    size_t fields, numbers; /* so far */
} loader;

/* ---- The preamble ---- */

static bool declare(loader *load, keyword kind, rdt_names *names, rdt_error *error) {
    const rdt_texts *words = &load->words[kind];
    const rdt_line line = {load->file.import.source, .number = load->lines[kind]};
    size_t count;
    if (!words->count)
        return rdt_line_refuse(&line, error, "'%s:' must give a number or names, before any entry",
                               keywords[kind]);
    if (words->count == 1 && !words->text[0][strspn(words->text[0], RDT_DIGITS)])
        return rdt_word_index(&line, words->text[0], "count", &count, error) &&
               (count && count <= RDT_MOST_CASSANDRA_ROWS
                    ? rdt_names_number(names, count, error)
                    : rdt_line_refuse(&line, error, "there must be from 1 to %d %s",
                                      RDT_MOST_CASSANDRA_ROWS, keywords[kind]));
    for (uint32_t i = 0, number; i < words->count; i++) {
        if (!rdt_names_add(names, words->text[i], &number, error))
            return rdt_fail_in(error, line.source, line.number);
        if (number != i)
            return rdt_line_refuse(&line, error, "'%.80s' is declared twice", words->text[i]);
    }
    return rdt_names_simplify(names, error);
}

/* A name, or else a number from 0. */
static bool find_name(const rdt_line *line, const rdt_names *names, const char *word,
                      const char *what, uint32_t *index, rdt_error *error) {
    size_t found = rdt_names_find(names, word);
    int64_t whole = rdt_whole_number(word);
    if (found == RDT_NONE && names->words == names->count && whole >= 0 &&
        whole < (int64_t)names->count)
        found = (size_t)whole;
    *index = (uint32_t)found;
    return found != RDT_NONE || rdt_line_refuse(line, error, "there is no %s '%.80s'", what, word);
}

static bool start_by_names(loader *load, const rdt_line *line, keyword kind, rdt_error *error) {
    const rdt_texts *words = &load->words[kind];
    size_t states = load->file.states->count, count = 0;
    for (uint32_t i = 0, state; i < words->count; i++) {
        if (!find_name(line, load->file.states, words->text[i], "state", &state, error))
            return false;
        load->start[state] = 1;
    }
    for (size_t state = 0; state < states; state++)
        count +=
            (size_t)(load->start[state] = (load->start[state] == 1) != (kind == START_EXCLUDE));
    for (size_t state = 0; count && state < states; state++)
        load->start[state] /= (double)count;
    return true;
}

/* `start:` has a chance for each state, one state, or the word uniform. */
static bool take_start(loader *load, keyword kind, rdt_error *error) {
    const rdt_texts *words = &load->words[kind];
    const rdt_line line = {load->file.import.source, .number = load->lines[kind]};
    size_t states = load->file.states->count;
    if (load->start)
        return rdt_line_refuse(&line, error, "the start is given twice");
    if (kind == START && words->count == 1 && (states == 1 || !strcmp(words->text[0], "uniform")))
        return true;
    if (!RDT_NEW(load->start, states, error))
        return false;
    if (kind != START || words->count == 1)
        return start_by_names(load, &line, kind, error);
    bool done = words->count == states ||
                rdt_line_refuse(&line, error, "the start has %zu chances, for %zu states",
                                words->count, states);
    for (size_t state = 0; done && state < states; state++)
        done = rdt_word_number(&line, words->text[state], "chance", &load->start[state], error);
    return done;
}

static bool take_setting(loader *load, keyword kind, rdt_model_setting setting, rdt_error *error) {
    const rdt_texts *words = &load->words[kind];
    const rdt_import *import = &load->file.import;
    const char *text = words->count == 1 ? words->text[0] : "";
    if (!load->lines[kind] ||
        (kind == VALUES && (!strcmp(text, "reward") || !strcmp(text, "rewards"))))
        return true;
    return rdt_settings_put(&import->model->settings, setting,
                            strcmp(text, "costs") ? text : "cost", error) ||
           rdt_fail_in(error, import->source, load->lines[kind]);
}

static bool end_preamble(loader *load, rdt_error *error) {
    rdt_cassandra *file = &load->file;
    load->declared = true;
    if (!declare(load, STATES, file->states, error) ||
        !declare(load, ACTIONS, file->actions, error))
        return false;
    if (file->states->count * file->actions->count > RDT_MOST_CASSANDRA_ROWS)
        return rdt_refuse_at(error, file->import.source, 0,
                             "more than %d pairs of state and action", RDT_MOST_CASSANDRA_ROWS);
    for (keyword kind = START; kind <= START_EXCLUDE; kind++)
        if (load->lines[kind] && !take_start(load, kind, error))
            return false;
    return take_setting(load, DISCOUNT, RDT_OWN_DISCOUNT, error) &&
           take_setting(load, VALUES, RDT_MEANING, error);
}

/* ---- Entries ---- */

static bool add_entry(loader *load, uint32_t state, uint32_t next, double value, rdt_error *error) {
    rdt_entries *entries = load->keyword == CHANCES ? &load->file.chances : &load->file.rewards;
    size_t count = entries->count;
    if (!rdt_reserve(&entries->entry, &entries->capacity, count + 1, sizeof(rdt_entry), error))
        return false;
    entries->entry[entries->count++] = (rdt_entry){
        state, load->field[ACTION], next, (uint32_t)load->head.number, count + 1, value};
    return true;
}

/* One number, a row of them or a matrix, as the fields leave open. */
static size_t numbers_wanted(const loader *load) {
    size_t states = load->file.states->count;
    return load->fields > NEXT ? 1 : load->fields == NEXT ? states : states * states;
}

static bool take_field(loader *load, const rdt_line *line, const char *word, rdt_error *error) {
    size_t place = load->fields++;
    bool any = !strcmp(word, "*");
    load->awaits_field = false;
    if (place >= FIELDS)
        return (any && place == FIELDS && load->keyword == REWARDS) ||
               rdt_line_refuse(line, error,
                               "'%.80s' is one field too many, since an MDP has no observations",
                               word);
    return any || find_name(line, place == ACTION ? load->file.actions : load->file.states, word,
                            place == ACTION ? "action" : "state", &load->field[place], error);
}

/* The words uniform, identity and reset stand for all of a statement's chances. */
static bool take_pattern(loader *load, const char *word, rdt_error *error) {
    size_t states = load->file.states->count;
    uint32_t state = load->field[STATE];
    bool resets = *word == 'r', even = *word == 'u' || (resets && !load->start);
    load->numbers = numbers_wanted(load);
    bool done = add_entry(load, state, RDT_WILDCARD, even ? 1 / (double)states : 0, error);
    for (uint32_t next = 0; done && !even && next < states; next++)
        done = resets ? load->start[next] == 0 ||
                            add_entry(load, state, next, load->start[next], error)
                      : add_entry(load, next, next, 1, error);
    return done &&
           (load->file.chances.count <= 2 * (size_t)RDT_MOST_CASSANDRA_ROWS ||
            rdt_line_refuse(&load->head, error, "the entries stand for too many transitions"));
}

static bool is_pattern(const loader *load, const char *word) {
    return load->keyword == CHANCES && !load->numbers && load->fields <= NEXT &&
           (!strcmp(word, "uniform") || !strcmp(word, load->fields == NEXT ? "reset" : "identity"));
}

/* A row or a matrix first clears what it covers, so that its zeros need no entries. */
static bool take_number(loader *load, const rdt_line *line, char *word, rdt_error *error) {
    size_t place = load->numbers++, states = load->file.states->count;
    double value;
    if (!rdt_word_number(line, word, load->keyword == CHANCES ? "probability" : "reward", &value,
                         error))
        return false;
    if (load->fields > NEXT)
        return add_entry(load, load->field[STATE], load->field[NEXT], value, error);
    uint32_t state = load->fields == NEXT ? load->field[STATE] : (uint32_t)(place / states);
    return (place || add_entry(load, load->field[STATE], RDT_WILDCARD, 0, error)) &&
           (value == 0 || add_entry(load, state, (uint32_t)(place % states), value, error));
}

/* ---- Statements ---- */

static bool end_statement(const loader *load, rdt_error *error) {
    return (load->keyword != CHANCES && load->keyword != REWARDS) ||
           (!load->awaits_field && load->numbers == numbers_wanted(load)) ||
           rdt_line_refuse(&load->head, error, "this entry needs %zu numbers, and has %zu",
                           numbers_wanted(load), load->numbers);
}

static bool begin_statement(loader *load, const rdt_line *line, keyword kind, rdt_error *error) {
    if (!end_statement(load, error))
        return false;
    if (kind >= OBSERVATIONS)
        return rdt_line_refuse(line, error, "the model is a POMDP; only an MDP can be read");
    if (kind < CHANCES && (load->declared || load->lines[kind]))
        return rdt_line_refuse(line, error, "'%s:' may stand once, before the entries",
                               keywords[kind]);
    if (kind < CHANCES)
        load->lines[kind] = line->number;
    load->keyword = kind;
    load->head = *line;
    load->awaits_field = kind >= CHANCES;
    load->fields = load->numbers = 0;
    load->field[ACTION] = load->field[STATE] = load->field[NEXT] = RDT_WILDCARD;
    return kind < CHANCES || load->declared || end_preamble(load, error);
}

static keyword take_keyword(rdt_line *line) {
    for (keyword kind = 0; kind < NO_KEYWORD; kind++) {
        rdt_line ahead = *line;
        if (rdt_line_skip(&ahead, keywords[kind]) && rdt_line_skip(&ahead, ":")) {
            *line = ahead;
            return kind;
        }
    }
    return NO_KEYWORD;
}

static bool take_word(loader *load, const rdt_line *line, char *word, rdt_error *error) {
    if (load->keyword == NO_KEYWORD)
        return rdt_line_refuse(line, error,
                               "expected a statement of Cassandra's format, such as 'states: 2'");
    if (load->keyword < CHANCES) {
        rdt_texts *words = &load->words[load->keyword];
        return rdt_texts_put(words, words->count, word, error);
    }
    return load->awaits_field       ? take_field(load, line, word, error)
           : is_pattern(load, word) ? take_pattern(load, word, error)
                                    : take_number(load, line, word, error);
}

static bool take_token(loader *load, rdt_line *line, rdt_error *error) {
    keyword kind = load->awaits_field ? NO_KEYWORD : take_keyword(line);
    if (kind != NO_KEYWORD)
        return begin_statement(load, line, kind, error);
    if (rdt_line_skip(line, ":")) {
        bool follows_field = load->fields && !load->awaits_field && !load->numbers;
        load->awaits_field = true;
        return follows_field || rdt_line_refuse(line, error, "a colon follows no keyword or field");
    }
    char *word = line->rest, *end = word + strcspn(word, RDT_BLANKS ":"), after = *end;
    *end = '\0';
    bool done = take_word(load, line, word, error);
    *end = after;
    line->rest = rdt_skip_blanks(end);
    return done;
}

static bool take_line(rdt_line *line, void *context, rdt_error *error) {
    line->rest[strcspn(line->rest, "#")] = '\0';
    while (*line->rest)
        if (!take_token(context, line, error))
            return false;
    return true;
}

static rdt_model *finish(loader *load, rdt_error *error) {
    rdt_model *model = rdt_import_complete(&load->file.import, error);
    if (!model || !load->start)
        return model;
    return rdt_model_if(model,
                        rdt_model_set_start(model, load->start, error) ||
                            rdt_fail_in(error, load->file.import.source, load->lines[START]));
}

rdt_model *rdt_cassandra_read(const char *path, const rdt_reading *reading, rdt_error *error) {
    loader load = {.keyword = NO_KEYWORD};
    rdt_cassandra *file = &load.file;
    bool done = rdt_import_open(&file->import, path, reading, error);
    if (done) {
        file->states = file->import.model->state_names;
        file->actions = file->import.model->action_names;
    }
    done = done && rdt_lines_read(path, take_line, &load, error) && end_statement(&load, error) &&
           (load.declared || end_preamble(&load, error)) &&
           rdt_import_choose_rewards(&file->import, (char *[]){(char[]){""}},
                                     file->rewards.count > 0, error) &&
           rdt_cassandra_rows(file, error);
    rdt_model *model = done ? finish(&load, error) : NULL;
    rdt_import_close(&file->import);
    for (keyword kind = 0; kind < CHANCES; kind++)
        rdt_texts_free(&load.words[kind]);
    free(load.start);
    free(file->chances.entry);
    free(file->rewards.entry);
    return model;
}
