import guessing

from grader.suite import metric, prepared

TEXT = prepared("public_text")


def test_sums_to_one(student):
    """Probabilities sum to 1, even after a context that was never seen"""
    predictor = guessing.trained(student, TEXT["letters"], TEXT["training"][:20])
    for context in ["", "a", "said th", "zzqx"]:
        guessing.prediction(predictor, context, TEXT["letters"])


@metric("Perplexity, public", **TEXT["scale"], weight=3, hint="Try a longer context, and smooth it well.")
def test_perplexity(student):
    """Perplexity on the public text"""
    return guessing.perplexity(student, TEXT)
