import numpy as np


def fit(x, y):
    slope = ((x - x.mean()) * (y - y.mean())).sum() / ((x - x.mean()) ** 2).sum()
    return np.array([slope, y.mean() - slope * x.mean()])
