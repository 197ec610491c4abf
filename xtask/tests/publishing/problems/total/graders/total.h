long long total(int n);
int value(int i);
