// Builds the towers from the lowest up, and forgets that one of the same height may stand already.
// @EXPECTED_GROUPS@: distinct
#include <algorithm>
#include <numeric>

#include "towers.h"

long long count_signals(std::vector<int> p, std::vector<int> h) {
    int n = h.size();
    // Each tower and those upstream of it take the places from start to start + size - 1.
    std::vector<int> size(n, 1), start(n, 1), used(n, 1), order(n), counts(n + 1);
    for (int i = n - 1; i > 0; i--) size[p[i]] += size[i];
    for (int i = 1; i < n; i++) {
        start[i] = start[p[i]] + used[p[i]];
        used[p[i]] += size[i];
    }
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return h[a] < h[b]; });

    long long signals = 0;
    for (int tower : order) {
        for (int k = start[tower]; k > 0; k -= k & -k) signals += counts[k];
        for (int k = start[tower]; k <= n; k += k & -k) counts[k]++;
        for (int k = start[tower] + size[tower]; k <= n; k += k & -k) counts[k]--;
    }
    return signals;
}
