// Walks up the river, with the heights of the towers below in a Fenwick tree.
#include <algorithm>

#include "towers.h"

long long count_signals(std::vector<int> p, std::vector<int> h) {
    int n = h.size();
    std::vector<int> sorted = h, counts(n + 1);
    std::sort(sorted.begin(), sorted.end());
    std::vector<std::vector<int>> upstream(n);
    for (int i = 1; i < n; i++) upstream[p[i]].push_back(i);

    long long signals = 0;
    // A tower is entered with the change 1, and left with -1.
    std::vector<std::pair<int, int>> steps = {{0, 1}};
    while (!steps.empty()) {
        auto [tower, change] = steps.back();
        steps.pop_back();
        int lower = std::lower_bound(sorted.begin(), sorted.end(), h[tower]) - sorted.begin();
        for (int k = lower + 1; k <= n; k += k & -k) counts[k] += change;
        if (change < 0) continue;
        for (int k = lower; k > 0; k -= k & -k) signals += counts[k];
        steps.push_back({tower, -1});
        for (int next : upstream[tower]) steps.push_back({next, 1});
    }
    return signals;
}
