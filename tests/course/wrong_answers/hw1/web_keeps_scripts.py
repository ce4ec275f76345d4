import html as H
import re


def page_vocabulary(html):
    s = re.sub(r"<!--[\s\S]*?-->", " ", html)
    s = H.unescape(re.sub(r"<[^>]+>", " ", s))
    return sorted({w.lower() for w in re.findall(r"\w+", s)})
