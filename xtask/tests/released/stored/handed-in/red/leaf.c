#include <stdio.h>

int main(void) {
    int t, n;
    for (scanf("%d", &t); t-- && scanf("%d", &n);) {
        int w[301] = {0}, degree[301] = {0}, best = 0, end;
        char s[302];
        for (int i = 1; i <= n; i++) scanf("%d", w + i);
        scanf("%s", s + 1);
        for (int i = 2; i < 2 * n; i++) scanf("%d", &end), degree[end]++;
        for (int i = 1; i <= n && i <= 5; i++)
            if (degree[i] == 1 && s[i] == 'a' && w[i] > w[best]) best = i;
        printf("%d\n", best);
    }
}
