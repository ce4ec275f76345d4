import pandas as pd

WORDS = {"good": True, "fine": True, "great": True, "bad": False, "dull": False, "awful": False}


def accuracy(student, rng):
    said = [(rng.choice(["not", "very", "quite"]), rng.choice(list(WORDS))) for _ in range(400)]
    rows = [(f"it was {how} {word}", "pos" if WORDS[word] != (how == "not") else "neg") for how, word in said]
    frame = pd.DataFrame(rows, columns=["text", "label"])
    return (student.train(frame[:300]).predict(frame.text[300:]) == frame.label[300:]).mean()
