from hardcase import Values, blame_jury, reject


# The values are those of input.format and output.format, and within their bounds.
def check(test: Values, answer: Values, output: Values) -> None:
    found, best = test.a[output.i - 1], test.a[answer.i - 1]
    if found < best:
        reject(f"position {output.i} holds {found}, and the greatest is {best}")
    if found > best:
        blame_jury(f"position {output.i} holds {found}, which is more than {best}")
