from hardcase import Values, reject


def check_case(test: Values, answer: Values, output: Values) -> None:
    if 0 in (output.leaf, answer.leaf):
        if output.leaf != answer.leaf:
            reject("only one of the two has a leaf")
    elif [*test.u, *test.v].count(output.leaf) != 1 or test.s[output.leaf - 1] != "a":
        reject("it is no leaf with an a")
    elif test.w[output.leaf - 1] != test.w[answer.leaf - 1]:
        reject("there is a heavier leaf")
