n, a = int(input()), list(map(int, input().split()))


def value(i):
    return a[i]


from solution import total

print(total(n))
