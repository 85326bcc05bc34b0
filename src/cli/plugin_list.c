/* redoubt plugin list: every set that a name can load. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "cli/plugin.h"
#include "formats/texts.h"
#include "nature/loader.h"
#include "nature/parameters.h"

typedef struct names {
    rdt_texts list;
    bool failed;
    rdt_error *error;
} names;

static void collect(const char *name, void *context) {
    names *found = context;
    found->failed =
        found->failed || !rdt_texts_put(&found->list, found->list.count, name, found->error);
}

static int alphabetically(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static void print_parameter(const rdt_parameter *parameter) {
    printf("    %-9s %s (%s to %s, by %s; ", parameter->name,
           parameter->help ? parameter->help : "", rdt_round_number(parameter->minimum, 6).text,
           rdt_round_number(parameter->maximum, 6).text, rdt_shape_names[parameter->shape]);
    if (parameter->presence == RDT_DEFAULTED)
        printf("default %s)\n", rdt_format_number(parameter->fallback).text);
    else
        puts(parameter->presence == RDT_REQUIRED ? "required)" : "optional)");
}

/* One broken file does not hide the others. */
static void print_set(const char *name) {
    rdt_error error;
    rdt_set *set = rdt_set_load(name, &error);
    if (!set) {
        printf("%s: cannot be used: %s\n", name, error.message);
        return;
    }
    const rdt_plugin *plugin = &set->plugin;
    printf("%s: %s\n", name, plugin->help ? plugin->help : "");
    for (size_t i = 0; i < rdt_plugin_parameter_count(plugin); i++)
        print_parameter(&plugin->parameters[i]);
    if (plugin->ball)
        printf("    %-9s any set of rows with a radius (default %s)\n", "ball", plugin->ball);
    printf("    from %s\n", set->origin);
    rdt_set_free(set);
}

bool rdt_plugin_list(rdt_error *error) {
    names found = {.error = error};
    rdt_plugin_visit_names(collect, &found);
    if (!found.failed && found.list.count > 0)
        qsort(found.list.text, found.list.count, sizeof *found.list.text, alphabetically);
    for (size_t i = 0; i < found.list.count && !found.failed; i++)
        if (i == 0 || strcmp(found.list.text[i], found.list.text[i - 1]) != 0)
            print_set(found.list.text[i]);
    rdt_texts_free(&found.list);
    return !found.failed;
}
