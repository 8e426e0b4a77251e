"""What the tools' inputs and outputs share."""

from typing import Annotated, Self
from urllib.parse import quote, urlencode

from mcp.shared.uri_template import UriTemplate
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from recite.core import citation

NOTE_URI = UriTemplate.parse("recite://notes/{folder}/{+path}{?lines,page,quote,part}")

# Models often fill an optional field with "".
_UNLESS_BLANK = BeforeValidator(lambda name: None if name == "" else name)

SubjectName = Annotated[
    str | None, _UNLESS_BLANK, Field(description="Only this subject, as `mastery` names it.")
]
TopicName = Annotated[
    str | None, _UNLESS_BLANK, Field(description="Only this topic, as `mastery` names it.")
]


class AgentView(BaseModel):
    """What an agent is shown of a reply: only the fields that are named here."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True, from_attributes=True)

    @classmethod
    def of(cls, reply: object, **added: object) -> Self:
        return cls.model_validate(vars(reply) | added)


class AgentCitation(AgentView):
    """Text cut from a note as it stands now. What its format does not have is null."""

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
