#ifndef RDT_EXPERIMENT_GNUPLOT_H
#define RDT_EXPERIMENT_GNUPLOT_H

#include <redoubt/redoubt.h>

typedef enum rdt_drawing {
    RDT_DRAWN,
    RDT_NO_GNUPLOT,
    RDT_NOT_DRAWN
} rdt_drawing;

typedef struct rdt_figure {
    char *bytes;
    size_t length, capacity;
} rdt_figure;

/* Runs gnuplot on the text `script`, with the variables `piped` and `format` (a plain word)
 * defined, and adds what it prints to `figure`, whose bytes the caller frees in any case. Unless it
 * is drawn, `error` says why. */
rdt_drawing rdt_gnuplot(const char *script, const char *format, rdt_figure *figure,
                        rdt_error *error);

#endif
