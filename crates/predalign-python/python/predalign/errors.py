"""The exceptions that predalign raises."""


class PredalignError(Exception):
    """The base of all of predalign's exceptions."""


class InputError(PredalignError, ValueError):
    """A text, record, file or folder cannot be used. The message says which, and why."""


class OptionError(PredalignError, ValueError):
    """An option is unknown, or has a value that it cannot take."""


class ModelError(PredalignError):
    """A model file is missing, damaged, or of a later format."""
