"""What the tools' inputs share, and how an agent is shown the daemon's replies."""

from dataclasses import is_dataclass
from functools import cache, reduce
from inspect import get_annotations
from operator import or_
from types import GenericAlias, UnionType
from typing import Annotated, Any, get_args, get_origin
from urllib.parse import quote, urlencode

from mcp.shared.uri_template import UriTemplate
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    create_model,
    model_validator,
)

from recite.core import citation
from recite.core.schemas.agents import Stretch
from recite.core.schemas.answers import AnswerOutcome
from recite.core.schemas.jobs import WritingJob
from recite.core.schemas.quiz import Prompt
from recite.core.schemas.recall import Marking
from recite.core.schemas.search import AskReply

NOTE_URI = UriTemplate.parse("recite://notes/{folder}/{+path}{?lines,page,quote,part}")

# Models often fill an optional field with "".
_UNLESS_BLANK = BeforeValidator(lambda name: None if name == "" else name)

SubjectName = Annotated[
    str | None, _UNLESS_BLANK, Field(description="Only this subject, as `mastery` names it.")
]
TopicName = Annotated[
    str | None, _UNLESS_BLANK, Field(description="Only this topic, as `mastery` names it.")
]

_DOCUMENTED = ConfigDict(use_attribute_docstrings=True)
# These would help to give a key away, or are of use only to the window and the terminal.
_WITHHELD: dict[object, set[str]] = {
    AnswerOutcome: {"hint", "second_try", "reread"},
    AskReply: {"sides"},
    Marking: {"notes"},
    Prompt: {"hint", "instruction"},
    Stretch: {"part", "parts"},
    WritingJob: {"id"},
}


def for_agent(reply: Any) -> Any:
    return TypeAdapter(view_of(reply.__class__)).validate_python(reply, from_attributes=True)


@cache
def view_of(kind: Any) -> Any:
    """A type as an agent sees it: with nothing that is withheld, and a URI on each citation."""
    if kind is citation.Citation:
        return AgentCitation
    if get_origin(kind) is list:
        return GenericAlias(list, view_of(get_args(kind)[0]))
    if isinstance(kind, UnionType):
        return reduce(or_, map(view_of, get_args(kind)))
    return _model_of(kind) if isinstance(kind, type) and is_dataclass(kind) else kind


def _model_of(kind: Any) -> type[BaseModel]:
    shown: dict[str, Any] = {}
    for base in reversed(kind.__mro__[:-1]):
        about = _properties_of(base)
        for name, each in get_annotations(base).items():
            if name not in _WITHHELD.get(base, ()):
                shown[name] = view_of(each), Field(description=about[name].get("description"))
    return create_model(kind.__name__, __doc__=kind.__doc__, **shown)


def _properties_of(kind: Any) -> Any:
    """Pydantic reads the docstrings of a dataclass's fields only as part of another type."""
    schema = TypeAdapter(list[kind], config=_DOCUMENTED).json_schema()
    return schema["$defs"][kind.__name__]["properties"]


class AgentCitation(BaseModel):
    """Text cut from a note as it stands now. What its format does not have is null."""

    model_config = _DOCUMENTED

    folder: str
    path: str
    heading: str | None
    line_start: int | None
    line_end: int | None
    page: int | None
    quote: str
    uri: str
    """The cited text as a resource. The `read` tool takes it too."""

    @model_validator(mode="before")
    @classmethod
    def _with_uri(cls, cited: object) -> object:
        if not isinstance(cited, citation.Citation):
            return cited
        where: dict[str, object] = {"page": cited.page} if cited.page else {"quote": cited.quote}
        if cited.line_start:
            where = {"lines": f"{cited.line_start}-{cited.line_end}"}
        return vars(cited) | {"uri": uri_of(cited.folder, cited.path, **where)}


def uri_of(folder: str, path: str, **where: object) -> str:
    """Not `NOTE_URI.expand`, which would leave the ?, # and % of a file's name as they are."""
    note = f"recite://notes/{quote(folder, safe='')}/{quote(path)}"
    return f"{note}?{urlencode(where, quote_via=quote)}" if where else note
