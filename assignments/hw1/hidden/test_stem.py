"""Examples that the seed disguises, weighted by how common they are in real text, and the cases of stem.yaml."""

import pytest
from gradescope_utils.autograder_utils.decorators import weight

from assignments.hw1.keys.disguises import onset
from assignments.hw1.keys.stem import KEY, LAST_STEP, is_decided
from grader.suite import disguised, topics

SHOWN = {probe["word"] for probe in KEY.probes}


def made_up(ending, rng):
    """Which consonants a word starts with changes nothing in Porter's rules."""
    for _ in range(100):
        word = onset(rng) + ending
        if is_decided(word) and word not in SHOWN:
            return {"word": word}
    raise ValueError(f"The handout decides no word that ends in {ending}.")


def words(topic, endings):
    return disguised(topic, endings.split(), made_up)


COMMON = [
    words("plurals", "ooks irds ables"),
    words("ed and ing", "ooked eaning ailed ouring"),
    words("ed and ing after two consonants", "alked anding elping arked"),
    words("a final y", "ody appy arty"),
    words("words that keep their ending", "ouse ittle ater ote omen ot un essons"),
]
FREQUENT = [
    words("plurals with an s inside", "isters easons oses"),
    words("repair: short words", "iled aping oted aking"),
    words("repair: long words", "isited imiting appened ondering"),
    words("repair only after a removal", "ud an oat inn iz ops aff"),
    words("nothing after the last step", "ustment oodness ectrical obate optional ollers opeful"),
    words("one step after another", "aintings arrying udies eelings"),
]
OCCASIONAL = [
    words("step 1a: sses, ies and ss", "esses itnesses erries ess ass ees"),
    words("repair: double consonants", "anned irring obbed itted ogging"),
    words("repair: doubles that stay", "elling ossing izzed eeing attooed"),
    words("repair: at, bl and iz", "ebated oating oubled abling apsized"),
    words("ed and ing need a vowel", "ing ed ings oing ued"),
    words("step 2: adverbs", "adically ifferently ately amously ortably"),
]
RARE = [
    words("step 1b: eed", "anteed ecreed eed eeds"),
    words("repair: w, x and y", "owing oxed ewed ayed"),
    words("y as vowel and consonant", "yled yncing yped yclically oyalism oyally ayful"),
    words("step 2: ational to ator", "ensational itional equency itancy itizer ilization ication erator"),
    words("step 2: alism to biliti", "eudalism isiveness opefulness allousness ormality itivity ensibility endencies"),
    words("step 2: the measure", "ation ancy eally eely ently ealism ational eation atalism"),
]
if LAST_STEP >= 3:
    OCCASIONAL.append(words("step 3", "iplicate ormative ormalize icity ectricity opical ayful indness ative ical"))
if LAST_STEP >= 4:
    FREQUENT.append(words("step 4", "evival owance erence iner inerer opic oscopic ustable ensible itant acement"))
    OCCASIONAL.append(words("step 4: more suffixes", "eplacement endent eroption inion ivism ivate ivity agous ective"))
    RARE.append(words("step 4: ion and the measure", "ecision eception ecaution eligion ominion eement ement"))
    RARE.append(words("step 4 after the earlier steps", "otivated ologized ologizer ensitivity"))
if LAST_STEP >= 5:
    FREQUENT.append(words("step 5", "obate ate ease ee ontroll oll ewe"))


@weight(8)
@pytest.mark.parametrize("topic", COMMON)
def test_common(student, topic):
    topic.check(student)


@weight(4)
@pytest.mark.parametrize("topic", FREQUENT)
def test_frequent(student, topic):
    topic.check(student)


@weight(2)
@pytest.mark.parametrize("topic", OCCASIONAL)
def test_occasional(student, topic):
    topic.check(student)


@pytest.mark.parametrize("topic", [*RARE, *topics()])
def test_topic(student, topic):
    topic.check(student)
