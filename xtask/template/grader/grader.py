"""This runs every solution in Python, which it knows as `solution` whatever its file is called."""

from solution import total

input()
print(total(list(map(int, input().split()))))
