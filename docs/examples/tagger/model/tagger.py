import numpy as np


def forward(start: np.ndarray, transitions: np.ndarray, emissions: np.ndarray, words: list[int]) -> np.ndarray:
    rows = [start * emissions[:, words[0]]]
    for word in words[1:]:
        rows.append(rows[-1] @ transitions * emissions[:, word])
    return np.array(rows)


def viterbi(start: np.ndarray, transitions: np.ndarray, emissions: np.ndarray, words: list[int]) -> list[int]:
    best, paths = start * emissions[:, words[0]], [[tag] for tag in range(len(start))]
    for word in words[1:]:
        scores = best[:, None] * transitions * emissions[:, word]
        best, paths = scores.max(axis=0), [[*paths[before], tag] for tag, before in enumerate(scores.argmax(axis=0))]
    return paths[best.argmax()]
