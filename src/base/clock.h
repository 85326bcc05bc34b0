#ifndef RDT_BASE_CLOCK_H
#define RDT_BASE_CLOCK_H

/* Seconds from an arbitrary moment; never runs backwards. */
double rdt_clock(void);

#endif
