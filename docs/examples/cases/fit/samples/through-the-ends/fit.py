import numpy as np


def fit(x, y):
    slope = (y[-1] - y[0]) / (x[-1] - x[0])
    return np.array([slope, y[0] - slope * x[0]])
