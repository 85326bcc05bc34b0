#include "linear/elimination.h"

#include "config.h"

#include <string.h>

#ifdef HAVE_AMD
#include <suitesparse/amd.h>
#endif

#include "base/error.h"
#include "base/memory.h"

enum {
    WORD = 64,
    SMALL_COMPONENT = 128 /* for which a better order does not repay its search */
};

typedef struct move {
    double weight;
    uint32_t place, state;
} move;

/* A state's row, once the states before it are gone. Its moves to those come first, and hold what
 * they passed on. The rest are chances, given that the run does not come straight back. */
typedef struct reduced {
    size_t first, first_later;
    double leaving; /* the chance of that */
    double exit;    /* the share of it that stops or leaves the component */
} reduced;

struct rdt_elimination {
    const rdt_matrix *matrix;
    uint32_t *component, *place; /* by state */
    uint32_t *order;             /* by place: the state */
    reduced *rows;               /* by place, and one more */
    move *moves;
    size_t capacity;
    double *forward;  /* by place: the row in hand, and later a solve's first half */
    uint64_t *marks;  /* the places that the row in hand has */
    size_t last_word; /* of those that may have a mark */
    bool was_whole; /* a matrix has been mostly one component, so an incomplete one seeks no others
                     */
    double work;    /* left */
};

rdt_elimination *rdt_elimination_new(const rdt_matrix *matrix, rdt_error *error) {
    rdt_elimination *system;
    size_t states = matrix->size;
    if (!RDT_NEW(system, 1, error))
        return NULL;
    system->matrix = matrix;
    if (RDT_NEW(system->component, states, error) && RDT_NEW(system->place, states, error) &&
        RDT_NEW(system->order, states, error) && RDT_NEW(system->rows, states + 1, error) &&
        RDT_NEW(system->forward, states, error) && RDT_NEW(system->marks, states / WORD + 1, error))
        return system;
    rdt_elimination_free(system);
    return NULL;
}

void rdt_elimination_free(rdt_elimination *system) {
    if (!system)
        return;
    free(system->component);
    free(system->place);
    free(system->order);
    free(system->rows);
    free(system->moves);
    free(system->forward);
    free(system->marks);
    free(system);
}

/* ---- The order ---- */

static size_t end_of_component(const rdt_elimination *system, size_t first) {
    size_t end = first + 1;
    while (end < system->matrix->size &&
           system->component[system->order[end]] == system->component[system->order[first]])
        end++;
    return end;
}

static bool is_inner(const rdt_elimination *system, size_t state, rdt_successors row, size_t i) {
    return system->component[row.next[i]] == system->component[state];
}

static void note_places(rdt_elimination *system, size_t first, size_t end) {
    for (size_t place = first; place < end; place++)
        system->place[system->order[place]] = (uint32_t)place;
}

#ifdef HAVE_AMD
/* By approximate minimum degree. The order stays as it is if AMD cannot cope. */
static bool reduce_fill(rdt_elimination *system, const rdt_graph *graph, size_t first, size_t end,
                        rdt_error *error) {
    uint32_t *order = system->order + first;
    size_t count = end - first, edges = 0;
    for (size_t i = 0; i < count; i++)
        edges += graph->first[order[i] + 1] - graph->first[order[i]];
    int *starts;
    if (edges > INT32_MAX)
        return true;
    if (!RDT_NEW(starts, 2 * count + 1 + edges, error))
        return false;
    int *better = starts + count + 1, *columns = better + count, used = 0;
    for (size_t i = 0; i < count; starts[++i] = used)
        for (size_t edge = graph->first[order[i]]; edge < graph->first[order[i] + 1]; edge++)
            if (system->component[graph->edges[edge]] == system->component[order[i]])
                columns[used++] = (int)(system->place[graph->edges[edge]] - first);
    if (amd_order((int)count, starts, columns, better, NULL, NULL) >= AMD_OK) {
        for (size_t i = 0; i < count; i++)
            starts[i] = (int)order[i];
        for (size_t i = 0; i < count; i++)
            order[i] = (uint32_t)starts[better[i]];
        note_places(system, first, end);
    }
    free(starts);
    return true;
}
#else
#define reduce_fill(system, graph, first, end, error) true
#endif

