import re
from html import unescape

from bs4 import BeautifulSoup


def page_vocabulary(html):
    soup = BeautifulSoup(unescape(html), "html.parser")
    for x in soup(["script", "style"]):
        x.decompose()
    v = list(set(re.findall(r"[^\W_]+", soup.get_text(" ").lower())))
    v.sort()
    return v
