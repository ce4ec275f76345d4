"""What the classifier is told about a gap."""

from reference.segmenter.gaps import SHORT, Gap


def features(gap: Gap) -> list[str]:
    """Each feature is a name and its values. A linear model cannot combine clues, so most of these do it for it."""
    first, before, left, right, after, later = gap.first, gap.before, gap.left, gap.right, gap.after, gap.later
    mark = left.ending
    ends = f"{left.shape}{mark}"
    starts = f"{right.opening}{right.shape}{'' if right.core else right.ending}"
    behind, ahead = _behind(gap), _ahead(gap)
    return [
        "bias",
        # The words at the gap.
        f"mark {mark}",
        f"left {left.key}{mark}",
        f"left-kind {left.kind}{mark}",
        f"right {right.shape} {right.key}{right.ending}",
        f"shapes {ends} {starts}",
        f"ends-right {ends} {right.key}",
        f"finality {mark} {left.finality} {starts} {right.role}",
        # The words beyond them.
        f"before {before.key} {ends}",
        f"before-kind {before.kind}{before.ending} {left.kind}",
        f"after-kind {right.kind}{right.ending} {after.kind}{after.ending}",
        f"later {starts} {after.shape}{after.ending} {later.shape}{later.ending}",
        f"echo {first.key == right.key} {left.key in (right.key, after.key, later.key)} {right.shape}",
        # The sentences that a break would make, and the paragraph.
        f"first {min(gap.length, SHORT)} {first.kind} {mark}",
        f"parallel {first.opening}{first.shape}{first.ending} {starts}{right.ending}",
        f"behind {behind} {mark}",
        f"behind-right {behind} {bool(mark)} {right.kind}",
        f"ahead {ahead}",
        f"left-ahead {left.kind} {ahead}",
        f"style {gap.style} {ends} {starts} {right.role}",
    ]


def _behind(gap: Gap) -> str:
    """The kinds of word in the sentence so far, if it is short: "Dear Mr. Li" is "hello name"."""
    if gap.length > SHORT:
        return "long"
    return " ".join({word.kind: None for word in gap.words[gap.start : gap.index]})


def _ahead(gap: Gap) -> str:
    """The kinds of word up to the next mark or lower-case word: "Kay Mann 03/15/2001" is "name date"."""
    kinds: dict[str, None] = {}
    for word in gap.words[gap.index : gap.index + SHORT]:
        kinds[word.kind + word.ending] = None
        if word.ending or word.shape == "lower":
            break
    return " ".join(kinds)
