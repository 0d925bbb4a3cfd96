"""Runs the command line in this process, which is far quicker than starting another."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from umpire.cli import main


class Result(NamedTuple):
    code: int
    out: str
    err: str


def umpire(*arguments, stdin=b""):
    out, err, code = io.StringIO(), io.StringIO(), 0
    with (
        mock.patch.object(sys, "argv", ["umpire", *map(str, arguments)]),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin))),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as leaving:
            code = leaving.code or 0
    if isinstance(code, str):  # Python prints such a code, and exits with 1
        return Result(1, out.getvalue(), f"{err.getvalue()}{code}\n")
    return Result(code, out.getvalue(), err.getvalue())
