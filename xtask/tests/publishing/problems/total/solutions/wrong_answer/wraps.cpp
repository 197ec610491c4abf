#include "total.h"
long long total(int n) { return n ? (unsigned)(value(n - 1) + total(n - 1)) % 2147483648u : 0; }
