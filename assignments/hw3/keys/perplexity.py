from random import Random

from grader.suite import Arguments, Key, Mistake

from .counts import small_text
from .language_model import NgramModel, asking, is_decided
from .probabilities import IN_ANY_ESTIMATE


def small_test(rng: Random) -> Arguments:
    training = small_text(rng)
    return asking(
        rng.randint(1, 3),
        training,
        "perplexity",
        sentences=rng.choice([training, small_text(rng)]),
        k=rng.choice([0, 1, 3]),
    )


KEY = Key(
    NgramModel,
    [
        *IN_ANY_ESTIMATE,
        Mistake("pp-skips-end", "`</s>` is not scored.", "How many predictions does a sentence of two words need?"),
        Mistake("pp-wrong-length", "N is not the number of predicted tokens.", "Count the logarithms that you add."),
        Mistake("pp-mean-of-sentences", "You average the sentences' perplexities.", "There is one sum, and one N."),
        Mistake("pp-entropy", "You return the mean surprise, which is the cross-entropy.", "One step is left."),
        Mistake("pp-sign", "You return 1 / perplexity.", "The logarithm of a probability is negative."),
        Mistake("pp-mixed-bases", "The logarithm and the power have different bases.", "Which base has `math.log`?"),
        Mistake("pp-zero-crashes", "A probability of 0 makes your code crash.", "What is the perplexity then?"),
        Mistake("pp-underflow", "The product of many small probabilities becomes 0.0.", "Add their logarithms."),
    ],
    generate=small_test,
    probes=[asking(2, [["a"]], "perplexity", sentences=[["b"]] * count, k=1e-120) for count in (3, 4, 5)],
    allows=is_decided,
)
