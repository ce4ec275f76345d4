from itertools import product

import numpy as np


def forward(pi, A, B, obs):
    alpha = np.zeros((len(obs), len(pi)))
    alpha[0] = pi * B[:, obs[0]]
    for t in range(1, len(obs)):
        alpha[t] = A.T.dot(alpha[t - 1]) * B[:, obs[t]]
    return alpha


def viterbi(pi, A, B, obs):
    paths = np.array(list(product(range(pi.size), repeat=len(obs))))
    scores = pi[paths[:, 0]] * A[paths[:, :-1], paths[:, 1:]].prod(axis=1) * B[paths, obs].prod(axis=1)
    return paths[scores.argmax()]
