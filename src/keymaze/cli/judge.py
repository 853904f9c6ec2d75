"""`keymaze judge`"""

from argparse import ArgumentParser, Namespace

from ..batch.judging import check_problem, number, read_cases
from ..formats.judges import PROBLEMS
from ..model.budget import OutOfBudget
from .loading import read_input, warn
from .options import add_budgets
from .output import tell, write
from .progress import Meter
from .status import FINE, UNKNOWN


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help=", ".join(PROBLEMS))
    parser.add_argument(
        "file", metavar="FILE", nargs="?", default="-", help="by default standard input"
    )
    add_budgets(parser)


def run(args: Namespace) -> int:
    check_problem(args.problem)  # before waiting for input
    file, data = read_input(args.file)
    for level in read_cases(args.problem, data, file):
        warn(level.remarks, file)
        try:
            with Meter() as meter:
                answer = number(
                    args.problem, level, args.max_time, args.max_memory, meter.searching
                )
        except OutOfBudget as error:
            tell("error", f"the answer is unknown: out of {error.reason}", file)
            return UNKNOWN
        write(f"{answer}\n")
    return FINE
