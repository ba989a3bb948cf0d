ax, ay, aw, ah = map(int, input().split())
bx, by, bw, bh = map(int, input().split())
left, right = max(ax, bx), min(ax + aw, bx + bw)
top, bottom = max(ay, by), min(ay + ah, by + bh)
if left <= right:
    print("HIT:", left, top, right - left, bottom - top)
else:
    print("MISS")
