#include "nature/ranking.h"

#include <stdbool.h>

typedef struct heap {
    const double *values;
    double sign;
    uint32_t *states; /* the dearest on top */
    size_t count;
} heap;

static bool is_dearer(const heap *kept, uint32_t a, uint32_t b) {
    double difference = kept->sign * (kept->values[a] - kept->values[b]);
    return difference > 0 || (difference == 0 && a > b);
}

static void sink(heap *kept, size_t place, uint32_t state) {
    for (size_t child; (child = 2 * place + 1) < kept->count; place = child) {
        if (child + 1 < kept->count &&
            is_dearer(kept, kept->states[child + 1], kept->states[child]))
            child++;
        if (!is_dearer(kept, kept->states[child], state))
            break;
        kept->states[place] = kept->states[child];
    }
    kept->states[place] = state;
}

void rdt_rank_states(const double *values, size_t states, double sign, uint32_t *ranking,
                     size_t count) {
    heap kept = {values, sign, ranking, count};
    for (size_t place = count; place-- > 0;)
        sink(&kept, place, (uint32_t)place);
    for (size_t state = count; state < states; state++)
        if (is_dearer(&kept, ranking[0], (uint32_t)state))
            sink(&kept, 0, (uint32_t)state);
    while (kept.count > 1) {
        uint32_t dearest = ranking[0];
        kept.count--;
        sink(&kept, 0, ranking[kept.count]);
        ranking[kept.count] = dearest;
    }
}
