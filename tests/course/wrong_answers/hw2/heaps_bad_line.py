import numpy as np


def fit_power_law(points):
    P = np.log2(np.array(points, dtype=float))
    b, a = np.polyfit(P[:, 0], P[:, 1], 1)
    return a, b
