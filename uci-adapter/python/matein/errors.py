"""Why a question gets no answer. A limit that is reached is no error."""


class Error(Exception):
    """The base of matein's errors. `line` is that of the record, if one was being read."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class InputError(Error, ValueError):
    """A position, a record or an argument cannot be read."""


class UnsupportedError(InputError):
    """The question is understood, but is not one that matein answers."""


class InvalidProofError(Error, ValueError):
    """A file is no proof of its claim."""
