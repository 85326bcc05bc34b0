/* redoubt solve: one model, one set, the policy and its values as CSV. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/cell.h"
#include "base/error.h"
#include "base/number.h"
#include "base/output.h"
#include "base/spelling.h"
#include "cli/commands.h"
#include "solve/options.h"

enum {
    SET,
    NORMALIZE,
    POLICY,
    REPORT,
    TRACE,
    NATURE_MODEL,
    OBJECTIVE,
    ALGORITHM,
    FORMAT,
    OWN_FLAGS
};

/* The command's own flags. The solver's come from the library. */
static const rdt_option own_flags[OWN_FLAGS] = {
    [SET] = {"set", "SPEC", "uncertainty set, such as l1:radius=0.2 (default: the model's)"},
    [NORMALIZE] = {"normalize", NULL, "rescale rows that do not sum to one"},
    [POLICY] = {"policy", "FILE", "value this policy (state,action[,probability]) instead"},
    [REPORT] = {"report", "FILE", "write the status, error bound, initial value and time"},
    [TRACE] = {"trace", "FILE", "write a line for each iteration"},
    [NATURE_MODEL] = {"nature_model", "FILE", "write the model that nature picks"},
    [OBJECTIVE] = {"objective", "discounted", "what is optimised"},
    [ALGORITHM] = {"algorithm", "auto", "how it is solved"},
    [FORMAT] = {"format", "csv", "the model's format"},
};

typedef struct job {
    const char *model_path, *given[OWN_FLAGS];
    rdt_options options;
    rdt_set *set;
    rdt_model *model;
    double *policy;
    rdt_solution *solution;
    rdt_output report, trace;
} job;

static volatile sig_atomic_t interrupted;

static const rdt_option *flag_at(size_t index) {
    return index < OWN_FLAGS ? &own_flags[index] : rdt_option_at(index - OWN_FLAGS);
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

static void print_flags(size_t first, size_t end) {
    for (size_t i = first; i < end && flag_at(i); i++) {
        const rdt_option *flag = flag_at(i);
        int width = printf("  %s %s", spell(flag).text, flag->argument ? flag->argument : "");
        printf("%*s %s\n", width < 26 ? 26 - width : 0, "", flag->help);
    }
}

static void print_help(void) {
    puts("Usage: redoubt solve MODEL.csv --discount G [OPTION]...\n"
         "Solve a model, and print state,action,probability,value for each action of the policy.\n"
         "The model has the columns state,action,next_state,probability,reward; lower,upper may\n"
         "stand beside probability or replace it. The name - reads standard input.\n\nSolving:");
    print_flags(OWN_FLAGS, SIZE_MAX);
    puts("\nInput and output:");
    print_flags(0, OWN_FLAGS);
    puts("\nSets (a parameter is a number, a CSV table or the model's column of that name):\n"
         "  l1:radius=R[,weight=W]   the sum of weight * |q - p| is at most R\n"
         "  interval[:radius=R]      lower <= q <= upper, or |q - p| <= R in each entry\n"
         "  srect:radius=R[,ball=B]  the radii of B (default l1) over a state's actions sum to R\n"
         "  ./mine.so:KEY=VALUE      a plugin of your own\n\n"
         "Exit status: 0 certified, 1 bad input or a failure, 2 bad usage, 3 not certified.\n\n"
         "Example: redoubt solve model.csv --discount 0.95 --set l1:radius=0.2");
}

static size_t find_flag(const char *word, rdt_error *error) {
    rdt_spelling spelling = {.word = word};
    for (size_t i = 0; flag_at(i); i++) {
        if (!strcmp(spell(flag_at(i)).text, word))
            return i;
        rdt_spelling_offer(&spelling, spell(flag_at(i)).text);
    }
    rdt_fail_unknown(&spelling, "option", error);
    return RDT_NONE;
}

/* Reads --name, --name=value or --name value, and moves `*cursor` to the last word used. */
static bool read_flag(job *work, char ***cursor, rdt_error *error) {
    char *attached = **cursor;
    const char *word = strsep(&attached, "="), *value = attached;
    size_t index = find_flag(word, error);
    if (index == RDT_NONE)
        return false;
    const rdt_option *flag = flag_at(index);
    if (value && !flag->argument)
        return rdt_fail(error, RDT_BAD_USAGE, "%s takes no value", word);
    if (!value && !(value = flag->argument ? *++*cursor : "true"))
        return rdt_fail(error, RDT_BAD_USAGE, "%s needs a value: %s", word, flag->argument);
    if (index >= OWN_FLAGS)
        return rdt_options_set(&work->options, flag->name, value, error);
    work->given[index] = value;
    return index < OBJECTIVE || !strcmp(value, flag->argument) ||
           rdt_fail(error, RDT_BAD_USAGE, "%s must be %s, not '%s'", word, flag->argument, value);
}

static bool read_words(job *work, char **words, rdt_error *error) {
    for (; *words; words++)
        if ((*words)[0] == '-' && (*words)[1]) {
            if (!read_flag(work, &words, error))
                return false;
        } else if (work->model_path) {
            return rdt_fail(error, RDT_BAD_USAGE, "give one model, not both %s and %s",
                            work->model_path, *words);
        } else {
            work->model_path = *words;
        }
    return work->model_path ||
           rdt_fail(error, RDT_BAD_USAGE, "no model is given; see 'redoubt solve --help'");
}

/* Everything that can be refused quickly comes before the model is read. */
static bool prepare(job *work, rdt_error *error) {
    const char *const *given = work->given;
    return rdt_options_check(&work->options, true, error) &&
           (!given[SET] || (work->set = rdt_set_parse(given[SET], error))) &&
           (!given[REPORT] || rdt_output_open(&work->report, given[REPORT], error)) &&
           (!given[TRACE] || rdt_output_open(&work->trace, given[TRACE], error)) &&
           (work->model = rdt_model_read(work->model_path, given[NORMALIZE] != NULL, error)) &&
           (!given[POLICY] || (work->policy = rdt_policy_read(work->model, given[POLICY], error)));
}

static void note_interrupt(__attribute__((unused)) int signal) {
    interrupted = 1;
}

/* The first Ctrl-C ends the solve with the best answer so far, and a second ends the program. */
static bool solve(job *work, rdt_error *error) {
    sigaction(
        SIGINT,
        &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART},
        NULL);
    work->options.interrupted = &interrupted;
    work->solution = rdt_evaluate(work->model, work->set, &work->options, work->policy, error);
    return work->solution != NULL;
}

