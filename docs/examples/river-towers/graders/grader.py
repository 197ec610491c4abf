from solution import count_signals

input()
p = [-1, *map(int, input().split())]
h = list(map(int, input().split()))
print(count_signals(p, h))
