# @EXPECTED_GROUPS@: zero, low
# @EXPECTED_SCORE@: 46.67
n = int(input())
print(-1 if n == 20 else 2 * n)
