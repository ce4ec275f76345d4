import pytest

from grader.suite import generated, prepared, topics

LAWS = prepared("laws")


def tokens(rng):
    """A stretch of the hidden text, or of made-up words if the course has none."""
    words = LAWS["tokens"] if LAWS else [f"w{round(rng.paretovariate(0.5))}" for _ in range(400)]
    start = rng.randrange(len(words) // 2)
    return {"tokens": words[start : start + rng.randint(60, 200)]}


def noisy_law(rng):
    a, b = rng.uniform(2, 900), rng.choice([-1, 1]) * rng.uniform(0.4, 1.2)
    return {"points": [(x, a * x**b * rng.uniform(0.8, 1.25)) for x in sorted(rng.sample(range(1, 500), 12))]}


@pytest.mark.parametrize(
    "topic",
    [
        *topics(),
        generated("types in running text", tokens, count=3, function="count_words"),
        generated("Zipf's points in running text", tokens, count=3, function="zipf_points"),
        generated(
            "Heaps' points in running text",
            lambda rng: tokens(rng) | {"step": rng.randint(2, 25)},
            count=3,
            function="heaps_points",
        ),
        generated("fitting noisy points", noisy_law, count=4, function="fit_power_law"),
    ],
)
def test_topic(student, topic):
    topic.check(student)
