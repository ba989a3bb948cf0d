x1, y1, width1, height1 = map(int, input().split())
x2, y2, width2, height2 = map(int, input().split())
