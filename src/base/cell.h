/* One cell of a CSV file. Write errors stay on the stream, for rdt_output_commit to report. */
#ifndef RDT_BASE_CELL_H
#define RDT_BASE_CELL_H

#include <stdio.h>

/* Writes `text`, quoted if it needs it, and then `end`: a comma or a newline. Text that a
 * spreadsheet would run as a formula gets a leading apostrophe. */
void rdt_write_text_cell(FILE *file, const char *text, char end);
/* For text that needs no quotes or guard. */
void rdt_write_plain_cell(FILE *file, const char *text, char end);
void rdt_write_number_cell(FILE *file, double value, char end);
/* The text that was written as `cell`: skips the apostrophe that guards a formula. */
const char *rdt_cell_text(const char *cell);

#endif
