/* redoubt solve: one model, one set, the policy and its values as CSV. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include <redoubt/inspect.h>

#include "base/error.h"
#include "base/number.h"
#include "base/output.h"
#include "cli/box.h"
#include "cli/commands.h"
#include "cli/policy.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "lua/host.h"

enum {
    SET,
    BOX,
    AFFINE,
    POLICY,
    ALL_STEPS,
    VARIABLES,
    REPORT,
    TRACE,
    NATURE_MODEL
};

static int run(rdt_request *request);

const rdt_syntax rdt_solve_syntax = {
    .introduction =
        "Usage: redoubt solve MODEL.csv --discount G [OPTION]...\n"
        "Solve a model, and print state,action,probability,value for each action of the policy.\n"
        "The model has the columns state,action,next_state,probability,reward; lower,upper may\n"
        "stand beside probability or replace it. The name - reads standard input.",
    .operands = {"model"},
    .outputs = 1 << REPORT | 1 << TRACE | 1 << NATURE_MODEL,
    .title = "Input and output",
    .flags =
        {
            [SET] = {"set", "SPEC",
                     "uncertainty set, such as l1:radius=0.2 (default: the model's)"},
            [BOX] = {"box", "P=LOW:HIGH,...",
                     "nature picks these PRISM constants, once for all rows"},
            [AFFINE] = {"affine", NULL,
                        "the model is affine in each of those, so the gap is proved"},
            [POLICY] = {"policy", "FILE",
                        "value this policy (state,action[,probability][,step]) instead"},
            [ALL_STEPS] = {"all_steps", NULL, "with a horizon, print every step, in a column step"},
            [VARIABLES] = {"variables", NULL, "add a column for each of the states' variables"},
            [REPORT] = {"report", "FILE", "write the status, error bound, initial value and time"},
            [TRACE] = {"trace", "FILE", "write a line for each iteration"},
            [NATURE_MODEL] = {"nature_model", "FILE", "write the model that nature picks"},
        },
    .solves = true,
    .loads = true,
    .notes =
        "Sets (a parameter is a number, a CSV table or the model's column of that name):\n"
        "  l1:radius=R[,weight=W]   the sum of weight * |q - p| is at most R\n"
        "  interval[:radius=R]      lower <= q <= upper, or |q - p| <= R in each entry\n"
        "  srect:radius=R[,ball=B]  the radii of B (default l1) over a state's actions sum to R\n"
        "  nominal                  no uncertainty, whatever columns or settings the model has\n"
        "  ./mine.so:KEY=VALUE      a plugin of your own\n"
        "  'redoubt plugin list' shows the rest: kl, burg, chi2, l2, cvar, wasserstein, ...\n\n"
        "Exit status: 0 certified, 1 bad input or a failure, 2 bad usage, 3 not certified.\n\n"
        "Example: redoubt solve model.csv --discount 0.95 --set l1:radius=0.2",
    .run = run,
};

typedef struct job {
    rdt_request *request;
    rdt_set *set;
    rdt_constant_box constants;
    rdt_model *model;
    rdt_schedule *policy;
    rdt_printer printer;
    rdt_history history;
    rdt_solution *solution;
    rdt_output report, trace;
} job;

static volatile sig_atomic_t interrupted;

static bool is_across(const job *work) {
    return work->request->options.across != RDT_NOT_ACROSS || work->request->given[BOX];
}

static bool load_box(job *work, rdt_error *error) {
    const rdt_request *request = work->request;
    work->constants.path = request->operand[0];
    work->constants.reading = &request->reading;
    work->model = rdt_constant_box_open(&work->constants, request->given[BOX],
                                        request->given[AFFINE] != NULL, error);
    return work->model != NULL;
}

static bool prepare_output(job *work, rdt_error *error) {
    rdt_request *request = work->request;
    rdt_options implied;
    work->printer = (rdt_printer){work->model, request->given[VARIABLES] != NULL};
    if (request->given[VARIABLES] && !rdt_model_variables(work->model))
        return rdt_fail(error, RDT_BAD_USAGE, "the model's states have no variables to print");
    if (!request->given[ALL_STEPS])
        return true;
    if (!rdt_options_implied(work->model, &request->options, &implied, error))
        return false;
    return implied.horizon > 0
               ? rdt_history_open(&work->history, work->model, (size_t)implied.horizon,
                                  &request->options, error)
               : rdt_fail(error, RDT_BAD_USAGE, "--all-steps needs a horizon of 1 or more");
}

/* A model checker's reward structures are read only if they are asked for. */
static bool load_model(job *work, rdt_error *error) {
    const rdt_text_list *constraints = &work->request->options.constraint;
    rdt_reading reading = work->request->reading;
    rdt_budget budget;
    char names[RDT_MOST_REPEATS * sizeof budget.reward], *end = names;
    for (size_t i = 0; i < constraints->count; i++) {
        if (!rdt_budget_parse(constraints->text[i], &budget, error))
            return false;
        end = stpcpy(stpcpy(end, i ? "," : ""), budget.reward);
        reading.further_rewards = names;
    }
    return (work->model = rdt_model_load(work->request->operand[0], &reading, error));
}

