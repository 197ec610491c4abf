# @EXPECTED_GROUPS@: round
# @EXPECTED_SCORE@: 10
n = int(input())
print(-1 if n == 0 else 2 * n)
