# Counts only the signals to towers of height 1.
# @EXPECTED_GROUPS@: two-heights


def count_signals(p: list[int], h: list[int]) -> int:
    ones_below = [0] * len(h)
    for tower in range(1, len(h)):
        ones_below[tower] = ones_below[p[tower]] + (h[p[tower]] == 1)
    return sum(ones for ones, height in zip(ones_below, h) if height > 1)
