// Takes every earlier tower to be downstream, and counts the rising pairs while it sorts.
// @EXPECTED_GROUPS@: path
#include <algorithm>

#include "towers.h"

using Place = std::vector<int>::iterator;

static long long rising_pairs(Place first, Place last) {
    if (last - first < 2) return 0;
    Place middle = first + (last - first) / 2;
    long long pairs = rising_pairs(first, middle) + rising_pairs(middle, last);
    for (Place it = middle; it != last; ++it) pairs += std::lower_bound(first, middle, *it) - first;
    std::inplace_merge(first, middle, last);
    return pairs;
}

long long count_signals(std::vector<int>, std::vector<int> h) {
    return rising_pairs(h.begin(), h.end());
}
