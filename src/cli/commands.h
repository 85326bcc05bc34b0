/* The subcommands. */
#ifndef RDT_CLI_COMMANDS_H
#define RDT_CLI_COMMANDS_H

#include "cli/flags.h"

enum {
    EXIT_BAD_USAGE = 2,
    EXIT_UNCERTIFIED = 3
};

/* Prints the message on standard error, and returns the exit status for its fault. */
int rdt_complain(const rdt_error *error);

/* Makes this signal, SIGPIPE or SIGXFSZ, fail the write that raised it and not end the program, so
 * that other results are still kept and drafts are removed. */
void rdt_survive(int signal_number);

extern const rdt_syntax rdt_solve_syntax, rdt_info_syntax, rdt_convert_syntax, rdt_simulate_syntax,
    rdt_estimate_syntax, rdt_assess_syntax;

/* These read their own words, from their name on, and return the exit status. */
int rdt_command_run(int count, char **words); /* and merge */
int rdt_command_plot(int count, char **words);
int rdt_command_reproduce(int count, char **words);
int rdt_command_plugin(int count, char **words);

#endif
