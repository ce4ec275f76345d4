"""Self-contained pages for a lecture, in the reports' style."""

from collections.abc import Sequence

from corpus_tools.choices import parse_choices
from corpus_tools.merges import Trace
from grader.report.templating import environment
from grader.result import Plot, Table
from reference.tokenizer import tokenize_with_offsets


def stats_page(corpus: str, method: str, tables: Sequence[Table], plots: Sequence[Plot]) -> str:
    return _render("stats.html", corpus=corpus, method=method, tables=tables, plots=plots)


def tokens_page(text: str, choices: Sequence[str]) -> str:
    tokenized = {typed: tokenize_with_offsets(text, parse_choices(typed)) for typed in choices}
    return _render(
        "tokens.html", text=text, tokenized=tokenized, shared=set.intersection(*map(set, tokenized.values()))
    )


def bpe_page(text: str, corpus: str, trace: Trace) -> str:
    return _render("bpe.html", text=text, corpus=corpus, trace=trace)


def _render(template: str, **values: object) -> str:
    return environment(__package__).get_template(template).render(values)
