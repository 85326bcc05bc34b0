/* `redoubt reproduce`: lists the scripts of experiments/papers, and hands them to `redoubt run`. */
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/home.h"
#include "base/memory.h"
#include "base/spelling.h"
#include "base/text.h"
#include "cli/commands.h"
#include "config.h"

#define GALLERY "experiments/papers"
#define DEFAULT_OUT "results/papers"

static const char usage[] =
    "Usage: redoubt reproduce                              lists the entries\n"
    "       redoubt reproduce NAME [FLAG]...               runs one\n"
    "       redoubt reproduce --all [--out DIR] [FLAG]...  runs each, into DIR/NAME\n"
    "Redraws a published figure, and prints the source's numbers beside redoubt's. A mismatch\n"
    "fails the command. Results go to " DEFAULT_OUT "/NAME. The flags are those of 'redoubt run';\n"
    "'redoubt reproduce NAME --help' lists them, with the entry's own.\n";

typedef struct gallery {
    char folder[PATH_MAX];
    struct dirent **entries; /* their names have lost the .lua */
    int count;
} gallery;

static int is_script(const struct dirent *entry) {
    return entry->d_name[0] != '.' && !strcmp(rdt_extension(entry->d_name), ".lua");
}

/* A build tree links to its source's scripts, and an installation may have been moved. */
static const char *find_folder(char *folder) {
    static const char *const places[] = {"src/cli/papers", "../share/" PACKAGE "/" GALLERY};
    char found[PATH_MAX], place[2 * PATH_MAX];
    const char *home = rdt_home(found);
    for (size_t i = 0; home && i < sizeof places / sizeof *places; i++) {
        snprintf(place, sizeof place, "%s/%s", home, places[i]);
        if (realpath(place, folder))
            return folder;
    }
    snprintf(folder, PATH_MAX, "%s", RDT_DATA_DIRECTORY "/" GALLERY);
    return folder;
}

static bool open_gallery(gallery *papers, rdt_error *error) {
    papers->count = scandir(find_folder(papers->folder), &papers->entries, is_script, alphasort);
    if (papers->count <= 0)
        return rdt_fail(error, RDT_BAD_INPUT, "cannot read the scripts in %s: %s", papers->folder,
                        papers->count ? strerror(errno) : "there are none");
    for (int i = 0; i < papers->count; i++)
        *strrchr(papers->entries[i]->d_name, '.') = '\0';
    return true;
}

static void close_gallery(gallery *papers) {
    for (int i = 0; i < papers->count; i++)
        free(papers->entries[i]);
    free((void *)papers->entries);
}

typedef struct script_path {
    char text[PATH_MAX + NAME_MAX + 8];
} script_path;

static script_path path_of(const gallery *papers, const char *name) {
    script_path path;
    snprintf(path.text, sizeof path.text, "%s/%s.lua", papers->folder, name);
    return path;
}

/* An entry's title is the comment on its script's first line. */
static void print_entry(const gallery *papers, const char *name) {
    char title[256] = "";
    FILE *script = fopen(path_of(papers, name).text, "r");
    bool titled = script && fscanf(script, "-- %255[^\n]", title) == 1;
    if (script)
        fclose(script);
    printf("%-22s %s\n", name, titled ? title : "");
}

static int list(const gallery *papers) {
    for (int i = 0; i < papers->count; i++)
        print_entry(papers, papers->entries[i]->d_name);
    printf("\n'redoubt reproduce NAME' runs one, and 'redoubt reproduce --all' runs each.\n"
           "The scripts are in %s\n",
           papers->folder);
    return EXIT_SUCCESS;
}

