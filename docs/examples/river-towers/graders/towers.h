#pragma once
#include <vector>

long long count_signals(std::vector<int> p, std::vector<int> h);
