n = int(input())
print(max(d for d in range(1, n // 2 + 1) if n % d == 0))
