"""What the classifier is told about a gap."""

from reference.segmenter.rules import GREETINGS, Gap


def features(gap: Gap) -> list[str]:
    first, before, left, right, after, later, length, remaining, _, style = gap
    mark = left.ending
    ends = f"{left.shape}{mark}"
    starts = f"{right.opening}{right.shape}{right.ending if right.shape == 'symbol' else ''}"
    opens = f"{starts} {right.role}"
    so_far = min(length, 4) if length < 9 else 9
    to_go = min(remaining, 4) if remaining < 9 else 9
    return [
        "bias",
        f"mark {mark}",
        f"ends {ends}",
        f"starts {starts}",
        f"opens {opens}",
        f"left {left.key}{mark}",
        f"right {right.shape} {right.key}{right.ending}",
        f"shapes {ends} {starts}",
        f"mark-opens {mark} {opens}",
        f"finality {mark} {left.finality} {opens}",
        f"roles {ends} {left.role} {opens}",
        f"before {before.shape}{before.ending} {ends}",
        f"before-key {before.key} {ends}",
        f"after {opens}{right.ending} {after.shape}",
        f"after-key {starts} {after.key}",
        f"later {starts} {after.shape}{after.ending} {later.shape}{later.ending}",
        f"length-ends {so_far} {ends} {left.role}",
        f"length-opens {so_far} {opens}",
        f"first {so_far} {first.shape} {first.role} {mark}",
        f"greeting {so_far} {first.key in GREETINGS} {mark}",
        f"remaining {to_go} {mark} {style}",
        f"style {style} {mark} {starts}",
    ]
