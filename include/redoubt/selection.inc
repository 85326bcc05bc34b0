/* The kernels of numerics.h, for vectors of RDT_LANES doubles. A row's last vector, which may be
 * partly empty, is filled up with entries of no mass that repeat the first z. */
#include <redoubt/lanes.inc>

#define RDT_PLUS(a, b) ((a) + (b))
/* Where the last vector of a row begins. */
#define RDT_LAST(count) (((count)-1) / RDT_LANES * RDT_LANES)
/* How many entries the vector at `first` has. */
#define RDT_USED(count, first) ((count) - (first) < RDT_LANES ? (count) - (first) : RDT_LANES)
#define RDT_RANKED_VECTORS 3

RDT_KERNEL rdt_range RDT_NAME(rdt_range_of)(const double *z, size_t count) {
    if (count == 0)
        return (rdt_range){INFINITY, -INFINITY};
    size_t last = RDT_LAST(count);
    RDT_VECTOR low = RDT_LOAD_FIRST(z + last, count - last, z[0]), high = low;
    for (size_t i = 0; i < last; i += RDT_LANES) {
        low = RDT_LESSER(low, RDT_LOAD(z + i));
        high = RDT_GREATER(high, RDT_LOAD(z + i));
    }
    return (rdt_range){RDT_FOLD(RDT_LESSER, low), RDT_FOLD(RDT_GREATER, high)};
}

RDT_KERNEL size_t RDT_NAME(rdt_place_of_least)(const double *z, size_t count, double least) {
    size_t first = RDT_LAST(count);
    unsigned found = RDT_BITS(LE, RDT_LOAD_FIRST(z + first, count - first, NAN), RDT_SPLAT(least));
    /* On a short row, one more vector costs less than a wrong guess at a branch. */
    if (first > 0) {
        first -= RDT_LANES;
        found = found << RDT_LANES | RDT_BITS(LE, RDT_LOAD(z + first), RDT_SPLAT(least));
    }
    while (!found && first > 0) {
        first -= RDT_LANES;
        found = RDT_BITS(LE, RDT_LOAD(z + first), RDT_SPLAT(least));
    }
    return first + (size_t)(31 - __builtin_clz(found | 1));
}

/* For a short row: sums the mass before every entry at once, with no branch on a value. */
RDT_KERNEL void RDT_NAME(rdt_bracket_by_ranks)(const rdt_taking *taking, double amount,
                                               rdt_bracket_end *low, rdt_bracket_end *high) {
    size_t count = taking->count, vectors = RDT_LAST(count) / RDT_LANES + 1;
    RDT_VECTOR none = RDT_SPLAT(0), wanted = RDT_SPLAT(amount), keys[RDT_RANKED_VECTORS];
    RDT_VECTOR key = RDT_SPLAT(low->key), before = none, through = RDT_SPLAT(high->mass);
    for (size_t i = 0, first = 0; i < vectors; i++, first += RDT_LANES)
        keys[i] =
            taking->order * RDT_LOAD_FIRST(taking->z + first, RDT_USED(count, first), taking->z[0]);
    for (size_t i = 0; i < vectors; i++) {
        RDT_VECTOR sums = none;
        for (size_t j = 0; j < count; j++)
            sums = RDT_IF(LT, RDT_SPLAT(((const double *)keys)[j]), keys[i],
                          sums + RDT_SPLAT(taking->mass[j]), sums);
        key = RDT_IF(LE, sums, wanted, RDT_GREATER(key, keys[i]), key);
        before = RDT_IF(LE, sums, wanted, RDT_GREATER(before, sums), before);
        through = RDT_IF(LE, sums, wanted, through, RDT_LESSER(through, sums));
    }
    low->key = high->key = RDT_FOLD(RDT_GREATER, key);
    low->mass = RDT_FOLD(RDT_GREATER, before);
    high->mass = RDT_FOLD(RDT_LESSER, through);
}

/* The two keys on either side of `pivot`, which itself goes with the lower. */
RDT_KERNEL void RDT_NAME(rdt_split_at)(const rdt_taking *taking, double pivot,
                                       rdt_bracket_end *below, rdt_bracket_end *above) {
    const double *z = taking->z, *mass = taking->mass;
    size_t last = RDT_LAST(taking->count), used = taking->count - last;
    RDT_VECTOR bar = RDT_SPLAT(pivot), keys = taking->order * RDT_LOAD_FIRST(z + last, used, z[0]);
    RDT_VECTOR sum = RDT_IF(LE, keys, bar, RDT_LOAD_FIRST(mass + last, used, 0), RDT_SPLAT(0));
    RDT_VECTOR lower = RDT_IF(LE, keys, bar, keys, RDT_SPLAT(-INFINITY));
    RDT_VECTOR higher = RDT_IF(LE, keys, bar, RDT_SPLAT(INFINITY), keys);
    for (size_t i = 0; i < last; i += RDT_LANES) {
        keys = taking->order * RDT_LOAD(z + i);
        sum = RDT_IF(LE, keys, bar, sum + RDT_LOAD(mass + i), sum);
        lower = RDT_IF(LE, keys, bar, RDT_GREATER(lower, keys), lower);
        higher = RDT_IF(LT, bar, keys, RDT_LESSER(higher, keys), higher);
    }
    below->mass = above->mass = RDT_FOLD(RDT_PLUS, sum);
    below->key = RDT_FOLD(RDT_GREATER, lower);
    above->key = RDT_FOLD(RDT_LESSER, higher);
}

