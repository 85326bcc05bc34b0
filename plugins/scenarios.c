/* Scenarios: any mixture of the row's versions, so the worst of them. A level holds each version's
 * share to its prior chance over that level, which makes this the versions' CVaR. */
#include <redoubt/rows.h>

enum {
    LEVEL,
    PRIOR
};

/* Where the version that starts at `first` ends. */
static size_t version_end(const rdt_row *row, size_t first) {
    size_t end = row->outcome ? first + 1 : row->count;
    while (end < row->count && row->outcome[end] == row->outcome[first])
        end++;
    return end;
}

static double prior_of(const rdt_row *row, size_t entry) {
    return row->parameter[PRIOR][row->outcome ? row->outcome[entry] : 0];
}

static double sum(const double *numbers, size_t first, size_t end) {
    double total = 0;
    for (size_t i = first; i < end; i++)
        total += numbers[i];
    return total;
}

static const char *worst(rdt_row *row) {
    double *value = row->scratch, *prior = value + row->count, *share = prior + row->count;
    size_t versions = 0;
    for (size_t first = 0, end; first < row->count; first = end, versions++) {
        end = version_end(row, first);
        value[versions] = rdt_dot(row->p + first, row->z + first, end - first);
        prior[versions] = prior_of(row, first);
    }
    double total = sum(prior, 0, versions);
    for (size_t version = 0; version < versions; version++)
        prior[version] /= total;
    rdt_lower_tail(versions, value, prior, row->parameter[LEVEL][0], row->hint, share);
    for (size_t i = 0; i < row->count; share++)
        for (size_t end = version_end(row, i); i < end; i++)
            row->q[i] = row->p[i] * (double)versions * *share;
    return NULL;
}

static double total_prior(const rdt_row *row) {
    double total = 0;
    for (size_t first = 0; first < row->count; first = version_end(row, first))
        total += prior_of(row, first);
    return total;
}

static const char *check(const rdt_row *row) {
    return total_prior(row) > 0 ? NULL : "every version of this row has a prior of 0";
}

static double excess(const rdt_row *row) {
    double most = 0, total = total_prior(row);
    for (size_t i = 0; i < row->count;) {
        size_t end = version_end(row, i);
        double share = sum(row->q, i, end), mass = sum(row->p, i, end);
        most = rdt_max(most, share * row->parameter[LEVEL][0] - prior_of(row, i) / total);
        for (; i < end; i++)
            most = rdt_max(most, fabs(row->q[i] - share * row->p[i] / mass));
    }
    return most;
}

const rdt_plugin redoubt_plugin = {
    RDT_PLUGIN_HEADER,
    .name = "scenarios",
    .help = "any mixture of the row's versions in the model's outcome column",
    .parameters =
        {
            [LEVEL] = {"level", "a version's share is at most its prior / level; 1 is their mean",
                       RDT_PER_ROW, RDT_DEFAULTED, .maximum = 1, .fallback = 0},
            [PRIOR] = {"prior", "a version's relative chance; 0 leaves it out", RDT_PER_OUTCOME,
                       RDT_DEFAULTED, .maximum = 1e100, .fallback = 1},
        },
    .worst = worst,
    .flags = RDT_USES_OUTCOMES,
    .check = check,
    .unlisted = rdt_no_unlisted,
    .excess = excess,
};
