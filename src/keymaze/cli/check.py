"""`keymaze check`"""

from argparse import ArgumentParser, Namespace
from functools import partial

from ..analysis.check import METHODS, check
from . import questions
from .options import seconds
from .telling import Ask


def add_arguments(parser: ArgumentParser) -> None:
    questions.add_arguments(
        parser, github="print annotations for GitHub Actions", sarif="print one SARIF 2.1.0 log"
    )
    add = parser.add_argument_group("checking").add_argument
    add("--strict", action="store_true", help="fail on warnings too")
    add(
        "--repairs",
        action="store_const",
        const=True,
        help="look for changes that mend a level; the default for a single level",
    )
    add("--no-repairs", dest="repairs", action="store_const", const=False, help="do not")
    add("--repair-time", metavar="SECONDS", type=seconds, help="for that search; by default 1")
    add("--method", choices=METHODS, metavar="METHOD", help="force one of: %(choices)s")


def run(args: Namespace) -> int:
    def ask(single: bool) -> Ask:
        repairs = args.repairs
        if repairs is not False and args.repair_time is not None:
            repairs = args.repair_time
        return partial(check, repairs=single if repairs is None else repairs, method=args.method)

    return questions.run(args, ask, strict=args.strict, in_bulk="full")
