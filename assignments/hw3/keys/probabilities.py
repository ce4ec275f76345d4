from random import Random
from typing import Any

from grader.suite import Arguments, Key, Mistake

from .counts import COUNTS, END, small_text
from .language_model import NgramModel, asking, is_decided

WEIGHTS = {1: [1.0], 2: [0.25, 0.75], 3: [0.1, 0.3, 0.6]}

# Perplexity is built on these, so its key names them too.
IN_ANY_ESTIMATE = [
    *(mistake for mistake in COUNTS.mistakes if mistake.id in ("ngram-keeps-unknown", "ngram-many-ends")),
    Mistake("add-k-size", "The size of V is wrong in `add_k`.", "Which markers can be predicted, and which cannot?"),
    Mistake("add-k-unscaled", "`add_k` adds the size of V below the line, without k.", "Do they sum to 1 for k = 2?"),
    Mistake(
        "model-end-is-unknown", "`</s>` is read as `<unk>` when it is the word.", "It is in V, not in `vocabulary`."
    ),
    Mistake(
        "model-unknown-word", "An unknown word is not read as `<unk>` when asked about.", "Treat it as `train` did."
    ),
    Mistake(
        "model-unknown-context", "Unknown words in the context are not read as `<unk>`.", "Treat them as `train` did."
    ),
    Mistake("model-unpadded-context", "A short context is not padded with `<s>`.", "What came before a first word?"),
    Mistake("model-whole-context", "A long context is not cut to its last n - 1 tokens.", "Print what you look up."),
    Mistake("model-unigram-slice", "For unigrams, the whole context is used.", "What is `context[-0:]`?"),
]


class SharedCounts(NgramModel):
    def __init__(self, n: int, vocabulary: set[str], memory: list[Any]) -> None:
        super().__init__(n, vocabulary)
        memory.append(self._following)
        self._following = memory[0]


def small_question(rng: Random) -> Arguments:
    n, sentences = rng.randint(1, 3), small_text(rng)
    context = rng.choice(sentences)[: rng.randint(0, 2)] if rng.random() < 0.8 else ["b"]
    settings: dict[str, Arguments] = {"mle": {}, "add_k": {"k": 3}, "interpolated": {"weights": WEIGHTS[n]}}
    method = rng.choice(list(settings))
    return asking(
        n, sentences, method, "ab", word=rng.choice(["a", "a", "x", END]), context=context, **settings[method]
    )


def trained_twice(word: str) -> Arguments:
    training = [{"train": {"sentences": [[each]]}} for each in "ab"]
    return {"n": 1, "vocabulary": {"a", "b"}, "then": [*training, {"mle": {"word": word, "context": []}}]}


KEY = Key(
    NgramModel,
    [
        *IN_ANY_ESTIMATE,
        Mistake("mle-unseen-context", "`mle` crashes on a context that was never seen.", "What is C(h) then?"),
        Mistake("mix-reversed", "The weights are used in reverse order.", "Which order does `weights[0]` belong to?"),
        Mistake("mix-unseen-is-zero", "An order with an unseen context counts as 0.", "Do they still sum to 1 over V?"),
        Mistake("model-forgets", "A second `train` throws away the counts of the first.", "Where are the counts made?"),
        Mistake(
            "model-shares-counts",
            "All your models share one table of counts.",
            "Make it in `__init__`, not in the class's body, a global or a default argument.",
            SharedCounts,
            remembers=True,
        ),
    ],
    generate=small_question,
    probes=[
        *map(trained_twice, "ab"),
        asking(4, [["a", "b", "b", "b"]], "mle", word="b", context=["a", "b", "b"]),
        *(asking(2, [["a"]], "mle", word=word, context=["b"]) for word in ("a", "b", END)),
        *(asking(2, [["a"]], "interpolated", "a", word=word, context=["x"], weights=[0.5, 0.5]) for word in ("a", END)),
        *(asking(2, [["x", word]], "mle", word=word, context=["y"]) for word in "ab"),
    ],
    allows=is_decided,
)
