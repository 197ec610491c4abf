turn, word = input().split()
print("a" * int(word) if turn == "first" else len(word))
