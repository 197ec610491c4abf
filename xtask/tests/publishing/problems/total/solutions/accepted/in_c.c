#include "total.h"
long long total(int n) { return n ? value(n - 1) + total(n - 1) : 0; }
