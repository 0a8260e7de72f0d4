"""The `predalign` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would wait for the command to end. A signal that the parent ignores stays ignored.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run(["predalign", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