/* A --out among the flags comes later, and so replaces this one. */
static int run_entry(const gallery *papers, const char *name, const char *root, char **flags) {
    rdt_error error;
    char **words, out[2 * PATH_MAX];
    size_t count = 0;
    while (flags[count])
        count++;
    if (!RDT_NEW(words, count + 3, &error))
        return rdt_complain(&error);
    script_path script = path_of(papers, name);
    snprintf(out, sizeof out, "--out=%s/%s", root, name);
    words[0] = "run";
    words[1] = script.text;
    words[2] = out;
    memcpy((void *)(words + 3), (void *)flags, count * sizeof *words);
    print_entry(papers, name);
    putchar('\n');
    fflush(stdout);
    int status = rdt_command_run((int)count + 3, words);
    free((void *)words);
    return status;
}

static int run_named(const gallery *papers, const char *name, char **flags) {
    rdt_spelling spelling = {.word = name};
    for (int i = 0; i < papers->count; i++) {
        if (!strcmp(name, papers->entries[i]->d_name))
            return run_entry(papers, name, DEFAULT_OUT, flags);
        rdt_spelling_offer(&spelling, papers->entries[i]->d_name);
    }
    rdt_error error;
    rdt_fail_unknown(&spelling, "entry", &error);
    return rdt_complain(&error);
}

/* Removes --all and --out from the words, and gives the last --out: "" if it has no value. */
static const char *take_root(char **words) {
    const char *root = DEFAULT_OUT;
    char **kept = words;
    for (; *words; words++) {
        if (!strcmp(*words, "--out"))
            root = words[1] && strncmp(words[1], "--", 2) != 0 ? *++words : "";
        else if (!strncmp(*words, "--out=", strlen("--out=")))
            root = *words + strlen("--out=");
        else if (strcmp(*words, "--all") != 0)
            *kept++ = *words;
    }
    *kept = NULL;
    return root;
}

/* A run forks its workers, which is unsafe once an earlier run has started threads. So each has a
 * process of its own. */
static int run_apart(const gallery *papers, const char *name, const char *root, char **flags) {
    int status;
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        status = run_entry(papers, name, root, flags);
        _exit(fflush(stdout) == 0 && !ferror(stdout) ? status : EXIT_FAILURE);
    }
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        fprintf(stderr, "redoubt: cannot run %s: %s\n", name, strerror(errno));
        return EXIT_FAILURE;
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE;
}

static int run_all(const gallery *papers, char **flags) {
    rdt_error error;
    const char *root = take_root(flags);
    int *statuses, failures = 0;
    if (!*root)
        rdt_error_set(&error, RDT_BAD_USAGE, "--out needs a value");
    if (!*root || !RDT_NEW(statuses, (size_t)papers->count, &error))
        return rdt_complain(&error);
    for (int i = 0; i < papers->count; i++) {
        statuses[i] = run_apart(papers, papers->entries[i]->d_name, root, flags);
        if (statuses[i] == EXIT_BAD_USAGE) {
            free(statuses);
            return EXIT_BAD_USAGE;
        }
        failures += statuses[i] != EXIT_SUCCESS;
        putchar('\n');
    }
    for (int i = 0; i < papers->count; i++)
        printf("%-22s %s\n", papers->entries[i]->d_name, statuses[i] ? "FAILED" : "reproduced");
    printf("\n%d of %d reproduced, in %s\n", papers->count - failures, papers->count, root);
    free(statuses);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int dispatch(const gallery *papers, char **words) {
    if (!*words)
        return list(papers);
    if (**words != '-')
        return run_named(papers, *words, words + 1);
    if (rdt_wants_help(words)) {
        fputs(usage, stdout);
        return EXIT_SUCCESS;
    }
    if (rdt_has_word(words, "--all"))
        return run_all(papers, words);
    rdt_error error;
    rdt_error_set(&error, RDT_BAD_USAGE, "an entry's name or --all must come before %s", *words);
    return rdt_complain(&error);
}

int rdt_command_reproduce(__attribute__((unused)) int count, char **words) {
    gallery papers = {0};
    rdt_error error;
    int status =
        open_gallery(&papers, &error) ? dispatch(&papers, words + 1) : rdt_complain(&error);
    close_gallery(&papers);
    return status;
}
