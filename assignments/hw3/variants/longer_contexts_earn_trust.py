"""Another way to full marks in the contest: Witten-Bell smoothing, with no <unk> in its predictions."""

from collections import Counter, defaultdict

LONGEST, DOUBT = 4, 3


class Predictor:
    def __init__(self, vocabulary):
        self.symbols = [*vocabulary, "</s>"]
        self.after = defaultdict(Counter)

    def train(self, sentences):
        for sentence in sentences:
            text = "^" * LONGEST + sentence
            for place, symbol in enumerate([*sentence, "</s>"], start=LONGEST):
                for length in range(LONGEST + 1):
                    self.after[text[place - length : place]][symbol] += 1

    def predict(self, context):
        text = "^" * LONGEST + context
        guesses = dict.fromkeys(self.symbols, 1 / len(self.symbols))
        for length in range(LONGEST + 1):
            if after := self.after.get(text[len(text) - length :]):
                doubt = DOUBT * len(after)
                total = after.total() + doubt
                guesses = {symbol: (after.get(symbol, 0) + doubt * guess) / total for symbol, guess in guesses.items()}
        return guesses
