order, word = input().split()
print("a" + chr(97 + int(word) % 26) if order == "encode" else ord(word[1]) - 97)
