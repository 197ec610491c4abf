import sys

n, seed = map(int, sys.argv[1:])
print(1, n, " ".join(str(seed * i % 1000 + 1) for i in range(n)), "a" * n, sep="\n")
for vertex in range(2, n + 1):
    print(1, vertex)
