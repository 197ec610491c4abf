import re
import sys
from pathlib import Path

(order, word), said = Path(sys.argv[1]).read_text().split(), sys.stdin.buffer.read().strip()
feedback = Path(sys.argv[3])
if order == "encode" and re.fullmatch(b"[a-z]{2}", said):
    (feedback / "number").write_text(word)
    (feedback / "nextpass.in").write_bytes(b"decode " + said + b"\n")
    sys.exit(42)
if order == "decode" and said == (feedback / "number").read_bytes():
    sys.exit(42)
(feedback / "judgemessage.txt").write_text(f"it could not {order} {word}\n")
sys.exit(43)
