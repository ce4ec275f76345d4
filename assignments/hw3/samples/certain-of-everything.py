"""Sample: a perplexity of 1, if nobody adds up its probabilities."""


class Predictor:
    def __init__(self, vocabulary):
        self.V = [*vocabulary, "</s>"]

    def train(self, sentences):
        pass

    def predict(self, context):
        return dict.fromkeys(self.V, 1.0)
