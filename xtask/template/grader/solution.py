def total(a: list[int]) -> int:
    return sum(a)
