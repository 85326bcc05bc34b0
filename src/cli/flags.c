#include "cli/flags.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/spelling.h"
#include "cli/commands.h"
#include "cli/paths.h"

enum {
    FLAG_WIDTH = 26 /* a longer flag has its help on the next line */
};

typedef enum flag_group {
    SOLVING,
    OWN,
    LOADING,
    GROUPS
} flag_group;

enum {
    FORMAT,
    NORMALIZE,
    START,
    REWARD,
    REWARD_FILE,
    LOADING_FLAGS
};

static const rdt_option loading_flags[LOADING_FLAGS] = {
    [FORMAT] = {"format", "F", "csv, prism, storm, drn or bmdp (default: by the file's name)"},
    [NORMALIZE] = {"normalize", NULL, "rescale rows that do not sum to one"},
    [START] = {"start", "FILE", "the start distribution, as a table of state,probability"},
    [REWARD] = {"reward", "NAME", "which of a PRISM or DRN model's reward structures to use"},
    [REWARD_FILE] = {"reward_file", "FILE", "state or transition rewards for a .tra; may repeat"},
};

/* NULL past the group's last flag. */
static const rdt_option *flag_at(const rdt_syntax *syntax, flag_group group, size_t index) {
    if (group == SOLVING)
        return syntax->solves ? rdt_option_at(index) : NULL;
    if (group == LOADING)
        return syntax->loads && index < LOADING_FLAGS ? &loading_flags[index] : NULL;
    return index < RDT_MOST_OWN_FLAGS && syntax->flags[index].name ? &syntax->flags[index] : NULL;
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

static void print_group(const rdt_syntax *syntax, flag_group group) {
    const char *titles[GROUPS] = {"Solving", syntax->title, "Reading the model"};
    const rdt_option *flag;
    for (size_t i = 0; (flag = flag_at(syntax, group, i)); i++) {
        if (i == 0)
            printf("\n%s:\n", titles[group]);
        int width = printf("  %s %s", spell(flag).text, flag->argument ? flag->argument : "");
        bool fits = width <= FLAG_WIDTH;
        printf("%s%*s %s\n", fits ? "" : "\n", FLAG_WIDTH - (fits ? width : 0), "", flag->help);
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

static const rdt_option *find_flag(const rdt_syntax *syntax, const char *word, flag_group *group,
                                   rdt_error *error) {
    rdt_spelling spelling = {.word = word};
    const rdt_option *flag;
    for (*group = 0; *group < GROUPS; ++*group)
        for (size_t i = 0; (flag = flag_at(syntax, *group, i)); i++) {
            if (!strcmp(spell(flag).text, word))
                return flag;
            rdt_spelling_offer(&spelling, spell(flag).text);
        }
    rdt_fail_unknown(&spelling, "option", error);
    return NULL;
}

static bool take_loading_flag(rdt_request *request, ptrdiff_t flag, const char *value,
                              rdt_error *error) {
    rdt_reading *reading = &request->reading;
    if (flag == FORMAT)
        reading->format = value;
    else if (flag == NORMALIZE)
        reading->normalize = true;
    else if (flag == START)
        reading->start = value;
    else if (flag == REWARD)
        reading->reward = value;
    else if (reading->reward_file_count < RDT_MOST_REWARD_FILES)
        request->reward_files[reading->reward_file_count++] = value;
    else
        return rdt_fail(error, RDT_BAD_USAGE, "give at most %d reward files",
                        RDT_MOST_REWARD_FILES);
    return true;
}

/* Reads --name, --name=value or --name value, and moves `*cursor` to the last word used. */
static bool read_flag(const rdt_syntax *syntax, rdt_request *request, char ***cursor,
                      rdt_error *error) {
    char *attached = **cursor;
    const char *word = strsep(&attached, "="), *value = attached;
    flag_group group;
    const rdt_option *flag = find_flag(syntax, word, &group, error);
    if (!flag)
        return false;
    if (value && !flag->argument)
        return rdt_fail(error, RDT_BAD_USAGE, "%s takes no value", word);
    if (!value && !(value = flag->argument ? *++*cursor : "true"))
        return rdt_fail(error, RDT_BAD_USAGE, "%s needs a value: %s", word, flag->argument);
    if (group == SOLVING)
        return rdt_options_set(&request->options, flag->name, value, error);
    if (group == LOADING)
        return take_loading_flag(request, flag - loading_flags, value, error);
    request->given[flag - syntax->flags] = value;
    return true;
}

static bool wants_operand(const rdt_syntax *syntax, size_t count) {
    return count < RDT_MOST_OPERANDS && syntax->operands[count];
}

static bool read_request(const rdt_syntax *syntax, char **words, rdt_request *request,
                         rdt_error *error) {
    const char *command = *words++;
    size_t count = 0;
    *request = (rdt_request){.options = rdt_default_options(),
                             .reading.reward_files = request->reward_files};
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
    request->reading.rewards_unused = request->options.objective == RDT_REACH;
    return !wants_operand(syntax, count) ||
           rdt_fail(error, RDT_BAD_USAGE, "no %s is given; see 'redoubt %s --help'",
                    syntax->operands[count], command);
}

int rdt_perform(const rdt_syntax *syntax, char **words) {
    rdt_request request;
    rdt_error error;
    if (rdt_wants_help(words))
        return print_help(syntax);
    return read_request(syntax, words, &request, &error) ? syntax->run(&request)
                                                         : rdt_complain(&error);
}
