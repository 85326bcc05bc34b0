/* The benchmarks' cases that call the library from C, and their limits. bench.lua runs it as
 *
 *     redoubt-benchmark PATIENCE parse FILE | load FILE | stream BYTES
 *     redoubt-benchmark PATIENCE solve FILE DISCOUNT [SET] | garnet STATES MAX_SECONDS
 *
 * Each measure is a line of key=value. It is repeated for PATIENCE seconds, and the least time
 * kept.
 */
#include <csv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <redoubt/numerics.h>
#include <redoubt/redoubt.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/random.h"

enum {
    ACTIONS = 8,
    SUCCESSORS = 12
};

typedef struct job {
    double patience;
    const char *path;
    size_t size;
    double *numbers;
    double sum; /* of what was read, so that the compiler keeps the reading */
    size_t column;
    rdt_model *model;
    rdt_set *set;
    rdt_options options;
    rdt_solution *solution;
    rdt_error error;
} job;

static void require(bool done, const char *message) {
    if (!done) {
        fprintf(stderr, "redoubt-benchmark: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The most memory held since the last call. */
static double take_peak(void) {
    char line[256];
    double bytes = 0;
    FILE *status = fopen("/proc/self/status", "r"), *reset = fopen("/proc/self/clear_refs", "w");
    require(status && reset, "/proc does not tell the peak of memory");
    while (fgets(line, sizeof line, status))
        if (!strncmp(line, "VmHWM:", strlen("VmHWM:")))
            bytes = 1024 * strtod(line + strlen("VmHWM:"), NULL);
    fputs("5", reset);
    fclose(reset);
    fclose(status);
    return bytes;
}

static void measure(void work(job *), job *task, clockid_t clock, bool with_peak) {
    double least = INFINITY, deadline = seconds_on(CLOCK_MONOTONIC) + task->patience;
    take_peak();
    do {
        double began = seconds_on(clock);
        work(task);
        least = fmin(least, seconds_on(clock) - began);
    } while (seconds_on(CLOCK_MONOTONIC) < deadline);
    printf("seconds=%g sum=%g", least, task->sum);
    if (with_peak)
        printf(" peak=%.0f", take_peak());
    if (task->solution)
        printf(" sweeps=%zu status=%s", task->solution->iterations,
               rdt_status_name(task->solution->status));
    putchar('\n');
}

static void convert_cell(void *text, __attribute__((unused)) size_t length, void *context) {
    job *task = context;
    task->sum += task->column++ < 3 ? (double)strtol(text, NULL, 10) : strtod(text, NULL);
}

static void end_line(__attribute__((unused)) int terminator, void *context) {
    ((job *)context)->column = 0;
}

static void parse(job *task) {
    static char block[1 << 16];
    struct csv_parser parser;
    FILE *file = fopen(task->path, "r");
    require(file, "the file does not open");
    csv_init(&parser, CSV_APPEND_NULL);
    for (size_t length; (length = fread(block, 1, sizeof block, file));)
        csv_parse(&parser, block, length, convert_cell, end_line, task);
    csv_free(&parser);
    fclose(file);
}

static void load(job *task) {
    rdt_model_free(task->model);
    require((task->model = rdt_model_read(task->path, false, &task->error)), task->error.message);
}

RDT_VECTORISED static void stream(job *task) {
    const double *numbers = task->numbers;
    size_t quarter = task->size / 4; /* several streams keep more loads in flight than one does */
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < quarter; i++)
        sum +=
            numbers[i] + numbers[quarter + i] + numbers[2 * quarter + i] + numbers[3 * quarter + i];
    task->sum += sum;
}

static void solve(job *task) {
    rdt_solution_free(task->solution);
    task->solution = rdt_solve(task->model, task->set, &task->options, &task->error);
    require(task->solution, task->error.message);
}

static void choose_set(job *task, const char *specification) {
    rdt_solution_free(task->solution);
    task->solution = NULL;
    rdt_set_free(task->set);
    require((task->set = rdt_set_parse(specification, &task->error)), task->error.message);
}

/* A successor from each twelfth of the states, so that none repeats. */
static void build_garnet(job *task) {
    rdt_random random = {1};
    rdt_model_free(task->model);
    rdt_builder *builder = rdt_builder_new(&(rdt_layout){.normalize = true}, &task->error);
    require(builder, task->error.message);
    for (size_t row = 0, band = task->size / SUCCESSORS; row < task->size * ACTIONS; row++) {
        size_t state = row / ACTIONS;
        rdt_number_text from = rdt_format_number((double)state);
        rdt_transition line = {from.text, (char[]){(char)('0' + row % ACTIONS), 0},
                               .reward = rdt_random_uniform(&random)};
        for (size_t i = 0; i < SUCCESSORS; i++) {
            rdt_number_text to =
                rdt_format_number((double)(i * band + rdt_random_below(&random, band)));
            line.next_state = to.text;
            line.probability = -log(1 - rdt_random_uniform(&random));
            require(rdt_builder_add(builder, &line, &task->error), task->error.message);
        }
    }
    require((task->model = rdt_builder_finish(builder, &task->error)), task->error.message);
}

static void time_garnet(job *task, double max_seconds) {
    task->options.discount = 0.99;
    task->options.max_seconds = max_seconds;
    measure(build_garnet, task, CLOCK_PROCESS_CPUTIME_ID, true);
    measure(solve, task, CLOCK_MONOTONIC, true);
    choose_set(task, "l1:radius=0.2");
    measure(solve, task, CLOCK_MONOTONIC, true);
    choose_set(task, "interval:radius=0.05");
    measure(solve, task, CLOCK_MONOTONIC, true);
}

static void time_stream(job *task) {
    task->size /= sizeof *task->numbers;
    require(RDT_NEW(task->numbers, task->size, &task->error), task->error.message);
    for (size_t i = 0; i < task->size; i++)
        task->numbers[i] = 1;
    rdt_gather_pages(task->numbers, task->size * sizeof *task->numbers); /* as a model's are */
    measure(stream, task, CLOCK_PROCESS_CPUTIME_ID, false);
}

int main(int count, char **words) {
    require(count >= 4, "run experiments/benchmarks/all.lua, which calls this program");
    const char *task_name = words[2];
    job task = {.patience = strtod(words[1], NULL),
                .path = words[3],
                .size = strtoul(words[3], NULL, 10),
                .options = rdt_default_options()};
    if (!strcmp(task_name, "parse")) {
        measure(parse, &task, CLOCK_PROCESS_CPUTIME_ID, false);
    } else if (!strcmp(task_name, "load")) {
        measure(load, &task, CLOCK_PROCESS_CPUTIME_ID, true);
    } else if (!strcmp(task_name, "stream")) {
        time_stream(&task);
    } else if (!strcmp(task_name, "garnet") && count == 5) {
        time_garnet(&task, strtod(words[4], NULL));
    } else {
        require(!strcmp(task_name, "solve") && count >= 5, "there is no such task");
        load(&task);
        task.options.discount = strtod(words[4], NULL);
        if (count > 5)
            choose_set(&task, words[5]);
        measure(solve, &task, CLOCK_MONOTONIC, false);
    }
    rdt_solution_free(task.solution);
    rdt_set_free(task.set);
    rdt_model_free(task.model);
    free(task.numbers);
    return EXIT_SUCCESS;
}
