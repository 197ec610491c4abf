#include <stdio.h>
int main(void) {
    int a, b;
    if (!freopen("sum.in", "r", stdin) || !freopen("sum.out", "w", stdout)) return 1;
    if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b);
}
