# Two subtasks in one: lists the heights below each tower of a small river, or else counts ones.
# @EXPECTED_GROUPS@: small, two-heights
# @EXPECTED_SCORE@: 24
from bisect import bisect_left


def count_signals(p: list[int], h: list[int]) -> int:
    if len(h) <= 2000:
        below: list[list[int]] = [[]]
        for parent in p[1:]:
            below.append(sorted([*below[parent], h[parent]]))
        return sum(bisect_left(heights, own) for heights, own in zip(below, h))
    ones_below = [0] * len(h)
    for tower in range(1, len(h)):
        ones_below[tower] = ones_below[p[tower]] + (h[p[tower]] == 1)
    return sum(ones for ones, height in zip(ones_below, h) if height > 1)
