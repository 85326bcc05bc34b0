/* redoubt plugin new: a folder with a working set to start from. */
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/output.h"
#include "cli/plugin.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum {
    LONGEST_NAME = 64
};

static const char placeholder[] = "@NAME@";

static const struct template {
    const char *origin;
    const unsigned char *text;
}
templates[] = {
#include "cli/scaffold.inc"
};
/* In the order of scaffold_templates in local.mk. */
static const char *const endings[] = {"Makefile", ".c", "_experiment.lua"};
_Static_assert(sizeof templates / sizeof *templates == sizeof endings / sizeof *endings,
               "each template needs a file name");

static char *path_of(char path[PATH_MAX], const char *name, const char *ending) {
    snprintf(path, PATH_MAX, "%s/%s%s", name, strchr(ending, '.') ? name : "", ending);
    return path;
}

/* Half a scaffold would stand in the way of the next try. */
static void remove_files(const char *name) {
    char path[PATH_MAX];
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        remove(path_of(path, name, endings[i]));
    remove(name);
}

static bool write_file(const char *name, const char *ending, const char *text, rdt_error *error) {
    char path[PATH_MAX];
    rdt_output output;
    if (!rdt_output_open(&output, path_of(path, name, ending), error))
        return false;
    for (const char *mark; (mark = strstr(text, placeholder)); text = mark + strlen(placeholder))
        fprintf(output.file, "%.*s%s", (int)(mark - text), text, name);
    fputs(text, output.file);
    if (!rdt_output_commit(&output, error))
        return false;
    printf("Wrote %s\n", path);
    return true;
}

bool rdt_plugin_scaffold(const char *name, rdt_error *error) {
    if (strspn(name, LETTERS) == 0 || name[strspn(name, LETTERS "0123456789_-")] ||
        strlen(name) > LONGEST_NAME)
        return rdt_fail(error, RDT_BAD_USAGE,
                        "a set's name is a letter and then letters, digits, _ or -, at most %d in "
                        "all, not '%s'",
                        LONGEST_NAME, name);
    if (mkdir(name, 0777) != 0)
        return rdt_cannot(error, "make the folder", name);
    for (size_t i = 0; i < sizeof templates / sizeof *templates; i++)
        if (!write_file(name, endings[i], (const char *)templates[i].text, error)) {
            remove_files(name);
            return false;
        }
    printf("\nNext:\n"
           "  cd %s\n"
           "  make          builds %s.so\n"
           "  make check    tests it\n"
           "  make figure   solves with it, and draws the results\n",
           name, name);
    return true;
}
