#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    printf("%.5f\n", n / 2.0 + 0.0002);
}
