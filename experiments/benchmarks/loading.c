/* Compares loading a CSV model with the least that any reader does: libcsv, with strtol on the
 * first three cells of a line and strtod on the rest. Times are of the processor, and the least of
 * five.
 *
 *     make experiments/benchmarks/loading && experiments/benchmarks/loading MODEL.csv
 */
#include <csv.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#include <redoubt/redoubt.h>

typedef struct cursor {
    size_t column;
    double sum;
} cursor;

static void convert_cell(void *text, __attribute__((unused)) size_t length, void *context) {
    cursor *at = context;
    at->sum += at->column++ < 3 ? (double)strtol(text, NULL, 10) : strtod(text, NULL);
}

static void end_line(__attribute__((unused)) int terminator, void *context) {
    ((cursor *)context)->column = 0;
}

static void parse_only(const char *path) {
    static char block[1 << 16];
    struct csv_parser parser;
    cursor at = {0};
    FILE *file = fopen(path, "r");
    csv_init(&parser, CSV_APPEND_NULL);
    for (size_t length; file && (length = fread(block, 1, sizeof block, file));)
        csv_parse(&parser, block, length, convert_cell, end_line, &at);
    csv_free(&parser);
    if (file)
        fclose(file);
}

static void load(const char *path) {
    rdt_model_free(rdt_model_read(path, false, &(rdt_error){0}));
}

static double seconds_of(void run(const char *), const char *path) {
    clock_t began = clock();
    run(path);
    return (double)(clock() - began) / CLOCKS_PER_SEC;
}

static double peak_bytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return 1024.0 * (double)usage.ru_maxrss;
}

int main(int count, char **words) {
    rdt_error error = {.message = "give one CSV model"};
    double before = peak_bytes();
    rdt_model *model = count == 2 ? rdt_model_read(words[1], false, &error) : NULL;
    if (!model) {
        fprintf(stderr, "loading: %s\n", error.message);
        return EXIT_FAILURE;
    }
    struct mallinfo2 heap = mallinfo2();
    double held = (double)(heap.uordblks + heap.hblkhd), peak = peak_bytes() - before;
    double parsing = INFINITY, loading = INFINITY;
    rdt_model_free(model);
    for (int run = 0; run < 5; run++) {
        parsing = fmin(parsing, seconds_of(parse_only, words[1]));
        loading = fmin(loading, seconds_of(load, words[1]));
    }
    printf("%s: %.3f s, %.2f times the baseline; peak memory %.2f times the model's %.1f MB\n",
           words[1], loading, loading / parsing, peak / held, held / 1e6);
    return EXIT_SUCCESS;
}
