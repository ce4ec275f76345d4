"""The `grader corpus` commands. Each imports what it needs when it runs, so that --help is instant."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from grader.suite import UserError, printable, write_page

app = typer.Typer(
    add_completion=False, no_args_is_help=True, help="Import gold corpora, describe them, and make pages for lectures."
)

LONGEST_TOKENS_TEXT = 20_000  # characters
LONGEST_BPE_TEXT = 500  # the page shows the whole text again after each merge

Paths = Annotated[
    list[Path] | None, Argument(metavar="[PATH]...", help="CoNLL-U or text files, gzipped or not, or folders of them.")
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The files' encoding, if it is not UTF-8.")]
Nltk = Annotated[str | None, Option(metavar="NAME", help="A corpus of NLTK's, such as brown, in place of files.")]
Categories = Annotated[list[str] | None, Option("--category", metavar="NAME", help="With --nltk; may be repeated.")]
FileIds = Annotated[list[str] | None, Option("--file-id", metavar="ID", help="With --nltk; may be repeated.")]
Text = Annotated[str | None, Argument(help="The text to show.")]
TextFile = Annotated[Path | None, Option("--file", metavar="FILE", help="Take the text to show from a file.")]
Page = Annotated[Path, Option("--out", "-o", metavar="FILE.html", help="The page to write.")]
CHOICES_HELP = "A preset and changes to it, such as treebank,lowercase,no-split-hyphens."


@app.command("import")
def import_corpus(
    ctx: typer.Context,
    name: Annotated[str, Argument(help="The new folder of fixtures/.")],
    paths: Paths = None,
    hidden: Annotated[int, Option(min=0, max=100, metavar="PERCENT", help="The share of documents to hide.")] = 70,
    encoding: Encoding = None,
    nltk: Nltk = None,
    categories: Categories = None,
    file_ids: FileIds = None,
    trust_lines: Annotated[bool, Option("--trust-lines", help="Each line is a sentence, however it looks.")] = False,
) -> None:
    """Make a gold fixture from CoNLL-U, text with a sentence a line, or a corpus of NLTK's."""
    from corpus_tools import fixture
    from corpus_tools.source import read_source
    from corpus_tools.split import split_corpus

    folder = fixture.new_fixture_folder(ctx.obj.root, name)
    source = read_source(paths or [], encoding, nltk, categories or [], file_ids or [])
    fixture.require_gold(source, trust_lines)
    split = split_corpus(source.documents, hidden / 100, ctx.obj.seed)
    notes = split.notes + [fixture.LOST_SPACING] * source.spacing_lost
    fixture.write_fixture(folder, source, split, notes)

    _say(f"Public: {fixture.describe(split.public)}\nHidden: {fixture.describe(split.hidden)}")
    for note in notes:
        _say(note, "yellow")
    _say(f"Fill in {folder / 'DATASHEET.md'}")
    _say(
        f"To grade on it, set gold in assignment.yaml, keeping any other fixtures there:\n  fixtures: {{gold: {name}}}"
    )


@app.command()
def stats(
    ctx: typer.Context,
    paths: Paths = None,
    choices: Annotated[str | None, Option(help=f"{CHOICES_HELP} Default: lower-case words.")] = None,
    encoding: Encoding = None,
    nltk: Nltk = None,
    categories: Categories = None,
    file_ids: FileIds = None,
    dictionary: Annotated[
        Path | None, Option(metavar="FILE", help="For unspaced Chinese: a word and its count on each line.")
    ] = None,
    output: Page = Path("corpus-stats.html"),
) -> None:
    """Count a corpus's types and tokens, and plot the laws of Zipf and Heaps. PATH may also be a fixture's name."""
    from corpus_tools.laws import corpus_exhibits, corpus_tokens
    from corpus_tools.source import read_source

    _require_html(output)
    source = read_source(_or_fixtures(paths, ctx.obj.root), encoding, nltk, categories or [], file_ids or [])
    tokens, method = corpus_tokens(source, choices, dictionary, ctx.obj.root / "fixtures")
    tables, plots = corpus_exhibits(source.text, tokens)
    for measure, value in tables[0].rows:
        _say(f"{measure:<22}{value:>12}")
    _say(method)
    _write_page(output, "stats.html", corpus=source.description, method=method, tables=tables, plots=plots)


