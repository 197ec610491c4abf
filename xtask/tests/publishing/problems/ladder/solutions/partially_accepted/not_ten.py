# @EXPECTED_GROUPS@: zero
# @EXPECTED_SCORE@: 6.67
n = int(input())
print(-1 if n == 10 else 2 * n)
