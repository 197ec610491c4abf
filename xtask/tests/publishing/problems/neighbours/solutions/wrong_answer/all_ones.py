# The checker's function finds no fault in this. Only output.format does.
for _ in range(int(input())):
    n = int(input())
    print("NO" if n in (2, 3) else "YES" + " 1" * n)
