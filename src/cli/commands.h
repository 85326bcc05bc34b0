/* The subcommands. Each takes the words from its own name on, and returns the exit status. */
#ifndef RDT_CLI_COMMANDS_H
#define RDT_CLI_COMMANDS_H

#include <redoubt/redoubt.h>

enum {
    EXIT_BAD_USAGE = 2,
    EXIT_UNCERTIFIED = 3
};

/* Prints the message on standard error, and returns the exit status for its fault. */
int rdt_complain(const rdt_error *error);

/* Makes this signal, SIGPIPE or SIGXFSZ, fail the write that raised it and not end the program, so
 * that other results are still kept and drafts are removed. */
void rdt_survive(int signal_number);

int rdt_command_solve(int count, char **words);
int rdt_command_run(int count, char **words); /* and merge */
int rdt_command_plot(int count, char **words);
int rdt_command_reproduce(int count, char **words);
int rdt_command_plugin(int count, char **words);
int rdt_command_info(int count, char **words);
int rdt_command_convert(int count, char **words);
int rdt_command_simulate(int count, char **words);
int rdt_command_estimate(int count, char **words);
int rdt_command_assess(int count, char **words);

#endif
