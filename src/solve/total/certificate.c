/* The certificate of `total` and `reach`: vectors l and u with Tl >= l and Tu <= u.
 *
 * Take the upper bound; the lower one is its mirror image. Freeze the strategies of those who want
 * the value low, and let T be the best that the others can do in one step. Suppose that Tu <= u in
 * every state, and strictly wherever u is below what idling is worth. Then the rewards so far plus
 * u of the present state is a supermartingale, and it falls for as long as the run stays below
 * idling. A run that ends has thus earned at most u on average. One that never ends earns no more,
 * since it cannot stay below idling without losing all. This holds for rewards of any sign.
 *
 * The lower bound freezes the agent's policy, which therefore earns it. The searches that propose
 * the vectors are not trusted: only this check is, with the residuals of bellman/residual.h, whose
 * error covers rounding and the set's own inexact answers. */
#include "solve/total/certificate.h"

rdt_movers rdt_challengers(const rdt_subgame *game, double side) {
    return (rdt_movers){.agent = side > 0 && !game->run->fixed,
                        .nature = game->bellman->question.hostile == (side < 0)};
}

bool rdt_bound_holds_at(const rdt_rules *rules, double side, const rdt_wide *bound, size_t state,
                        rdt_estimate residual) {
    double excess = side * residual.value + residual.error;
    /* A bound this large may rest on a chance of the number that stands in for infinity. */
    if (side * bound->lead[state] >= RDT_LARGE)
        return false;
    return rdt_is_capped(rules, side, bound, state) ||
           (rdt_is_strict(rules, side, bound, state) ? excess < 0 : excess <= 0);
}

/* The Jacobi scale divides each residual by the chance of leaving the state. That keeps its sign,
 * and so serves too. */
bool rdt_bound_holds(const rdt_subgame *game, double side, const rdt_wide *bound,
                     const rdt_estimate *residuals) {
    rdt_movers challengers = rdt_challengers(game, side);
    for (size_t place = 0; place < game->count; place++) {
        size_t state = rdt_next_state(game, place);
        if (state == RDT_NONE || rdt_is_capped(game->rules, side, bound, state))
            continue;
        rdt_estimate residual = residuals
                                    ? residuals[state]
                                    : rdt_back_up_inline(game->bellman, RDT_JACOBI, challengers,
                                                         state, game->thread, false);
        if (!rdt_bound_holds_at(game->rules, side, bound, state, residual))
            return false;
    }
    return true;
}
