/* Named sets of states. */
#ifndef RDT_MODEL_LABELS_H
#define RDT_MODEL_LABELS_H

#include "model/names.h"

typedef struct rdt_label {
    uint32_t *states; /* ascending and distinct, once they are tidied */
    size_t count, capacity;
} rdt_label;

typedef struct rdt_labels {
    rdt_names *names;
    rdt_label *label; /* by name */
    size_t count, capacity;
} rdt_labels;

bool rdt_label_add(rdt_label *label, size_t state, rdt_error *error);
/* The state RDT_NONE only declares the label. */
bool rdt_labels_add(rdt_labels *labels, const char *name, size_t state, rdt_error *error);
/* The labels must be tidy. */
bool rdt_labels_hold(const rdt_labels *labels, const char *name, size_t state);
/* Tidies every label, after giving state i the number place[i] unless `place` is NULL. */
void rdt_labels_renumber(rdt_labels *labels, const uint32_t *place);
void rdt_labels_free(rdt_labels *labels);

/* Every state's labels, for writers: those of state s are label[first[s]] to label[first[s+1]]. */
typedef struct rdt_state_labels {
    size_t *first;
    uint32_t *label;
} rdt_state_labels;

/* Free the result whether or not this succeeds. */
bool rdt_state_labels_make(rdt_state_labels *made, const rdt_model *model, rdt_error *error);
void rdt_state_labels_free(rdt_state_labels *made);

#endif
