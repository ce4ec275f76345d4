"""A vocabulary from the standard library's HTML parser, with no tokenizer to speak of."""

import re
from html.parser import HTMLParser


class Words(HTMLParser):
    def __init__(self):
        super().__init__()
        self.words = set()

    def handle_data(self, data):
        if self.cdata_elem not in ("script", "style"):
            self.words.update(re.findall("[a-z0-9]+", data.lower()))


def page_vocabulary(html):
    parser = Words()
    parser.feed(html)
    parser.close()
    return tuple(sorted(parser.words))
