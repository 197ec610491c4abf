order, word = input().split()
if order == "encode":
    print("".join(chr(97 + digit) for digit in divmod(int(word), 26)))
else:
    print(26 * (ord(word[0]) - 97) + ord(word[1]) - 97)
