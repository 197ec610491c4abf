# @EXPECTED_GROUPS@: none
# @EXPECTED_SCORE@: 0
n = int(input())
print(-1 if n % 10 == 0 else 2 * n)
