"""A predictor's perplexity. It gives its whole prediction before it could learn which token comes next."""

import math

from grader.suite import Wrong, seconds_used

END, UNKNOWN = "</s>", "<unk>"
TOLERANCE = 1e-4
MAX_SECONDS = 120  # for all the predictions, which take the model answer one. The engine limits only single calls.


def trained(student, letters, sentences):
    predictor = student.Predictor(set(letters))
    predictor.train(list(sentences))
    return predictor


def prediction(predictor, context, letters):
    """What the predictor says, once it is seen to be a probability distribution over V."""
    guesses = predictor.predict(context)
    if not isinstance(guesses, dict):
        raise Wrong("A prediction must be a dict from tokens to probabilities.", got=guesses)
    if strangers := guesses.keys() - {*letters, END, UNKNOWN}:
        raise Wrong(f"Your prediction has {min(map(repr, strangers))}, which is not in V.", got=guesses)
    guesses = {token: float(probability) for token, probability in guesses.items()}
    if not all(probability >= 0 for probability in guesses.values()):
        raise Wrong("Each probability must be a number, and none may be below 0.", got=guesses)
    if abs(sum(guesses.values()) - 1) > TOLERANCE:
        raise Wrong(f"Your probabilities sum to {sum(guesses.values()):.6g}, and must sum to 1.", got=guesses)
    return guesses


def perplexity(student, text):
    predictor = trained(student, text["letters"], text["training"])
    logs, deadline = [], seconds_used() + MAX_SECONDS
    for sentence in text["held_out"]:
        for place, token in enumerate([*sentence, END]):
            probability = prediction(predictor, sentence[:place], text["letters"]).get(token, 0)
            if probability == 0:
                raise Wrong(f"{token!r} comes next, and you gave it no probability. That makes perplexity infinite.")
            if seconds_used() > deadline:
                raise Wrong(f"Your predictions took over {MAX_SECONDS} seconds. Do the counting once, in `train`.")
            logs.append(math.log(probability))
    return math.exp(min(-sum(logs) / len(logs), 700))  # exp overflows soon after
