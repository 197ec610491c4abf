for _ in range(int(input())):
    n = int(input())
    print("YES", *range(1, n + 1))
