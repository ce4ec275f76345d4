"""The trained part: a lexicon, and the weights of a logistic regression."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from reference.segmenter.features import features
from reference.segmenter.gaps import Gap
from reference.segmenter.lexicon import Lexicon
from reference.segmenter.rules import by_rule

BUNDLED = Path(__file__).parent.parent / "data" / "segmenter.json"
VERSION = 1


@dataclass(frozen=True)
class Model:
    lexicon: Lexicon
    weights: dict[str, float]

    def is_break(self, gap: Gap) -> bool:
        verdict = by_rule(gap)
        return self.log_odds(gap) > 0 if verdict is None else verdict

    def log_odds(self, gap: Gap) -> float:
        return sum(filter(None, map(self.weights.get, features(gap))))

    def save(self, path: Path) -> None:
        stored = {
            "version": VERSION,
            "roles": _words_by_label(self.lexicon.roles),
            "finalities": _words_by_label(self.lexicon.finalities),
            "weights": self.weights,
        }
        path.write_text(json.dumps(stored, indent=0, sort_keys=True) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> "Model":
        stored = json.loads(path.read_bytes())
        if stored.get("version") != VERSION:
            raise ValueError(f"{path} is not a segmenter model of version {VERSION}; train it again")
        return cls(Lexicon(_label_by_word(stored["roles"]), _label_by_word(stored["finalities"])), stored["weights"])


@cache
def bundled_model() -> Model:
    return Model.load(BUNDLED)


def _words_by_label(labels: dict[str, str]) -> dict[str, str]:
    return {label: " ".join(sorted(word for word in labels if labels[word] == label)) for label in set(labels.values())}


def _label_by_word(words: dict[str, str]) -> dict[str, str]:
    return {word: label for label, listed in words.items() for word in listed.split()}
