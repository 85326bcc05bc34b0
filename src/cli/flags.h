/* Reads a subcommand's words, and prints its help. */
#ifndef RDT_CLI_FLAGS_H
#define RDT_CLI_FLAGS_H

#include <redoubt/redoubt.h>

enum {
    RDT_MOST_OPERANDS = 2,
    RDT_MOST_OWN_FLAGS = 24,
    RDT_MOST_REWARD_FILES = 16
};

/* What a subcommand takes. */
typedef struct rdt_syntax {
    const char *introduction, *notes;        /* the help, above and below the flags */
    const char *operands[RDT_MOST_OPERANDS]; /* what each is called: "model", ... */
    const char *title;                       /* of its own flags in the help */
    rdt_option flags[RDT_MOST_OWN_FLAGS];
    unsigned outputs; /* a bit for each of those that names a file to write */
    bool solves;      /* it takes the solver's options */
    bool loads;       /* it takes the flags that load a model */
} rdt_syntax;

/* What the user gave. */
typedef struct rdt_request {
    const char *operand[RDT_MOST_OPERANDS];
    const char *given[RDT_MOST_OWN_FLAGS]; /* by own flag: NULL, its value, or "true" */
    rdt_options options;
    rdt_reading reading;
    const char *reward_files[RDT_MOST_REWARD_FILES];
} rdt_request;

/* Prints the help, and is true, if one of the words asks for it. */
bool rdt_print_help(const rdt_syntax *syntax, char **words);
/* `words` begins with the subcommand's name. The request points into them. */
bool rdt_read_request(const rdt_syntax *syntax, char **words, rdt_request *request,
                      rdt_error *error);

#endif
