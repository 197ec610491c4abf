# @EXPECTED_GROUPS@: zero, low, middle, round
# @EXPECTED_SCORE@: 60
n = int(input())
print(-1 if n == 99 else 2 * n)
