"""`grader init`, `grader new` and `grader add-case`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.options import CourseFolder, Homework

if TYPE_CHECKING:
    from grader.authoring.new_case import Proposal

app = typer.Typer()

PUBLIC_NOTICE = """\
The bundled answers and gold are public: anyone can read them in tokengrade's repository. Your seed decides most hidden
cases, but not the texts in fixtures/*/hidden/. Replace those before you grade for credit (grader corpus import).
A copy of a public answer passes any fair test, so `grader grade` lists near copies for you to look at."""


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    course: Annotated[
        Path | None, typer.Option("--course", metavar="DIR", help="Copy this course, and not the bundled one.")
    ] = None,
) -> None:
    """Make a private copy of the bundled course, with a fresh seed."""
    from grader.authoring.new_course import bundled_course, copy_course
    from grader.cli.console import say
    from grader.course import Course

    copy_course(Course.find(course).root if course else bundled_course(), folder)
    say(f"Made a course in {folder}, with a secret seed. Keep it in a private repository.", "bold")
    say(f"\n{PUBLIC_NOTICE}\n", "yellow")
    say("Next, in that folder: run `git init`, put your dates in course.yaml, and try `grader validate hw1`.")


@app.command()
def new(
    homework: Annotated[str, typer.Argument(metavar="HW", help="Its folder in assignments/, such as hw4.")],
    source: Annotated[
        Path | None,
        typer.Option("--from", metavar="DIR", help="Adopt this pytest, unittest or gradescope-utils suite, unchanged."),
    ] = None,
    hand_in: Annotated[
        list[str] | None,
        typer.Option("--hand-in", metavar="FILE", help="With --from: a file's path in a hand-in. Once for each."),
    ] = None,
    solution: Annotated[
        Path | None, typer.Option(metavar="PATH", help="With --from: a right answer's file or folder, for the proof.")
    ] = None,
    tests: Annotated[
        Path | None, typer.Option(metavar="DIR", help="With --from: the folder, or the one file, of the tests.")
    ] = None,
    leave_out_steps: Annotated[
        bool, typer.Option("--leave-out-steps", help="With --from: do without the steps that `new` has named.")
    ] = False,
    course: CourseFolder = None,
) -> None:
    """Start a homework from a small working one, or from a test suite that you have."""
    from grader.authoring.new_assignment import free_folder, write_assignment
    from grader.cli.console import say
    from grader.course import Course

    target = free_folder(Course.find(course), homework)
    if source:
        from grader.authoring.adoption.adopt import adopt
        from grader.authoring.adoption.layout import AdoptionOptions

        for remark in adopt(source, target, AdoptionOptions(hand_in or (), solution, tests, leave_out_steps)):
            say(remark)
    elif hand_in or solution or tests or leave_out_steps:
        raise typer.BadParameter("--hand-in, --solution, --tests and --leave-out-steps need --from DIR.")
    else:
        write_assignment(target)
    say(f"Made {target}. Edit it, and check it with: grader validate {homework}", "bold")


@app.command("add-case")
def add_case(
    homework: Homework,
    part: Annotated[str, typer.Argument(help="A part in assignment.yaml.")],
    given: Annotated[
        str | None, typer.Argument(metavar="[INPUT]", help="The text, if the function takes one. Otherwise YAML.")
    ] = None,
    source: Annotated[
        Path | None,
        typer.Option(
            "--from",
            "--file",
            metavar="FILE",
            help="Many cases: a sheet (.csv, .tsv, .xlsx), or an input on each line.",
        ),
    ] = None,
    public: Annotated[bool, typer.Option("--public/--hidden", help="Whether students get the cases.")] = False,
    function: Annotated[str | None, typer.Option(help="Needed if the part has several.")] = None,
    topic: Annotated[str, typer.Option(help="The test's name. Students see it, even of a hidden case.")] = "",
    expected: Annotated[str | None, typer.Option(help="Your own answer, in place of the key's.")] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="FILE's code page, if it is not Unicode.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Accept the proposed answers without asking.")] = False,
    course: CourseFolder = None,
) -> None:
    """Add a test case, or a file of them. The key proposes the answers, and you confirm them."""
    from grader.authoring.answers import open_bench
    from grader.authoring.case_sources import Typed, read_file
    from grader.authoring.new_case import parameter_names, propose
    from grader.cli.console import say
    from grader.course import Course
    from grader.errors import UserError
    from grader.report.wording import counted

    if (given is None) == (source is None):
        raise UserError("Give one INPUT, or else --from FILE.")
    if source and expected is not None:
        raise UserError("--expected is for one INPUT. In a sheet, head a column “expected”.")
    typed = Typed(given or "", function, topic, expected)
    with open_bench(Course.find(course).assignment(homework), parts=[part]) as bench:
        parameters = parameter_names(bench, part)
        cases = read_file(source, typed, parameters, encoding) if source else [typed]
        proposal = propose(bench, part, "public" if public else "hidden", cases)
    _say_proposal(proposal)
    settled = all(new.is_decided and not new.is_proposed for new in proposal.cases)
    if not (yes or settled or _confirmed()):
        say("Not added. Give your own answers, or accept these with --yes.")
        raise typer.Exit(1)
    proposal.add()
    say(f"Added {counted(len(proposal.cases), 'case')} to {proposal.path}.", "bold")


def _confirmed() -> bool:
    try:
        return typer.confirm("Is that right?")
    except typer.Abort:
        return False


def _say_proposal(proposal: "Proposal") -> None:
    from grader.cli.console import say
    from grader.suite.values import python_text

    for new in proposal.cases:
        case = new.case
        say(str(case.call), "bold")
        if case.verify:
            say(f"  Answers to this are verified, not compared. One right answer: {python_text(case.accepted[0])}")
        else:
            others = f" (or {len(case.accepted) - 1} more that the key accepts)" if case.accepted[1:] else ""
            say(f"  Expected: {python_text(case.accepted[0])}{others}")
        if not new.is_decided:
            say("  The key's `allows` refuses this input. Add it only if your handout decides the answer.", "yellow")
    for repeat in proposal.repeats:
        say(f"Left out: {repeat}")
    say(f"Known mistakes that nothing caught before: {', '.join(proposal.first_to_catch) or 'none'}.")
    if proposal.first_in_public:
        say(f"Only hidden tests caught before: {', '.join(proposal.first_in_public)}.")