/* Everything that can be refused quickly comes before the model is read. */
static bool prepare(job *work, rdt_error *error) {
    const char *const *given = work->request->given;
    if (work->request->reading.property_file && !work->request->options.property &&
        work->request->options.objective == RDT_DISCOUNTED &&
        isnan(work->request->options.discount))
        return rdt_fail(error, RDT_BAD_USAGE,
                        "say which property of the file is wanted: --property NAME, or its number");
    work->request->reading.labels_unused &= !given[NATURE_MODEL];
    if (given[NATURE_MODEL] && is_across(work))
        return rdt_fail(error, RDT_BAD_USAGE,
                        "--nature-model does not go with whole models; the report has each return");
    if (given[AFFINE] && !given[BOX])
        return rdt_fail(error, RDT_BAD_USAGE, "--affine goes with --box");
    work->request->options.box = given[BOX] ? &work->constants.box : NULL;
    return rdt_options_valid(&work->request->options, error) &&
           (!given[SET] || (work->set = rdt_set_open(given[SET], &rdt_lua_plain_caller, error))) &&
           (!given[REPORT] || rdt_output_start(&work->report, given[REPORT], error)) &&
           (!given[TRACE] || rdt_output_start(&work->trace, given[TRACE], error)) &&
           (given[BOX] ? load_box : load_model)(work, error) &&
           (!given[POLICY] ||
            (work->policy = rdt_schedule_read(work->model, given[POLICY], &(double){0}, error))) &&
           prepare_output(work, error);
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
    work->request->options.interrupted = &interrupted;
    rdt_progress_line progress;
    rdt_progress_line_open(&progress, &work->request->options);
    work->solution = work->policy
                         ? rdt_evaluate_schedule(work->model, work->set, &work->request->options,
                                                 work->policy, error)
                         : rdt_solve(work->model, work->set, &work->request->options, error);
    rdt_progress_line_close(&progress);
    const char *remark =
        work->solution ? rdt_remark(work->model, work->set, &work->request->options) : NULL;
    if (remark)
        fprintf(stderr, "redoubt: note: %s.\n", remark);
    return work->solution != NULL;
}

static bool write_nature(const char *path, const rdt_solution *solution, rdt_error *error) {
    rdt_model *model = rdt_solution_nature(solution, error);
    bool written = model && rdt_model_save(model, path, &(rdt_writing){0}, error);
    rdt_model_free(model);
    return written;
}

/* The answer is printed first, so that a side file that cannot be written does not lose it. */
static bool write_results(job *work, rdt_error *error) {
    if (work->report.file || work->trace.file || work->request->given[NATURE_MODEL])
        rdt_survive(SIGPIPE);
    if (!work->request->given[ALL_STEPS])
        rdt_print_first_step(&work->printer, work->solution);
    else if (!rdt_print_all_steps(&work->printer, work->solution, &work->history, error))
        return false;
    fflush(stdout);
    return (!work->report.file || rdt_write_report(&work->report, work->solution, work->model,
                                                   work->request->options.box, error)) &&
           (!work->trace.file || rdt_write_trace(&work->trace, work->solution, error)) &&
           (!work->request->given[NATURE_MODEL] ||
            write_nature(work->request->given[NATURE_MODEL], work->solution, error));
}

static int verdict(const rdt_solution *solution, double tolerance) {
    if (solution->status == RDT_CERTIFIED && solution->gap > tolerance)
        fprintf(stderr,
                "redoubt: the policy meets the constraints. The best is at most %s better.\n",
                rdt_round_number(solution->gap * 1.005, 3).text);
    if (solution->status == RDT_CERTIFIED)
        return EXIT_SUCCESS;
    bool has_gap = solution->across && !isnan(solution->across->gap);
    fprintf(stderr, "redoubt: not certified: %s. The %s is at most %s.\n", solution->reason,
            has_gap ? "gap" : "error",
            rdt_format_number(has_gap ? solution->across->gap : solution->error_bound).text);
    return EXIT_UNCERTIFIED;
}

static int run(rdt_request *request) {
    job work = {.request = request};
    rdt_error error;
    bool done = prepare(&work, &error) && solve(&work, &error) && write_results(&work, &error);
    int status = done ? verdict(work.solution, request->options.tolerance) : rdt_complain(&error);
    rdt_output_abandon(&work.report);
    rdt_output_abandon(&work.trace);
    rdt_solution_free(work.solution);
    rdt_schedule_free(work.policy);
    free(work.history.values);
    rdt_model_free(work.model);
    rdt_set_free(work.set);
    free(work.constants.text);
    return status;
}
