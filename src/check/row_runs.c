/* The parts of the battery that call a set of rows over and over: threads and speed. */
#include <string.h>

#include "base/clock.h"
#include "check/sample.h"

enum {
    THREADS = 4,
    THREAD_ROW = 50,
    MOST_DRAWS = 1000,
    WINDOWS = 32 /* different z for the timing, so that branches are not learnt */
};

static const double thread_seconds = 0.05, timing_seconds = 0.02;

static bool draw_accepted(rdt_sample *sample, size_t count) {
    for (int draw = 0; draw < MOST_DRAWS; draw++)
        if (!rdt_sample_draw(sample, count, RDT_PLAIN_ROW))
            return true;
    return false;
}

/* The sample's spare row holds the answer that it gave alone. */
static void repeat_answer(rdt_sample *sample) {
    rdt_row *row = &sample->row;
    for (double end = rdt_clock() + thread_seconds;
         rdt_clock() < end && !sample->finding.text[0];) {
        sample->hint = 0;
        const char *failure = sample->set->plugin.worst(row);
        rdt_expect(&sample->finding,
                   !failure && !memcmp(row->q, sample->spare, row->count * sizeof *row->q),
                   "one question got two answers. Keep nothing in static variables, or set "
                   "RDT_SERIAL");
    }
}

static void race(rdt_sample *samples, rdt_check *check, const char *claim) {
    for (rdt_sample *each = samples; each < samples + THREADS; each++) {
        each->random.state += (uint64_t)(each - samples);
        if (!draw_accepted(each, THREAD_ROW)) {
            rdt_report_skipped(check, claim, "it refuses random parameters");
            return;
        }
        rdt_sample_ask(each);
        memcpy(each->spare, each->row.q, THREAD_ROW * sizeof *each->spare);
    }
#ifdef _OPENMP
#pragma omp parallel for num_threads(THREADS)
#endif
    for (int i = 0; i < THREADS; i++)
        repeat_answer(&samples[i]);
    const rdt_sample *shown = samples;
    while (shown + 1 < samples + THREADS && !shown->finding.text[0])
        shown++;
    rdt_report_property(check, claim, &shown->finding);
}

bool rdt_check_threads(rdt_check *check, rdt_error *error) {
    static const char claim[] = "threads agree";
    if (check->set->plugin.flags & RDT_SERIAL) {
        rdt_report_skipped(check, claim, "it runs on one thread");
        return true;
    }
    rdt_sample samples[THREADS] = {0};
    bool opened = true;
    for (int i = 0; opened && i < THREADS; i++)
        opened = rdt_sample_open(&samples[i], check, error);
    if (opened)
        race(samples, check, claim);
    for (int i = 0; i < THREADS; i++)
        rdt_sample_close(&samples[i]);
    return opened;
}

/* The best of many short runs, since other programs can only slow one down. */
static double seconds_per_row(rdt_sample *sample) {
    rdt_row row = sample->row;
    row.accuracy = 1e-9 * sample->span;
    row.wants_slope = false;
    for (size_t i = 0; i < row.count + WINDOWS; i++)
        sample->z[i] = sample->span * rdt_random_uniform(&sample->random);
    double best = INFINITY, end = rdt_clock() + timing_seconds;
    while (rdt_clock() < end) {
        double began = rdt_clock();
        for (row.z = sample->z; row.z < sample->z + WINDOWS; row.z++) {
            sample->hint = 0;
            sample->set->plugin.worst(&row);
        }
        best = fmin(best, (rdt_clock() - began) / WINDOWS);
    }
    return best;
}

void rdt_report_speed(rdt_sample *sample, const rdt_check *check) {
    for (size_t count = 4; count <= 256; count *= 8)
        if (draw_accepted(sample, count))
            fprintf(check->report, "time  %.0f ns per row of %zu successors\n",
                    1e9 * seconds_per_row(sample), count);
}
