#include "linear/numbering.h"

enum {
    SAMPLES = 256,  /* of rows, to judge a numbering by. A smaller matrix is fast in any order */
    FAR_PART = 16,  /* numbers are far apart if they differ by more than this part of the size */
    HUB_DEGREE = 16 /* times the mean */
};

/* A move is likely if its chance is above this share of the likeliest one's. */
static const double likely_share = 0.5;

typedef struct move {
    size_t next;
    double chance;
} move;

/* To another state, if there is one. */
static move likeliest_move(const rdt_matrix *matrix, size_t state) {
    rdt_successors row = matrix->rows[state];
    move best = {state, 0};
    for (size_t i = 0; i < row.count; i++)
        if (row.next[i] != state && row.chance[i] > best.chance)
            best = (move){row.next[i], row.chance[i]};
    return best;
}

/* Whether most states lead far from where the state before them does. */
static bool is_scattered(const rdt_matrix *matrix) {
    size_t size = matrix->size, far = 0;
    for (size_t i = 0; size > SAMPLES && i < SAMPLES; i++) {
        size_t state = i * (size - 1) / SAMPLES;
        size_t one = likeliest_move(matrix, state).next;
        size_t other = likeliest_move(matrix, state + 1).next;
        far += (one < other ? other - one : one - other) > size / FAR_PART;
    }
    return far > SAMPLES / 2;
}

typedef struct search {
    rdt_graph forward, backward; /* of the likely moves */
    size_t most_degree;
    uint32_t *visits; /* by state */
} search;

static bool open_graphs(search *walk, const rdt_matrix *matrix, size_t entries, rdt_error *error) {
    uint32_t count = 0;
    if (!rdt_graph_open(&walk->forward, matrix->size, entries, error))
        return false;
    for (size_t state = 0; state < matrix->size; state++) {
        rdt_successors row = matrix->rows[state];
        double least = likely_share * likeliest_move(matrix, state).chance;
        for (size_t i = 0; i < row.count; i++) {
            walk->forward.edges[count] = row.next[i];
            count += row.next[i] != state && row.chance[i] > least;
        }
        walk->forward.first[state + 1] = count;
    }
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a scattered matrix has over SAMPLES rows. */
    walk->most_degree = HUB_DEGREE * (count / matrix->size + 1);
    return rdt_graph_reverse(&walk->backward, &walk->forward, error);
}

/* Moves into a hub, such as the start after a reset, are left out. They would make all states
 * neighbours. */
static bool is_hub(const search *walk, size_t state) {
    return walk->backward.first[state + 1] - walk->backward.first[state] > walk->most_degree;
}

/* Lists the states that are connected to the root, nearest first, and returns their number. */
static size_t spread(const search *walk, uint32_t root, uint32_t *queue) {
    uint32_t visit = ++walk->visits[root];
    size_t count = 1;
    queue[0] = root;
    for (size_t i = 0; i < 2 * count; i++) {
        const rdt_graph *graph = i % 2 ? &walk->backward : &walk->forward;
        uint32_t state = queue[i / 2];
        for (size_t edge = graph->first[state]; edge < graph->first[state + 1]; edge++) {
            uint32_t other = graph->edges[edge];
            if (walk->visits[other] < visit && !is_hub(walk, i % 2 ? state : other))
                walk->visits[queue[count++] = other] = visit;
        }
    }
    return count;
}

/* A first search finds a far end to start from, which keeps the second one's fronts narrow. */
static bool find_order(const rdt_matrix *matrix, size_t entries, uint32_t *order,
                       rdt_error *error) {
    search walk = {0};
    bool ready =
        open_graphs(&walk, matrix, entries, error) && RDT_NEW(walk.visits, matrix->size, error);
    for (uint32_t state = 0; ready && state < matrix->size; state++)
        if (walk.visits[state] == 0)
            order += spread(&walk, order[spread(&walk, state, order) - 1], order);
    rdt_graph_close(&walk.forward);
    rdt_graph_close(&walk.backward);
    free(walk.visits);
    return ready;
}

static void copy_rows(const rdt_numbering *numbering, const rdt_matrix *matrix) {
    uint32_t *next = numbering->next;
    for (uint32_t place = 0; place < matrix->size; place++)
        numbering->place[numbering->order[place]] = place;
    for (size_t place = 0; place < matrix->size; place++) {
        rdt_successors row = matrix->rows[numbering->order[place]];
        numbering->matrix.rows[place] = (rdt_successors){row.chance, next, row.count, false};
        for (size_t i = 0; i < row.count; i++)
            *next++ = numbering->place[row.next[i]];
    }
}

static bool equip(rdt_numbering *numbering, const rdt_matrix *matrix, rdt_error *error) {
    numbering->matrix = *matrix;
    return RDT_NEW(numbering->matrix.rows, matrix->size, error) &&
           RDT_NEW(numbering->order, matrix->size, error) &&
           RDT_NEW(numbering->place, matrix->size, error);
}

bool rdt_renumber(rdt_numbering *numbering, const rdt_matrix *matrix, rdt_error *error) {
    if (!numbering->used && (numbering->futile || !is_scattered(matrix)))
        return true;
    size_t entries = rdt_matrix_entries(matrix, 0, matrix->size);
    if ((!numbering->place && !equip(numbering, matrix, error)) ||
        !rdt_reserve(&numbering->next, &numbering->capacity, entries, sizeof(uint32_t), error) ||
        !find_order(matrix, entries, numbering->order, error))
        return false;
    copy_rows(numbering, matrix);
    numbering->futile = is_scattered(&numbering->matrix);
    numbering->used = !numbering->futile;
    return true;
}

void rdt_numbering_close(rdt_numbering *numbering) {
    rdt_matrix_close(&numbering->matrix);
    free(numbering->order);
    free(numbering->place);
    free(numbering->next);
}
