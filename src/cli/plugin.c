/* redoubt plugin: list the uncertainty sets, start a new one, or check one. */
#include "cli/plugin.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/number.h"
#include "base/spelling.h"
#include "check/check.h"
#include "cli/commands.h"
#include "nature/set.h"

static const char help[] =
    "Usage: redoubt plugin list\n"
    "       redoubt plugin new NAME\n"
    "       redoubt plugin check SET [--like SET] [--seed N]\n\n"
    "  list    show every set that can be found, its parameters and its file\n"
    "  new     make the folder NAME, with a working set, a Makefile and an experiment\n"
    "  check   test a set on random rows, and time it. Exit status 1 if it fails\n\n"
    "A SET is a name or a path (./mine.so, ./mine.lua), perhaps with :KEY=VALUE,... after it.\n"
    "Parameters that it leaves out are drawn at random.\n\n"
    "  --like SET   also require the same values as this set, such as a prototype in Lua\n"
    "  --seed N     draw other rows (default: 1)";

typedef struct request {
    const char *set, *twin, *seed;
} request;

static bool fail_unknown(const char *word, const char *kind, const char *const *known,
                         rdt_error *error) {
    rdt_spelling spelling = {.word = word};
    for (; *known; known++)
        rdt_spelling_offer(&spelling, *known);
    return rdt_fail_unknown(&spelling, kind, error);
}

static bool read_request(request *asked, char **words, rdt_error *error) {
    for (; *words; words++) {
        if ((*words)[0] != '-') {
            if (asked->set)
                return rdt_fail(error, RDT_BAD_USAGE, "check one set, not both %s and %s",
                                asked->set, *words);
            asked->set = *words;
            continue;
        }
        char *value = *words;
        const char *flag = strsep(&value, "=");
        bool is_twin = !strcmp(flag, "--like");
        if (!is_twin && strcmp(flag, "--seed") != 0)
            return fail_unknown(flag, "option", (const char *[]){"--like", "--seed", NULL}, error);
        if (!value && !(value = *++words))
            return rdt_fail(error, RDT_BAD_USAGE, "%s needs a value", flag);
        *(is_twin ? &asked->twin : &asked->seed) = value;
    }
    return asked->set || rdt_fail(error, RDT_BAD_USAGE, "check needs a set's name or file");
}

static bool read_seed(const char *text, uint64_t *seed, rdt_error *error) {
    double number;
    if (!rdt_parse_number(text, &number) || number < 0 || number > 1e15 || number != floor(number))
        return rdt_fail(error, RDT_BAD_USAGE, "--seed takes a whole number, not '%s'", text);
    *seed = (uint64_t)number;
    return true;
}

static bool run_battery(rdt_check *check, rdt_error *error) {
    const rdt_set *set = check->set;
    printf("Checking '%s' (%s)\n", set->plugin.name, set->origin);
    if (!rdt_check_run(check, error))
        return false;
    fflush(stdout);
    if (check->failures)
        return rdt_fail(error, RDT_BAD_INPUT, "set '%s' fails %zu of the checks", set->plugin.name,
                        check->failures);
    puts("Passed.");
    return true;
}

static bool check_plugin(char **words, rdt_error *error) {
    request asked = {.seed = "1"};
    rdt_check check = {.report = stdout};
    rdt_set *set = NULL, *twin = NULL;
    bool passed = read_request(&asked, words, error) && read_seed(asked.seed, &check.seed, error) &&
                  (check.set = set = rdt_set_parse(asked.set, error)) &&
                  (!asked.twin || (check.twin = twin = rdt_set_parse(asked.twin, error))) &&
                  run_battery(&check, error);
    rdt_set_free(set);
    rdt_set_free(twin);
    return passed;
}

static bool run_verb(int count, char **words, rdt_error *error) {
    if (count == 0)
        return rdt_fail(error, RDT_BAD_USAGE, "plugin needs one of list, new and check");
    if (!strcmp(words[0], "check"))
        return check_plugin(words + 1, error);
    if (!strcmp(words[0], "new"))
        return count == 2 ? rdt_plugin_scaffold(words[1], error)
                          : rdt_fail(error, RDT_BAD_USAGE, "plugin new takes one name");
    if (!strcmp(words[0], "list"))
        return count == 1 ? rdt_plugin_list(error)
                          : rdt_fail(error, RDT_BAD_USAGE, "plugin list takes no arguments");
    return fail_unknown(words[0], "plugin command", (const char *[]){"list", "new", "check", NULL},
                        error);
}

int rdt_command_plugin(int count, char **words) {
    for (int i = 1; i < count; i++)
        if (!strcmp(words[i], "--help") || !strcmp(words[i], "-h")) {
            puts(help);
            return EXIT_SUCCESS;
        }
    rdt_error error;
    return run_verb(count - 1, words + 1, &error) ? EXIT_SUCCESS : rdt_complain(&error);
}
