#pragma once
#include <vector>

long long total(std::vector<int> a);
