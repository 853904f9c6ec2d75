"""The `keymaze` program."""

import gc
import sys


def main() -> int:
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
