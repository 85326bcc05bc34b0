#include "cli/flags.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/spelling.h"
#include "cli/commands.h"
#include "cli/paths.h"
#include "lua/host.h"
#include <redoubt/inspect.h>

enum {
    FLAG_WIDTH = 26 /* a longer flag has its help on the next line */
};

typedef enum flag_group {
    SOLVING,
    OWN,
    OWN_TABLE,
    LOADING,
    REWARD_FILE,
    GROUPS
} flag_group;

static const rdt_flag reward_file = {"reward_file", "FILE",
                                     "state or transition rewards for a .tra; may repeat"};

/* NULL unless the subcommand takes the group, and the library declares it. */
static const rdt_option_table *table_of(const rdt_syntax *syntax, flag_group group) {
    if (group == SOLVING && syntax->solves)
        return rdt_options_table();
    if (group == LOADING && syntax->loads)
        return rdt_reading_table();
    return group == OWN_TABLE && syntax->table ? syntax->table() : NULL;
}

/* It has no name past the group's last flag. */
static rdt_option flag_at(const rdt_syntax *syntax, flag_group group, size_t index) {
    const rdt_option_table *table = table_of(syntax, group);
    if (table && index < table->count)
        return table->options[index];
    rdt_flag own = {0};
    if (group == OWN && index < RDT_MOST_OWN_FLAGS)
        own = syntax->flags[index];
    else if (group == REWARD_FILE && syntax->loads && index == 0)
        own = reward_file;
    return (rdt_option){own.name, own.argument, own.help, .kind = RDT_OPTION_TEXT};
}

static bool is_offered(const rdt_syntax *syntax, flag_group group, const rdt_option *flag) {
    const char *const *name = group == SOLVING ? syntax->left_out : NULL;
    while (name && *name && strcmp(*name, flag->name) != 0)
        name++;
    return !name || !*name;
}

typedef struct spelt_flag {
    char text[64];
} spelt_flag;

static spelt_flag spell(const rdt_option *flag) {
    spelt_flag spelt;
    snprintf(spelt.text, sizeof spelt.text, "--%s", flag->name);
    for (char *letter = spelt.text; (letter = strchr(letter, '_'));)
        *letter = '-';
    return spelt;
}

static void print_default(const rdt_option *flag) {
    if (flag->kind == RDT_OPTION_CHOICE) {
        const char *word = flag->argument;
        for (int i = 0; i < (int)flag->fallback; i++)
            word = strchr(word, '|') + 1;
        if (!strstr(flag->help, "default"))
            printf(" (default: %.*s)", (int)strcspn(word, "|"), word);
    } else if (flag->kind != RDT_OPTION_SWITCH && fabs(flag->fallback) > 0) {
        printf(" (default %g)", flag->fallback);
    }
}

static void print_group(const rdt_syntax *syntax, flag_group group) {
    const char *titles[GROUPS] = {
        [SOLVING] = "Solving", [OWN] = syntax->title, [LOADING] = "Reading the model"};
    rdt_option flag;
    for (size_t i = 0; (flag = flag_at(syntax, group, i)).name; i++) {
        if (i == 0 && titles[group])
            printf("\n%s:\n", titles[group]);
        if (group == LOADING && syntax->solves && rdt_option_find(rdt_options_table(), flag.name))
            continue;
        if (!is_offered(syntax, group, &flag))
            continue;
        int width = printf("  %s %s", spell(&flag).text, flag.argument ? flag.argument : "");
        bool fits = width <= FLAG_WIDTH;
        printf("%s%*s %s", fits ? "" : "\n", FLAG_WIDTH - (fits ? width : 0), "", flag.help);
        print_default(&flag);
        putchar('\n');
    }
}

bool rdt_has_word(char **words, const char *word) {
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words != NULL;
}

bool rdt_wants_help(char **words) {
    return rdt_has_word(words, "--help") || rdt_has_word(words, "-h");
}

static int print_help(const rdt_syntax *syntax) {
    puts(syntax->introduction);
    for (flag_group group = 0; group < GROUPS; group++)
        print_group(syntax, group);
    printf("\n%s\n", syntax->notes);
    return EXIT_SUCCESS;
}

static bool find_flag(const rdt_syntax *syntax, const char *word, flag_group *group, size_t *index,
                      rdt_error *error) {
    rdt_spelling spelling = {.word = word};
    rdt_option flag;
    for (*group = 0; *group < GROUPS; ++*group)
        for (*index = 0; (flag = flag_at(syntax, *group, *index)).name; ++*index) {
            if (!is_offered(syntax, *group, &flag))
                continue;
            if (!strcmp(spell(&flag).text, word))
                return true;
            rdt_spelling_offer(&spelling, spell(&flag).text);
        }
    return rdt_fail_unknown(&spelling, "option", error);
}

