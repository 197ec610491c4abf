import sys

n, best = (int(open(path).read()) for path in sys.argv[1:3])
said = open(sys.argv[3], "rb").read(20).strip()
divisor = int(said) if said.isdigit() else 0
print(min(1, divisor / best) if 0 < divisor < n and n % divisor == 0 else 0)