/* For a long row: regula falsi (Illinois) on the cumulative mass. Each pass moves one end onto an
 * entry, so the ends meet after a few. */
RDT_KERNEL void RDT_NAME(rdt_bracket_by_passes)(const rdt_taking *taking, double amount,
                                                rdt_bracket_end *low, rdt_bracket_end *high) {
    double first = low->key, width = high->key - low->key, low_pull = 1, high_pull = 1;
    double fraction = taking->hint && *taking->hint > 0 ? *taking->hint : amount / high->mass;
    while (low->key < high->key) {
        double pivot = low->key + fraction * (high->key - low->key);
        rdt_bracket_end below, above;
        RDT_NAME(rdt_split_at)(taking, pivot < high->key ? pivot : low->key, &below, &above);
        if (below.mass > amount)
            *high = below, high_pull = 2, low_pull /= 2;
        else
            *low = above, low_pull = 2, high_pull /= 2;
        double short_by = (amount - low->mass) * rdt_min(low_pull, 1);
        double over_by = rdt_max(high->mass - amount, 0) * rdt_min(high_pull, 1);
        fraction = rdt_min(short_by / (short_by + over_by), 0.999);
    }
    if (taking->hint)
        *taking->hint = (low->key - first) / width;
}

RDT_KERNEL rdt_cut RDT_NAME(rdt_quantile)(const rdt_taking *taking) {
    double order = taking->order, amount = rdt_max(taking->amount, 0);
    rdt_bracket_end low = {order > 0 ? taking->range.low : -taking->range.high, 0};
    rdt_bracket_end high = {order > 0 ? taking->range.high : -taking->range.low, taking->total};
    if (taking->count <= (size_t)RDT_RANKED_VECTORS * RDT_LANES)
        RDT_NAME(rdt_bracket_by_ranks)(taking, amount, &low, &high);
    else
        RDT_NAME(rdt_bracket_by_passes)(taking, amount, &low, &high);
    /* A cut that is exact in decimal misses by ulps in binary, and must leave no crumb of mass. */
    double taken = amount - low.mass, left = high.mass - amount, crumb = 4 * DBL_EPSILON;
    double share = left <= crumb * amount ? 1 : taken <= crumb ? 0 : taken / (taken + left);
    return (rdt_cut){order * low.key, share, low.mass};
}

RDT_KERNEL void RDT_NAME(rdt_take)(const rdt_taking *taking, rdt_cut cut, const double *base,
                                   double *q) {
    const double *z = taking->z, *mass = taking->mass;
    double order = taking->order;
    size_t count = taking->count;
    RDT_VECTOR bar = RDT_SPLAT(order * cut.threshold), none = RDT_SPLAT(0);
    RDT_VECTOR whole = RDT_SPLAT(order), part = RDT_SPLAT(order * cut.share);
    for (size_t first = 0; first < count; first += RDT_LANES) {
        size_t used = RDT_USED(count, first);
        RDT_VECTOR keys = order * RDT_LOAD_FIRST(z + first, used, 0);
        RDT_VECTOR share = RDT_IF(LE, keys, bar, RDT_IF(LE, bar, keys, part, whole), none);
        RDT_VECTOR from = base ? RDT_LOAD_FIRST(base + first, used, 0) : none;
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only `base` is ever NULL */
        RDT_STORE_FIRST(q + first, used, from + share * RDT_LOAD_FIRST(mass + first, used, 0));
    }
}

/* The mass and the cost of taking all entries up to a key. */
RDT_KERNEL rdt_tangent RDT_NAME(rdt_tangent_at)(const rdt_taking *taking, double key) {
    size_t last = RDT_LAST(taking->count), used = taking->count - last;
    RDT_VECTOR bar = RDT_SPLAT(key),
               keys = taking->order * RDT_LOAD_FIRST(taking->z + last, used, 0);
    RDT_VECTOR mass =
        RDT_IF(LE, keys, bar, RDT_LOAD_FIRST(taking->mass + last, used, 0), RDT_SPLAT(0));
    RDT_VECTOR cost = mass * keys;
    for (size_t i = 0; i < last; i += RDT_LANES) {
        keys = taking->order * RDT_LOAD(taking->z + i);
        mass = RDT_IF(LE, keys, bar, mass + RDT_LOAD(taking->mass + i), mass);
        cost = RDT_IF(LE, keys, bar, cost + keys * RDT_LOAD(taking->mass + i), cost);
    }
    return (rdt_tangent){key, RDT_FOLD(RDT_PLUS, mass), RDT_FOLD(RDT_PLUS, cost)};
}

#undef RDT_LANES
