"""The `keymaze` program."""

import gc
import os
import sys


def main() -> int:
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:  # closed by a caller who wants only the exit status
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    # Importing makes many objects and no garbage, so collecting would only delay the answer.
    gc.disable()
    try:
        from . import cli

        gc.freeze()
        gc.enable()
        return cli.main()
    except KeyboardInterrupt:  # while importing
        return 3
    finally:
        gc.freeze()  # spares the collection at exit


if __name__ == "__main__":
    sys.exit(main())
