import numpy as np
import pandas as pd

boxes = pd.DataFrame([list(map(int, input().split())) for _ in range(2)], columns=["x", "y", "w", "h"])
corner = boxes[["x", "y"]].to_numpy().max(axis=0)
size = np.array([(boxes.x + boxes.w).min(), (boxes.y + boxes.h).min()]) - corner
if (size >= 0).all():
    print("HIT:", *corner, *size)
else:
    print("MISS")
