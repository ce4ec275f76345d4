"""Whether sampled sentences come as often as a model says they should."""

import math
from collections import Counter, defaultdict

from grader.suite import Call, Wrong, answers_of

DRAWS = 3000
# By Chernoff's bound, a right sampler passes this on a given sentence with a chance of at most 2 * exp(-30).
MAX_SURPRISE = 30


def check_draws(n, sentences):
    """The sentences must form no loop, so that the model can make only so many."""
    vocabulary = {word for sentence in sentences for word in sentence}
    steps = [Call("train", [sentences], {}), Call("sample", [DRAWS], {})]
    [drawn] = answers_of([Call("NgramModel", [n, vocabulary], {}, steps)])
    if isinstance(drawn, BaseException):
        raise drawn
    if len(drawn) != DRAWS:
        raise Wrong(f"It returned {len(drawn)} sentences, and {DRAWS} were asked for.")
    counts, chances = Counter(map(tuple, drawn)), _chances(n, sentences, lambda count: count)
    if impossible := [sentence for sentence in counts if sentence not in chances]:
        raise Wrong(f"It drew {list(impossible[0])}, which a {n}-gram model of {sentences} cannot make.")
    if odd := _oddest(counts, chances):
        (sentence,) = odd
        found = f"{list(sentence)} came {counts[sentence]} times in {DRAWS}, not about {DRAWS * chances[sentence]:.0f}."
        raise Wrong(f"Trained on {sentences} with n = {n}, {found} {_likely_cause(counts, n, sentences)}".strip())


def _chances(n, sentences, weigh):
    """The probability of each sentence that the model can make, if a token seen `count` times weighs `weigh(count)`."""
    following = defaultdict(Counter)
    for sentence in sentences:
        for place, token in enumerate([*sentence, None]):
            following[tuple(sentence[:place][1 - n :])][token] += 1
    chances, unfinished = {}, [((), 1.0)]
    while unfinished:
        words, chance = unfinished.pop()
        weights = {token: weigh(count) for token, count in following[words[1 - n :]].items()}
        for token, weight in weights.items():
            onward = chance * weight / sum(weights.values())
            if token is None:
                chances[words] = onward
            else:
                unfinished.append(((*words, token), onward))
    return chances


def _oddest(counts, chances):
    """A list of the sentence whose count is furthest beyond luck, or an empty one."""

    def surprise(sentence):
        share, chance = counts[sentence] / DRAWS, chances[sentence]
        outcomes = [(share, chance), (1 - share, 1 - chance)]
        return DRAWS * sum(seen * math.log(seen / due) for seen, due in outcomes if seen)

    oddest = max(chances, key=surprise)
    return [oddest] if surprise(oddest) > MAX_SURPRISE else []


def _likely_cause(counts, n, sentences):
    if len(counts) == 1:
        return "All your sentences are the same. Do you take the likeliest token, or seed the generator each time?"
    if not _oddest(counts, _chances(n, sentences, lambda count: 1)):
        return "Every token that was seen is drawn equally often. Weigh each by its count."
    if set(counts) <= set(map(tuple, sentences)):
        return "You draw only sentences of the training text. Draw one token at a time."
    return ""
