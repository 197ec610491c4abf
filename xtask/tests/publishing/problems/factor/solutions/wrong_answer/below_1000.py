n = int(input())
print(max(d for d in range(1, min(n, 1000)) if n % d == 0))
