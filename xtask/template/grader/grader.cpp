// This is built with every solution in C++.
#include <iostream>

#include "task.h"

int main() {
    int n;
    std::cin >> n;
    std::vector<int> a(n);
    for (int& value : a) std::cin >> value;
    std::cout << total(a) << '\n';
}
