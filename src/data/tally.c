#include "data/tally.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/random.h"

rdt_tally *rdt_tally_new(const char *source, rdt_error *error) {
    rdt_tally *tally;
    if (RDT_NEW(tally, 1, error) && RDT_NEW(tally->states, 1, error) &&
        RDT_NEW(tally->actions, 1, error) &&
        (!source || (tally->source = rdt_copy_text(source, error))))
        return tally;
    rdt_tally_free(tally);
    return NULL;
}

void rdt_tally_free(rdt_tally *tally) {
    if (!tally)
        return;
    free(tally->source);
    rdt_names_free(tally->states);
    rdt_names_free(tally->actions);
    free(tally->seen);
    free(tally->slots);
    free(tally);
}

/* The slot that holds this transition, else the free one where it belongs. */
static uint32_t *probe(const rdt_tally *tally, const rdt_sighting *wanted) {
    rdt_random mixer = {((uint64_t)wanted->state << 32 | wanted->next) +
                        wanted->action * UINT64_C(0xD1B54A32D192ED03)};
    for (size_t at = (size_t)rdt_random_bits(&mixer);; at++) {
        uint32_t *slot = &tally->slots[at & (tally->slot_count - 1)];
        const rdt_sighting *found = *slot ? &tally->seen[*slot - 1] : NULL;
        if (!found || (found->state == wanted->state && found->action == wanted->action &&
                       found->next == wanted->next))
            return slot;
    }
}

static bool make_room(rdt_tally *tally, rdt_error *error) {
    if (tally->count == INT32_MAX)
        return rdt_refuse_at(error, tally->source, 0, "more than %d different transitions",
                             INT32_MAX);
    if (2 * tally->count >= tally->slot_count) {
        size_t count = tally->slot_count ? 2 * tally->slot_count : 64;
        uint32_t *slots;
        if (!RDT_NEW(slots, count, error))
            return false;
        free(tally->slots);
        tally->slots = slots;
        tally->slot_count = count;
        for (uint32_t i = 0; i < tally->count; i++)
            *probe(tally, &tally->seen[i]) = i + 1;
    }
    return rdt_reserve(&tally->seen, &tally->capacity, tally->count + 1, sizeof *tally->seen,
                       error);
}

static bool check_step(const rdt_tally *tally, const rdt_experience *step, rdt_error *error) {
    const char *missing = !*step->state        ? "state"
                          : !*step->action     ? "action"
                          : !*step->next_state ? "next_state"
                                               : NULL;
    if (missing)
        return rdt_refuse_at(error, tally->source, step->line, "the %s is empty", missing);
    if (!isfinite(step->reward))
        return rdt_refuse_at(error, tally->source, step->line, "the reward is not a finite number");
    return (step->count >= 0 && step->count <= 1e12 && step->count == floor(step->count)) ||
           rdt_refuse_at(error, tally->source, step->line,
                         "the count %s is not a whole number from 0 to 1e12",
                         rdt_format_number(step->count).text);
}

bool rdt_tally_add(void *context, const rdt_experience *step, rdt_error *error) {
    rdt_tally *tally = context;
    rdt_sighting fresh = {.line = step->line, .least = step->reward, .most = step->reward};
    if (!check_step(tally, step, error))
        return false;
    if (step->count == 0)
        return true;
    if (!make_room(tally, error) ||
        !rdt_names_add(tally->states, step->state, &fresh.state, error) ||
        !rdt_names_add(tally->actions, step->action, &fresh.action, error) ||
        !rdt_names_add(tally->states, step->next_state, &fresh.next, error))
        return false;
    uint32_t *slot = probe(tally, &fresh);
    if (!*slot) {
        tally->seen[tally->count++] = fresh;
        *slot = (uint32_t)tally->count;
    }
    rdt_sighting *seen = &tally->seen[*slot - 1];
    seen->count += step->count;
    seen->reward += (step->reward - seen->reward) * (step->count / seen->count);
    seen->least = step->reward < seen->least ? step->reward : seen->least;
    seen->most = step->reward > seen->most ? step->reward : seen->most;
    return true;
}