static bool add_reward_file(rdt_request *request, const char *path, rdt_error *error) {
    if (request->reading.reward_file_count == RDT_MOST_REWARD_FILES)
        return rdt_fail(error, RDT_BAD_USAGE, "give at most %d reward files",
                        RDT_MOST_REWARD_FILES);
    request->reward_files[request->reading.reward_file_count++] = path;
    return true;
}

/* Reads --name, --name=value or --name value, and moves `*cursor` to the last word used. */
static bool read_flag(const rdt_syntax *syntax, rdt_request *request, char ***cursor,
                      rdt_error *error) {
    char *attached = **cursor;
    const char *word = strsep(&attached, "="), *value = attached;
    flag_group group;
    size_t index;
    if (!find_flag(syntax, word, &group, &index, error))
        return false;
    rdt_option flag = flag_at(syntax, group, index);
    if (value && !flag.argument)
        return rdt_fail(error, RDT_BAD_USAGE, "%s takes no value", word);
    if (!value && !(value = flag.argument ? *++*cursor : "true"))
        return rdt_fail(error, RDT_BAD_USAGE, "%s needs a value: %s", word, flag.argument);
    if (group == REWARD_FILE)
        return add_reward_file(request, value, error);
    if (group == OWN) {
        request->given[index] = value;
        return true;
    }
    void *settings[GROUPS] = {[SOLVING] = &request->options,
                              [OWN_TABLE] = request->settings,
                              [LOADING] = &request->reading};
    return rdt_settings_set(table_of(syntax, group), settings[group], flag.name, value, error);
}

static bool wants_operand(const rdt_syntax *syntax, size_t count) {
    return count < RDT_MOST_OPERANDS && syntax->operands[count];
}

/* The reader can spare what the solve will not need. */
static void tell_reader(rdt_request *request) {
    const rdt_options *options = &request->options;
    rdt_reading *reading = &request->reading;
    reading->rewards_unused = !rdt_uses_rewards(options);
    reading->threads = options->threads;
    reading->all_states |= options->support == RDT_SUPPORT_ALL;
    if (options->property) {
        reading->property = options->property;
        reading->labels_unused = true;
    }
    reading->progress = rdt_show_exploration;
}

static bool read_request(const rdt_syntax *syntax, char **words, rdt_request *request,
                         rdt_error *error) {
    const char *command = *words++;
    size_t count = 0;
    for (; *words; words++)
        if ((*words)[0] == '-' && (*words)[1]) {
            if (!read_flag(syntax, request, &words, error))
                return false;
        } else if (wants_operand(syntax, count)) {
            request->operand[count++] = *words;
        } else if (count) {
            return rdt_fail(error, RDT_BAD_USAGE, "give one %s, not both %s and %s",
                            syntax->operands[count - 1], request->operand[count - 1], *words);
        } else {
            return rdt_fail(error, RDT_BAD_USAGE, "%s takes no argument '%s'", command, *words);
        }
    for (size_t i = 0; i < RDT_MOST_OWN_FLAGS; i++)
        if (syntax->outputs >> i & 1 && request->given[i] &&
            !rdt_check_output_path(syntax, request, request->given[i], error))
            return false;
    tell_reader(request);
    return !wants_operand(syntax, count) ||
           rdt_fail(error, RDT_BAD_USAGE, "no %s is given; see 'redoubt %s --help'",
                    syntax->operands[count], command);
}

static bool begin_request(const rdt_syntax *syntax, rdt_request *request, rdt_error *error) {
    const rdt_option_table *table = table_of(syntax, OWN_TABLE);
    *request = (rdt_request){.options = rdt_default_options(), .reading = rdt_default_reading()};
    request->reading.reward_files = request->reward_files;
    if (table && (request->settings = rdt_allocate(1, table->size, error)))
        rdt_settings_default(table, request->settings, table->size);
    return !table || request->settings;
}

int rdt_perform(const rdt_syntax *syntax, char **words) {
    rdt_request request;
    rdt_error error;
    if (rdt_wants_help(words))
        return print_help(syntax);
    bool read =
        begin_request(syntax, &request, &error) && read_request(syntax, words, &request, &error);
    int status = read ? syntax->run(&request) : rdt_complain(&error);
    free(request.settings);
    return status;
}
