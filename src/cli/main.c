#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "cli/commands.h"
#include "config.h"

static const struct command {
    const char *name, *help;
    const rdt_syntax *syntax; /* or else */
    int (*run)(int count, char **words);
} commands[] = {
    {"solve", "solve one model and print its policy and values", .syntax = &rdt_solve_syntax},
    {"run", "run a Lua experiment, and keep its tables and figures", .run = rdt_command_run},
    {"merge", "finish an experiment from the cells that its shards computed",
     .run = rdt_command_run},
    {"plot", "draw a CSV file of results", .run = rdt_command_plot},
    {"reproduce", "redraw published figures, and check their numbers",
     .run = rdt_command_reproduce},
    {"plugin", "list the uncertainty sets, start a new one, or check one",
     .run = rdt_command_plugin},
    {"info", "check a model and describe it", .syntax = &rdt_info_syntax},
    {"convert", "write a model as CSV, or for PRISM or Storm", .syntax = &rdt_convert_syntax},
    {"simulate", "follow a policy on a model, and log its steps", .syntax = &rdt_simulate_syntax},
    {"estimate", "turn a log into a model with sets of a stated confidence",
     .syntax = &rdt_estimate_syntax},
    {"assess", "value a policy out of sample", .syntax = &rdt_assess_syntax},
    {0},
};

int rdt_complain(const rdt_error *error) {
    fprintf(stderr, "redoubt: %s\n", error->message);
    return error->fault == RDT_BAD_USAGE ? EXIT_BAD_USAGE : EXIT_FAILURE;
}

static void do_nothing(__attribute__((unused)) int signal_number) {
}

/* Not SIG_IGN, which the programs that a script starts would inherit. */
void rdt_survive(int signal_number) {
    sigaction(signal_number, &(struct sigaction){.sa_handler = do_nothing, .sa_flags = SA_RESTART},
              NULL);
}

static void print_usage(FILE *file) {
    fputs("Usage: redoubt COMMAND [ARGUMENT]...\n"
          "Certified solutions of robust Markov decision processes, and experiments on them.\n\n",
          file);
    for (const struct command *command = commands; command->name; command++)
        fprintf(file, "  %-10s %s\n", command->name, command->help);
    fputs("\n'redoubt COMMAND --help' lists a command's options; "
          "'redoubt --version' prints the version.\n",
          file);
}

static int dispatch(int count, char **words) {
    if (!strcmp(words[0], "--help") || !strcmp(words[0], "-h") || !strcmp(words[0], "help")) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    if (!strcmp(words[0], "--version")) {
        puts(PACKAGE_STRING);
        return EXIT_SUCCESS;
    }
    rdt_spelling spelling = {.word = words[0]};
    for (const struct command *command = commands; command->name; command++) {
        if (!strcmp(words[0], command->name))
            return command->syntax ? rdt_perform(command->syntax, words)
                                   : command->run(count, words);
        rdt_spelling_offer(&spelling, command->name);
    }
    rdt_error error;
    rdt_fail_unknown(&spelling, "command", &error);
    return rdt_complain(&error);
}

int main(int count, char **words) {
    if (count < 2) {
        print_usage(stderr);
        return EXIT_BAD_USAGE;
    }
    rdt_survive(SIGXFSZ);
    int status = dispatch(count - 1, words + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "redoubt: cannot write to standard output: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}