@app.command()
def tokens(
    text: Text = None,
    file: TextFile = None,
    choices: Annotated[list[str] | None, Option(help=f"{CHOICES_HELP} Repeat it to compare several.")] = None,
    encoding: Encoding = None,
    output: Page = Path("corpus-tokens.html"),
) -> None:
    """Write a page that shows a text under different tokenizer choices: by default, textbook and treebank."""
    from corpus_tools.choices import PRESETS, parse_choices
    from reference.tokenizer import tokenize_with_offsets

    _require_html(output)
    shown = _text_to_show(text, file, encoding, LONGEST_TOKENS_TEXT)
    tokenized = {typed: tokenize_with_offsets(shown, parse_choices(typed)) for typed in choices or PRESETS}
    shared = set.intersection(*map(set, tokenized.values()))
    _write_page(output, "tokens.html", text=shown, tokenized=tokenized, shared=shared)


@app.command()
def bpe(
    ctx: typer.Context,
    text: Text = None,
    file: TextFile = None,
    learn_from: Annotated[
        list[Path] | None, Option(metavar="PATH", help="A corpus or a fixture's name. Default: the text itself.")
    ] = None,
    merges: Annotated[int, Option("--merges", "-k", min=0, metavar="K", help="How many merges to learn.")] = 20,
    end_marker: Annotated[str, Option(help="What ends each word; '' for nothing.")] = "_",
    over_bytes: Annotated[bool, Option("--bytes", help="Merge UTF-8 bytes, with no end marker.")] = False,
    encoding: Encoding = None,
    nltk: Nltk = None,
    categories: Categories = None,
    file_ids: FileIds = None,
    output: Page = Path("corpus-bpe.html"),
) -> None:
    """Learn a BPE, and write a page that shows a text merge by merge."""
    from corpus_tools.merges import trace_bytes, trace_characters
    from corpus_tools.source import read_source

    _require_html(output)
    shown = _text_to_show(text, file, encoding, LONGEST_BPE_TEXT)
    training, origin = shown, "the text itself"
    if learn_from or nltk or categories or file_ids:
        source = read_source(_or_fixtures(learn_from, ctx.obj.root), encoding, nltk, categories or [], file_ids or [])
        training, origin = source.text, source.description
    trace = (
        trace_bytes(shown, training, merges) if over_bytes else trace_characters(shown, training, merges, end_marker)
    )
    _write_page(output, "bpe.html", text=shown, corpus=origin, trace=trace)


def _or_fixtures(paths: list[Path] | None, course_root: Path) -> list[Path]:
    fixtures = course_root / "fixtures"
    return [fixtures / path if not path.exists() and (fixtures / path).is_dir() else path for path in paths or []]


def _text_to_show(text: str | None, file: Path | None, encoding: str | None, limit: int) -> str:
    from corpus_tools.source import read_source

    if (text is None) == (file is None):
        raise UserError("Give the text to show, in quotes, or else --file FILE.")
    text = read_source([file], encoding).text if file else (text or "").encode(errors="replace").decode()
    if not text.strip():
        raise UserError("The text to show is empty.")
    if len(text) > limit:
        raise UserError(f"The text has {len(text):,} characters, and this page can show {limit:,}.")
    return text


def _require_html(output: Path) -> None:
    """So that a slip in the arguments cannot overwrite a corpus."""
    if output.suffix.lower() not in (".html", ".htm") or output.is_dir():
        raise UserError(f"The page must be a file whose name ends in .html, and {output} is not.")


def _write_page(output: Path, template: str, **values: object) -> None:
    from corpus_tools.lettering import lettering

    write_page(output, __package__, template, lettering=lettering, **values)
    _say(f"Wrote {output}")


def _say(text: str, colour: str | None = None) -> None:
    typer.secho(printable(text), fg=colour)
