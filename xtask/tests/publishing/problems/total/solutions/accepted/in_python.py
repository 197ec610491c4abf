from grader import value


def total(n):
    return sum(map(value, range(n)))
