input()
a = list(map(int, input().split()))
print(a.index(max(a)) + 1)
