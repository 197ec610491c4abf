from hardcase import Values, blame_jury, reject


def check_case(test: Values, answer: Values, output: Values) -> None:
    if output.w == "NO":
        if answer.w == "YES":
            reject(f"there is an order of {test.n}")
    elif any(abs(left - right) == 1 for left, right in zip(output.p, output.p[1:])):
        reject("two neighbours differ by 1")
    elif answer.w == "NO":
        blame_jury("the output has an order")
