#include "bellman/chain.h"

#include "base/error.h"
#include "base/memory.h"

bool rdt_chain_open(rdt_chain *chain, rdt_bellman *bellman, rdt_error *error) {
    const rdt_model *model = bellman->model;
    size_t states = model->states, entries = states * (model->transitions / (model->rows + 1));
    *chain = (rdt_chain){.bellman = bellman};
    if (!rdt_matrix_open(&chain->matrix, states, entries, &bellman->team, error) ||
        !RDT_NEW(chain->copies, chain->matrix.blocks, error) ||
        !RDT_NEW(chain->places, bellman->team.threads, error))
        return false;
    for (size_t i = 0; bellman->policy && i < bellman->team.threads; i++)
        if (!RDT_NEW(chain->places[i], states, error))
            return false;
    return true;
}

void rdt_chain_close(rdt_chain *chain) {
    for (size_t i = 0; chain->copies && i < chain->matrix.blocks; i++)
        free(chain->copies[i].chance);
    for (size_t i = 0; chain->places && i < chain->matrix.team->threads; i++)
        free(chain->places[i]);
    free(chain->places);
    free(chain->copies);
    rdt_matrix_close(&chain->matrix);
}

/* A block's rows as they are being written. */
typedef struct writer {
    const rdt_bellman *bellman;
    bool packed;
    double *chance;
    uint32_t *next, *places;
    size_t used, capacity;
} writer;

static bool has_room(const writer *out, size_t count) {
    return out->used + count <= out->capacity;
}

/* Past the capacity it only counts, so that the caller learns how much room to make. */
static inline void append(writer *out, rdt_successors row) {
    if (has_room(out, row.count)) {
        double *chance = out->chance + out->used;
        uint32_t *next = out->next + out->used;
        for (size_t i = 0; i < row.count; i++) {
            chance[i] = row.chance[i];
            next[i] = row.next[i];
        }
    }
    out->used += row.count;
}

/* Adds `weight` of a row to the one that begins at `first`, merging repeated successors. */
static void blend(writer *out, size_t first, rdt_successors row, double weight) {
    if (!has_room(out, row.count)) {
        out->used += row.count;
        return;
    }
    for (size_t i = 0; i < row.count; i++) {
        size_t place = first + out->places[row.next[i]];
        if (place >= out->used || out->next[place] != row.next[i]) {
            place = out->used++;
            out->places[row.next[i]] = (uint32_t)(place - first);
            out->next[place] = row.next[i];
            out->chance[place] = 0;
        }
        out->chance[place] += weight * row.chance[i];
    }
}

static void blend_actions(writer *out, size_t state) {
    const rdt_bellman *bellman = out->bellman;
    size_t first = out->used;
    for (size_t row = bellman->model->first_row[state]; row < bellman->model->first_row[state + 1];
         row++)
        if (bellman->policy[row] > 0) {
            rdt_pick pick = rdt_host_pick(bellman->host, bellman->model, row);
            blend(out, first, pick.listed, bellman->policy[row]);
            blend(out, first, rdt_successors_of(pick.opened), bellman->policy[row]);
        }
}

/* The row is written in place: one that was returned would be read back in another width, and wait
 * for its stores, which took most of the time. */
static inline void freeze_state(writer *out, uint32_t state, rdt_successors *row) {
    const rdt_bellman *bellman = out->bellman;
    size_t first = out->used, choice = bellman->choice[state];
    if (rdt_bellman_is_stopped(bellman, state)) {
        append(out, (rdt_successors){&(double){1}, &state, .count = 1});
    } else if (!rdt_bellman_is_pure(bellman, state)) {
        blend_actions(out, state);
    } else {
        rdt_pick pick = rdt_host_pick(bellman->host, bellman->model, choice);
        if (!pick.opened && (!out->packed || pick.listed.count >= RDT_LONG_ROW)) {
            *row = pick.listed;
            return;
        }
        append(out, pick.listed);
        append(out, rdt_successors_of(pick.opened));
    }
    if (has_room(out, 0) && out->chance)
        *row = (rdt_successors){out->chance + first, out->next + first,
                                .count = (uint32_t)(out->used - first)};
}

typedef struct freezing {
    rdt_chain *chain;
    bool packed;
} freezing;

/* Leaves the copies empty, with a count of 1 if memory ran out. */
static bool make_room(rdt_entries *copies, size_t needed) {
    size_t roomy = needed + needed / 4;
    copies->count =
        roomy >= UINT32_MAX || !rdt_entries_reset(copies, (uint32_t)roomy, &(rdt_error){0});
    return copies->count == 0;
}

static void freeze_block(void *context, size_t block, size_t thread) {
    const freezing *job = context;
    const rdt_bellman *bellman = job->chain->bellman;
    const rdt_matrix *matrix = &job->chain->matrix;
    rdt_entries *copies = &job->chain->copies[block];
    size_t first = rdt_block_start(matrix, block), end = rdt_block_start(matrix, block + 1);
    writer out;
    do {
        out = (writer){bellman,
                       job->packed,
                       copies->chance,
                       copies->next,
                       job->chain->places[thread],
                       .capacity = copies->capacity};
        for (size_t state = first; state < end; state++) {
            if (job->packed)
                rdt_bellman_prefetch(bellman, bellman->host, state, false);
            freeze_state(&out, (uint32_t)state, &matrix->rows[state]);
        }
    } while (!has_room(&out, 0) && make_room(copies, out.used));
}

bool rdt_chain_freeze(rdt_chain *chain, bool packed, rdt_error *error) {
    rdt_team_run(chain->matrix.team, chain->matrix.blocks, freeze_block,
                 &(freezing){chain, packed});
    for (size_t i = 0; i < chain->matrix.blocks; i++)
        if (chain->copies[i].count > 0)
            return rdt_fail(error, RDT_SYSTEM, "out of memory");
    return true;
}
