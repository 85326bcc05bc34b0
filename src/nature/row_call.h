/* The three steps of a question about one row, which questions about whole states share. */
#ifndef RDT_NATURE_ROW_CALL_H
#define RDT_NATURE_ROW_CALL_H

#include "nature/host.h"

/* How far an answer may be from a distribution. What it is short of one counts as error. */
#define RDT_MOST_DEFECT 1e-9

/* Plugins minimise, so their z is the agent's worth times this. */
static inline double rdt_nature_sign(const rdt_host *host) {
    return host->question.hostile ? 1 : -1;
}

static inline double rdt_accuracy_at(const rdt_question *question, size_t state) {
    return question->share > 0
               ? rdt_min(question->accuracy, question->share * fabs(question->worth.values[state]))
               : question->accuracy;
}

/* Points the call at a row, with its z and its unlisted states. */
void rdt_open_call(rdt_asker *asker, rdt_row *call, size_t state, size_t row);
/* Calls the plugin, then rdt_accept_call. */
rdt_estimate rdt_make_call(rdt_asker *asker, rdt_row *call, size_t row);
/* Checks the call's q and keeps it as the row's pick. */
rdt_estimate rdt_accept_call(rdt_asker *asker, const rdt_row *call, size_t row);
/* The one failure that is not the plugin's. */
extern const char rdt_no_room[];
/* Records the asker's first failure. The state is the whole model's, and the row the host's. */
rdt_estimate rdt_refuse_answer(rdt_asker *asker, const char *failure, size_t state, size_t row);

/* The span of the call's worths if it is too small to divide by, and else 0. A plugin may take such
 * worths for a tie. Without a discount even that gap can decide whether a run ends, so it counts as
 * an error of the answer. */
double rdt_hidden_gap(const rdt_row *call);

#endif