/* Uses `place`, at the state that names a component, for that component's next free place. */
static void follow_sequence(rdt_elimination *system, const uint32_t *sequence) {
    size_t states = system->matrix->size;
    for (size_t place = states; place-- > 0;)
        system->place[system->component[system->order[place]]] = (uint32_t)place;
    for (size_t i = 0; i < states; i++)
        system->order[system->place[system->component[sequence[i]]]++] = sequence[i];
}

/* All that go on are taken as one component. */
static void lump(rdt_elimination *system, const uint32_t *sequence) {
    const rdt_matrix *matrix = system->matrix;
    size_t count = 0;
    for (uint32_t state = 0; state < matrix->size; state++) {
        system->component[state] = matrix->rows[state].count > 0 ? RDT_FAR : state;
        if (matrix->rows[state].count == 0)
            system->order[count++] = state;
    }
    for (size_t i = 0; i < matrix->size; i++)
        if (system->component[sequence[i]] == RDT_FAR)
            system->order[count++] = sequence[i];
    note_places(system, 0, matrix->size);
}

static bool find_order(rdt_elimination *system, const uint32_t *sequence, rdt_error *error) {
    size_t states = system->matrix->size;
    if (sequence && system->was_whole) {
        lump(system, sequence);
        return true;
    }
    rdt_graph graph;
    bool found =
        rdt_matrix_graph(system->matrix, &graph, error) &&
        rdt_graph_components(&graph, NULL,
                             (rdt_components){system->component, .order = system->order}, error);
    if (found && sequence)
        follow_sequence(system, sequence);
    if (found)
        note_places(system, 0, states);
    for (size_t first = 0, end; found && first < states; first = end) {
        end = end_of_component(system, first);
        system->was_whole |= end - first > SMALL_COMPONENT + states / 2;
        if (!sequence && end - first > SMALL_COMPONENT)
            found = reduce_fill(system, &graph, first, end, error);
    }
    rdt_graph_close(&graph);
    return found;
}

/* ---- The factors ---- */

static inline void scatter(rdt_elimination *system, uint32_t place, double mass) {
    system->forward[place] += mass;
    system->last_word = place / WORD > system->last_word ? place / WORD : system->last_word;
    system->marks[place / WORD] |= (uint64_t)1 << place % WORD;
}

/* Replaces a move to an earlier state by where that one leads, and returns the mass that exits. */
static double bypass(rdt_elimination *system, size_t earlier, double mass) {
    const reduced *row = &system->rows[earlier];
    for (size_t i = row->first_later; i < row[1].first; i++)
        scatter(system, system->moves[i].place, mass * system->moves[i].weight);
    system->work -= (double)(row[1].first - row->first_later);
    return mass * row->exit;
}

static void reduce(rdt_elimination *system, size_t place, double stopping, double least) {
    uint32_t state = system->order[place];
    rdt_successors given = system->matrix->rows[state];
    reduced *row = &system->rows[place];
    size_t used = row->first_later = row->first;
    double exit = stopping + (given.count == 0), onward = 0;
    size_t first = place;
    double moving = 0;
    system->last_word = 0;
    for (size_t i = 0; i < given.count; i++) {
        uint32_t other = system->place[given.next[i]];
        moving += other == place ? 0 : given.chance[i];
        if (!is_inner(system, state, given, i)) {
            exit += given.chance[i];
        } else if (other != place) {
            scatter(system, other, given.chance[i]);
            first = other < first ? other : first;
        }
    }
    for (size_t word = first / WORD; word <= system->last_word; word++, system->work--)
        while (system->marks[word]) {
            size_t other = word * WORD + (size_t)__builtin_ctzll(system->marks[word]);
            double mass = system->forward[other];
            system->marks[word] &= system->marks[word] - 1;
            system->forward[other] = 0;
            if (other == place || mass <= least * moving)
                continue;
            system->moves[used++] = (move){mass, (uint32_t)other, system->order[other]};
            if (other > place) {
                onward += mass;
            } else {
                exit += bypass(system, other, mass);
                row->first_later = used;
            }
        }
    row->leaving = exit + onward;
    row->exit = exit / row->leaving;
    row[1].first = used;
    for (size_t i = row->first_later; i < used; i++)
        system->moves[i].weight /= row->leaving;
}

