"""What came of extracting a file, in the form that crosses the pipe and lies in the cache."""

from pydantic import BaseModel

from recite.core.document import Document
from recite.core.errors import NoteError, UnreachableNoteError


class ReadFailure(BaseModel, frozen=True):
    """Why a file could not be read, and the remedy."""

    cause: str
    remedy: str
    is_lasting: bool = True
    """Whether it is due to the file's content, so that trying again would be in vain."""


class ReadResult(BaseModel, frozen=True):
    """What came of reading a file: its document, or why there is none."""

    result: Document | ReadFailure

    @classmethod
    def refused(cls, cause: str, remedy: str, *, is_lasting: bool = True) -> "ReadResult":
        return cls(result=ReadFailure(cause=cause, remedy=remedy, is_lasting=is_lasting))

    @property
    def is_lasting(self) -> bool:
        return isinstance(self.result, Document) or self.result.is_lasting

    def unwrap(self) -> Document:
        if isinstance(self.result, ReadFailure):
            error = NoteError if self.result.is_lasting else UnreachableNoteError
            raise error(self.result.cause, self.result.remedy)
        return self.result
