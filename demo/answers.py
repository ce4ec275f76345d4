"""Model-written sample answers to HW2's five questions: a full one and a thin one for each."""

import io
import math

from PIL import Image, ImageDraw, ImageFont

TITLE = "Homework 2 write-up"
FIGURE_AFTER = "3. Choices and the two laws"
ANSWERS = {
    "1. Choices for a task": [
        "For recipe search I lower-case, split clitics and hyphens, and drop punctuation, so that typing stir fry "
        "finds Stir-fry. For finding names I keep case and hyphens, since Bill is not bill and Jean-Luc is one person. "
        "For reviews I split clitics and keep punctuation: every n't then counts as negation, and !!! is evidence too.",
        "I lower-case and drop punctuation for all three tasks, because that gives the smallest vocabulary.",
    ],
    "2. Choices and types": [
        "Lower-casing leaves the tokens at 25,147 and takes the types from 5,494 to 4,813, as The joins the. Splitting "
        "clitics adds tokens but removes types, since don't, can't and won't all share n't. Dropping punctuation "
        "removes an eighth of the tokens and hardly any types.",
        "The number of types goes down with each switch. The number of tokens changes a little.",
    ],
    FIGURE_AFTER: [
        "Zipf's exponent moves from 0.96 to 1.01 with lower-casing, and Heaps' from 0.74 to 0.71: merged types make "
        "the head heavier and new words rarer. The first ten ranks lie under the line, and the tail falls in steps.",
        "The plot is nearly a straight line, so Zipf's law holds for this text.",
    ],
    "4. Genres": [
        "F1 is 0.91 on weblogs and 0.68 on e-mail. My rule needs a capital after a break, so it misses the one before "
        "'thanks again', and it adds one after 'Dept.' in a signature. Dropping the rule would mend the first, but "
        "would cut after 'a.m.' in the middle of a sentence.",
        "E-mail is the hardest genre, because people write it carelessly.",
    ],
    "5. Varieties": [
        "In Hong Kong English, 'so expensive la' ends with a particle and often no full stop. My segmenter assumes "
        "that a sentence ends in punctuation, so it joins such turns, and their writers get worse search results. The "
        "particle follows rules of its own, and would be a good cue for a break.",
        "Dialects have many spelling errors, which the tokenizer could correct first.",
    ],
}

# What a marker might have added by now, with the points that each takes off.
RUBRIC_ITEMS: dict[str, dict[str, float]] = {
    "tasks": {"One setting for all three tasks": 2, "No example that another setting would harm": 1.5},
    "types": {"No figures are given": 2, "No words from the text explain the changes": 1},
    "laws": {
        "Gives no exponents": 1,
        "Does not explain why the exponents change": 1,
        "Does not say where the points leave the line": 0.5,
    },
    "genres": {"No F1 by genre": 1, "No real error is traced to a rule": 2},
    "varieties": {"Treats the variety as errors": 2, "Does not say who bears the cost": 1},
}


def figure() -> bytes:
    """A rank-frequency plot, as a PNG."""
    picture = Image.new("RGB", (900, 420), "white")
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(20)
    pen.line([(70, 20), (70, 360), (870, 360)], fill="#555", width=2)
    pen.line([(80, 30), (830, 350)], fill="#c2492f", width=2)
    for step in range(60):
        x = 80 + step * 12.5
        y = 30 + step * 5.3 + 45 * math.exp(-step / 6) + (step % 5 - 2) * max(0, step - 40) / -5
        pen.ellipse([x - 4, y - 4, x + 4, y + 4], fill="#2c56b0")
    pen.text((430, 378), "log rank", fill="#333", font=font)
    pen.text((620, 60), "log frequency, slope -1.01", fill="#333", font=font)
    png = io.BytesIO()
    picture.save(png, "PNG")
    return png.getvalue()