static void write_numbers(FILE *file, const double *numbers, size_t count, char end) {
    for (size_t i = 0; i < count; i++)
        rdt_write_number_cell(file, numbers[i], (char)(i + 1 < count ? ',' : end));
}

static bool write_report(rdt_output *output, const rdt_solution *solution, rdt_error *error) {
    double numbers[] = {solution->error_bound, solution->initial_value,
                        (double)solution->iterations, solution->seconds};
    fputs("status,error_bound,initial_value,iterations,seconds,reason\n", output->file);
    rdt_write_text_cell(output->file, rdt_status_name(solution->status), ',');
    write_numbers(output->file, numbers, sizeof numbers / sizeof *numbers, ',');
    rdt_write_text_cell(output->file, solution->reason, '\n');
    return rdt_output_commit(output, error);
}

static bool write_trace(rdt_output *output, const rdt_solution *solution, rdt_error *error) {
    fputs("iteration,residual,lower,upper,error_bound,policy_changes,seconds\n", output->file);
    for (const rdt_step *step = solution->trace; step < solution->trace + solution->iterations;
         step++) {
        double numbers[] = {(double)step->iteration,
                            step->residual,
                            step->lower,
                            step->upper,
                            step->error_bound,
                            (double)step->policy_changes,
                            step->seconds};
        write_numbers(output->file, numbers, sizeof numbers / sizeof *numbers, '\n');
    }
    return rdt_output_commit(output, error);
}

static bool write_nature(const char *path, const rdt_solution *solution, rdt_error *error) {
    rdt_model *model = rdt_solution_nature(solution, error);
    bool written = model && rdt_model_write(model, path, error);
    rdt_model_free(model);
    return written;
}

static void print_state(const rdt_model *model, const rdt_solution *solution, size_t state) {
    const char *name = rdt_model_state_name(model, state);
    size_t first = rdt_model_first_row(model, state), end = rdt_model_first_row(model, state + 1);
    if (first == end) {
        rdt_write_text_cell(stdout, name, ',');
        fputs(",,", stdout);
        rdt_write_number_cell(stdout, solution->values[state], '\n');
    }
    for (size_t row = first; row < end; row++)
        if (solution->policy[row] > 0) {
            rdt_write_text_cell(stdout, name, ',');
            rdt_write_text_cell(stdout, rdt_model_action_name(model, row), ',');
            write_numbers(stdout, (double[]){solution->policy[row], solution->values[state]}, 2,
                          '\n');
        }
}

/* The answer is printed first, so that a side file that cannot be written does not lose it. */
static bool write_results(job *work, rdt_error *error) {
    puts("state,action,probability,value");
    for (size_t state = 0; state < rdt_model_states(work->model); state++)
        print_state(work->model, work->solution, state);
    fflush(stdout);
    return (!work->report.file || write_report(&work->report, work->solution, error)) &&
           (!work->trace.file || write_trace(&work->trace, work->solution, error)) &&
           (!work->given[NATURE_MODEL] ||
            write_nature(work->given[NATURE_MODEL], work->solution, error));
}

static int verdict(const rdt_solution *solution) {
    if (solution->status == RDT_CERTIFIED)
        return EXIT_SUCCESS;
    fprintf(stderr, "redoubt: not certified: %s. The error is at most %s.\n", solution->reason,
            rdt_format_number(solution->error_bound).text);
    return EXIT_UNCERTIFIED;
}

int rdt_command_solve(int count, char **words) {
    for (int i = 1; i < count; i++)
        if (!strcmp(words[i], "--help") || !strcmp(words[i], "-h")) {
            print_help();
            return EXIT_SUCCESS;
        }
    job work = {.options = rdt_default_options()};
    rdt_error error;
    bool done = read_words(&work, words + 1, &error) && prepare(&work, &error) &&
                solve(&work, &error) && write_results(&work, &error);
    int status = done ? verdict(work.solution) : rdt_complain(&error);
    rdt_output_abandon(&work.report);
    rdt_output_abandon(&work.trace);
    rdt_solution_free(work.solution);
    free(work.policy);
    rdt_model_free(work.model);
    rdt_set_free(work.set);
    return status;
}
