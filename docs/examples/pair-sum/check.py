from hardcase import Values, blame_jury, reject


def check(test: Values, answer: Values, output: Values) -> None:
    if output.i == -1:
        if answer.i != -1:
            reject("there is a pair, but the output is -1")
    elif test.a[output.i - 1] + test.a[output.j - 1] != test.s:
        reject(f"items {output.i} and {output.j} do not add up to {test.s}")
    elif answer.i == -1:
        blame_jury("the output has a pair")
