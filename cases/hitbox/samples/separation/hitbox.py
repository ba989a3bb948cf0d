import sys
import time


def apart(start, size, other_start, other_size):
    return start + size < other_start or other_start + other_size < start


x, y, w, h, x2, y2, w2, h2 = (int(word) for word in sys.stdin.read().split())
time.sleep(1)
if apart(x, w, x2, w2) or apart(y, h, y2, h2):
    print("MISS")
    sys.exit()
xs, ys = sorted([x, x + w, x2, x2 + w2]), sorted([y, y + h, y2, y2 + h2])
print(f"HIT: {xs[1]} {ys[1]} {xs[2] - xs[1]} {ys[2] - ys[1]}")
