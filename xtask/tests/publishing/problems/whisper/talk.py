import sys

turn, word = open(sys.argv[1]).read().split()
print(turn, word, flush=True)
said = sys.stdin.buffer.readline(200).strip()
if not (said.isalpha() if turn == "first" else said.isdigit()):
    sys.exit("wrong answer it is neither the word nor the number")
open(sys.argv[2], "wb").write(b"second " + said if turn == "first" else said)
print(f"ok {len(said)} characters", file=sys.stderr)
