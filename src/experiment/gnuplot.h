#ifndef RDT_EXPERIMENT_GNUPLOT_H
#define RDT_EXPERIMENT_GNUPLOT_H

#include <redoubt/redoubt.h>

typedef enum rdt_drawing {
    RDT_DRAWN,
    RDT_NO_GNUPLOT,
    RDT_NOT_DRAWN
} rdt_drawing;

/* Runs gnuplot on `script`, with the variable `piped` defined, and keeps what it prints as
 * `figure`. Unless it is drawn, `error` says why and no file is written. */
rdt_drawing rdt_gnuplot(const char *script, const char *figure, rdt_error *error);

#endif
