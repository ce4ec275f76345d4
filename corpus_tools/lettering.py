"""Finding what is drawn as one sign although it has invisible code points, such as a red heart or a family."""

import regex

_GLUE = r"[\u200c\u200d\p{Variation_Selector}\U000e0020-\U000e007f]"
_GLUED = regex.compile(rf"(?=[\p{{L}}\p{{N}}\p{{P}}\p{{S}}][\p{{M}}\p{{Emoji_Modifier}}]*{_GLUE})(\X)")


def lettering(text: str) -> list[tuple[str, bool]]:
    """The text in pieces, each with whether it is such a sign."""
    return [(piece, index % 2 == 1) for index, piece in enumerate(_GLUED.split(text))]
