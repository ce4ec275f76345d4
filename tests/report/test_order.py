from grader.report.outline import sections
from grader.result import Failure, Kind, Outcome, PartResult, Result


def test_the_costliest_failure_comes_first_so_that_it_is_never_folded_away():
    costs = [0.17, 0.17, 0.17, 3.6, 1]
    tests = [Outcome(str(n), str(n), 0, cost, failure=Failure(Kind.WRONG)) for n, cost in enumerate(costs)]
    [section] = sections(Result("id", "hw", "Homework", parts=[PartResult("part", "Part", 0, sum(costs), tests)]))
    assert [problem.lost for problem in section.problems] == sorted(costs, reverse=True)
