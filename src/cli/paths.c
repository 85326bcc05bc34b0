#include "cli/paths.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"

/* A stream or a device loses nothing by being named twice. */
static bool is_same_file(const char *output, const char *other) {
    struct stat one, two;
    if (!other || other == output || !strcmp(output, "-"))
        return false;
    if (stat(output, &one) != 0)
        return !strcmp(output, other);
    return S_ISREG(one.st_mode) && stat(other, &two) == 0 && one.st_dev == two.st_dev &&
           one.st_ino == two.st_ino;
}

static bool is_in_specification(const char *output, const char *text) {
    while (text && (text = strchr(text, '='))) {
        char path[PATH_MAX];
        text++;
        snprintf(path, sizeof path, "%.*s", (int)strcspn(text, ","), text);
        if (is_same_file(output, path))
            return true;
    }
    return false;
}

static bool is_in_flag(const char *output, const rdt_option *flag, const char *value) {
    return value && flag->argument &&
           (strcmp(flag->argument, "SPEC")
                ? !strcmp(flag->argument, "FILE") && is_same_file(output, value)
                : is_in_specification(output, value));
}

bool rdt_check_output_path(const rdt_syntax *syntax, const rdt_request *request, const char *output,
                           rdt_error *error) {
    bool taken = is_same_file(output, request->reading.start);
    for (size_t i = 0; i < RDT_MOST_OPERANDS; i++)
        taken |= is_same_file(output, request->operand[i]);
    for (size_t i = 0; i < request->reading.reward_file_count; i++)
        taken |= is_same_file(output, request->reward_files[i]);
    for (size_t i = 0; i < RDT_MOST_OWN_FLAGS; i++)
        taken |= is_in_flag(output, &syntax->flags[i], request->given[i]);
    return !taken ||
           rdt_fail(
               error, RDT_BAD_USAGE,
               "%s is named twice, and would be overwritten; give the output a name of its own",
               output);
}
