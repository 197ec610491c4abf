#include "task.h"

long long total(std::vector<int> a) {
    long long sum = 0;
    for (int value : a) sum += value;
    return sum;
}
