// Follows the water from every tower, which is too slow on a long river.
// @EXPECTED_GROUPS@: small
// @EXPECTED_RESULTS@: TIMELIMIT
#include "towers.h"

long long count_signals(std::vector<int> p, std::vector<int> h) {
    long long signals = 0;
    for (int tower = 0; tower < (int)h.size(); tower++)
        for (int below = p[tower]; below >= 0; below = p[below]) signals += h[below] < h[tower];
    return signals;
}