bool rdt_eliminate(rdt_elimination *system, const rdt_elimination_plan *plan, bool *factored,
                   rdt_error *error) {
    size_t states = system->matrix->size;
    if (!find_order(system, plan->sequence, error))
        return false;
    *factored = true;
    /* An incomplete elimination's work is even, so its first rows tell whether it is too much. */
    double allowance = plan->most_work *
                       (double)(states + rdt_matrix_entries(system->matrix, 0, states)) /
                       (double)states;
    system->work = plan->sequence ? 4096 * allowance : (double)states * allowance;
    memset(system->forward, 0, states * sizeof *system->forward);
    for (size_t place = 0, first = 0, end = 0; *factored && place < states; place++) {
        if (place == end)
            end = end_of_component(system, first = place);
        size_t needed = system->rows[place].first + end - first;
        if (needed > system->capacity &&
            !rdt_reserve(&system->moves, &system->capacity, needed, sizeof(move), error))
            return false;
        reduce(system, place, plan->stopping, end - first > SMALL_COMPONENT ? plan->least : 0);
        system->work += plan->sequence ? allowance : 0;
        *factored = system->work >= 0;
    }
    return true;
}

/* ---- A solve ---- */

static void solve_forward(const rdt_elimination *system, size_t place, const double *b,
                          const rdt_wide *x) {
    uint32_t state = system->order[place];
    rdt_successors given = system->matrix->rows[state];
    const reduced *row = &system->rows[place];
    double sum = b[state];
    for (size_t i = 0; i < given.count; i++)
        if (given.chance[i] > 0 && !is_inner(system, state, given, i))
            sum += given.chance[i] * rdt_wide_above(x, given.next[i], 0);
    for (size_t i = row->first; i < row->first_later; i++)
        sum += system->moves[i].weight * system->forward[system->moves[i].place];
    system->forward[place] = sum / row->leaving;
}

/* A wide value is counted from its likeliest successor's, so that its error is small beside their
 * difference. */
static void solve_backward(const rdt_elimination *system, size_t place, const rdt_wide *x) {
    const reduced *row = &system->rows[place];
    const move *first = system->moves + row->first_later, *end = system->moves + row[1].first,
               *likeliest = first;
    double rise = system->forward[place];
    if (first == end || !x->tails) {
        for (const move *each = first; each < end; each++)
            rise += each->weight * x->lead[each->state];
        rdt_wide_set(x, system->order[place], rise);
        return;
    }
    for (const move *each = first; each < end; each++)
        likeliest = each->weight > likeliest->weight ? each : likeliest;
    rise -= row->exit * rdt_wide_above(x, likeliest->state, 0);
    for (const move *each = first; each < end; each++)
        rise += each->weight * rdt_wide_difference(x, each->state, likeliest->state);
    rdt_wide_copy(x, system->order[place], likeliest->state);
    rdt_wide_add(x, system->order[place], rise);
}

void rdt_elimination_solve(const rdt_elimination *system, const double *b, const rdt_wide *x) {
    for (size_t first = 0, end; first < system->matrix->size; first = end) {
        end = end_of_component(system, first);
        for (size_t place = first; place < end; place++)
            solve_forward(system, place, b, x);
        for (size_t place = end; place-- > first;)
            solve_backward(system, place, x);
    }
}

/* ---- The transposed solve, which takes the same steps in reverse ---- */

static void pass_on(const rdt_elimination *system, size_t first, size_t end, double mass,
                    double *b) {
    for (size_t i = first; i < end; i++)
        b[system->moves[i].state] += system->moves[i].weight * mass;
}

static void count_visits(const rdt_elimination *system, size_t place, double *b) {
    uint32_t state = system->order[place];
    rdt_successors given = system->matrix->rows[state];
    const reduced *row = &system->rows[place];
    b[state] /= row->leaving;
    pass_on(system, row->first, row->first_later, b[state], b);
    for (size_t i = 0; i < given.count; i++)
        if (given.chance[i] > 0 && !is_inner(system, state, given, i))
            b[given.next[i]] += given.chance[i] * b[state];
}

void rdt_elimination_solve_transposed(const rdt_elimination *system, double *b) {
    const uint32_t *order = system->order;
    for (size_t end = system->matrix->size, first = end; end > 0; end = first) {
        while (first > 0 &&
               system->component[order[first - 1]] == system->component[order[end - 1]])
            first--;
        for (size_t place = first; place < end; place++)
            pass_on(system, system->rows[place].first_later, system->rows[place + 1].first,
                    b[order[place]], b);
        for (size_t place = end; place-- > first;)
            count_visits(system, place, b);
    }
}
