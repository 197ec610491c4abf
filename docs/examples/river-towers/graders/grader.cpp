#include <iostream>

#include "towers.h"

int main() {
    std::ios::sync_with_stdio(false);
    int n;
    std::cin >> n;
    std::vector<int> p(n, -1), h(n);
    for (int i = 1; i < n; i++) std::cin >> p[i];
    for (int &height : h) std::cin >> height;
    std::cout << count_signals(p, h) << '\n';
}
