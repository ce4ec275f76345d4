"""The two F1 values between which a segmenter's marks rise.

F1 depends on the corpus as much as on the segmenter: the same naive split scores 79 on the bundled gold and 87 on web
text. So both values are placed by running two known segmenters on the gold in use, and a new corpus needs no change
here. To fix them instead, return two numbers.
"""

NAIVE_SHARE = 0.1  # of the marks, earned at the lower threshold
REACH = 0.6  # full marks lie this far from the naive split to the model answer; the rest is margin


def thresholds(naive_f1: float, model_f1: float) -> tuple[float, float]:
    """The F1 that earns NAIVE_SHARE and the F1 that earns full marks, in percent."""
    full = min(model_f1, naive_f1 + REACH * (model_f1 - naive_f1))
    return min(naive_f1, full), full
