import numpy as np


def forward(pi, A, B, obs):
    alpha = [pi * B[:, obs[0]]]
    for word in obs[1:]:
        alpha.append(A @ alpha[-1] * B[:, word])
    return np.array(alpha)


def viterbi(pi, A, B, obs):
    return list(forward(pi, A, B, obs).argmax(axis=1))
