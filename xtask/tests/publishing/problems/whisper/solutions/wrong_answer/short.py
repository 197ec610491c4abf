turn, word = input().split()
print("a" * min(9, int(word)) if turn == "first" else len(word))
