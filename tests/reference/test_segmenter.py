import random
import subprocess
import sys
from pathlib import Path

import pytest

from reference.gold import read_gold
from reference.metrics import Score, score_sentences, without_space
from reference.segmenter import Model, split_sentences

ROOT = Path(__file__).parents[2]

# Model-written. A bar marks each boundary.
CASES = """
Computational Linguistics is fun! | Tokenization is easy.
Dr. Li of Acme Inc. said that .02% of 4.3 is small.
He arrived at 5 p.m. Monday. | She left at 6 p.m. | Police came later.
It is No. 1 in the U.S. | The U.S. Food and Drug Administration agrees.
The poem is by W. B. Yeats, not A. A. Milne or J. Russell. | He served in World War I. | Germany lost.
I said no. | Then I left. | So did I. | Two arms. | Go.
"Where are you going?" Tom asked. | "Home," she said. | "Now!" | He sighed. | "Why?" I asked.
"But I thought—" | "No." | She turned away... and left.
It was a breakthrough. | "[It] will last," he said.
He left (it was late.) | Then he slept. | He left (why?) and slept.
It was founded in 1820.[1][2] | It grew.[citation needed] | It had 5,000 people. [3] | Today it is quiet.
See Brown v. Board of Education, 347 U.S. 483 (1954). | Id. at 496. | See also 123 F. Supp. 2d 456.
As Lee et al. (2003) showed, risk rose.12,13 | E. coli grew (Fig. 2A). | mRNA levels fell. | 25 had MS. | Care went on.
Steps: 1. Open the lid. | 2. Pour the water.
LONDON — The talks began. | They met at Yahoo! in 2001.
Mayor Says The Bridge Will Open In May
Her novel The Long Road won a prize, and so did the film A Quiet Day.
Let me say this to all of you: We will not give up.
Thank you, John, for that.
In Genesis 1:1 God speaks. | At 10:30 Tom met Amazon.com Chief Executive Jeff Bezos.
Oh! how I wish it were so!
The rain comes down on slate and stone And no one waits beside the gate, The lamp is out, the dog has gone.
so um yeah. | i went there. | and then we left.
That was great! :) | See you there.
@sam Thanks for coming 😂 | See you at the game #blessed http://example.com/a
Ann Lee | 03/15/2001 04:03 PM | Please send the draft. | Regards, | Ann
El niño llegó. | ¿Dónde está? | Привет. | Как дела? | مرحبا. | كيف حالك؟
"""


@pytest.mark.parametrize("marked", CASES.strip().splitlines())
def test_boundaries(marked):
    assert split_sentences(marked.replace(" | ", " ")) == marked.split(" | ")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        (" \n\t", []),
        ("  Go  on\nnow.\nRun.\xa0Stop ", ["Go  on\nnow.", "Run.", "Stop"]),
        ("A title\r\n \r\nand a body", ["A title", "and a body"]),
        ("他说：“好。”我走了！OK", ["他说：“好。”", "我走了！", "OK"]),
    ],
)
def test_white_space_and_hard_breaks(text, expected):
    assert split_sentences(text) == expected


def test_no_character_is_dropped_or_changed():
    rng = random.Random(0)
    pieces = [*"aAI1   ...?!,:\"'()-—…。\n\r\x1c\xa0😂", "Dr", "The", "U.S", "[1]", ":)", "a@b.com", "etc", "needed]"]
    for _ in range(5000):
        text = "".join(rng.choices(pieces, k=rng.randrange(25)))
        sentences = split_sentences(text)
        assert all(sentence and sentence == sentence.strip() and sentence in text for sentence in sentences)
        assert without_space("".join(sentences)) == without_space(text)


@pytest.mark.parametrize("unit", ["1", ".", "(", "a", "a.", ". ", "A. ", "A ", "[1]", "\n "])
def test_long_runs_come_through_whole(unit):
    text = f"Go. {unit * 20_000}x. Go."
    assert without_space("".join(split_sentences(text))) == without_space(text)


@pytest.mark.parametrize("path", sorted(ROOT.glob("fixtures/sentences/public/*.txt")), ids=lambda path: path.stem)
def test_accuracy_on_the_bundled_gold(path):
    paragraphs = read_gold(path)[0].paragraphs
    scores = (score_sentences((s.text for s in each.sentences), split_sentences(each.text)) for each in paragraphs)
    assert sum(scores, Score()).f1 >= 96


def train(gold, output):
    command = [sys.executable, "-m", "reference.segmenter.train", gold, "-o", output]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize("sentences", [["we wait...", "then we go"], ["we wait... then we go"]])
def test_training_learns_the_convention_of_its_corpus(tmp_path, sentences):
    (tmp_path / "gold.txt").write_text(("\n".join(sentences) + "\n\n") * 20)
    assert train(tmp_path / "gold.txt", tmp_path / "model.json").returncode == 0
    assert split_sentences("we wait... then we go", Model.load(tmp_path / "model.json")) == sentences


def test_training_on_too_little_says_so_and_writes_nothing(tmp_path):
    (tmp_path / "gold.txt").write_text("Go.\nRun.\n")
    done = train(tmp_path / "gold.txt", tmp_path / "model.json")
    assert (done.returncode, done.stderr) == (1, "too few unclear gaps to learn from; train on a larger corpus\n")
    assert not (tmp_path / "model.json").exists()


def test_a_model_of_another_version_is_refused(tmp_path):
    (tmp_path / "model.json").write_text('{"version": 0}')
    with pytest.raises(ValueError, match="train it again"):
        Model.load(tmp_path / "model.json")
