"""The code questions that a note has in it. Nothing is run to find them."""

from collections.abc import Iterator

from recite.notes.note import Note
from recite.questions.code.challenges import challenges
from recite.questions.code.listings import Listing, listings_in
from recite.questions.code.outputs import outputs
from recite.storage.question import Draft
from recite.system.code_runner.inspection import reaches

# A paragraph or two may stand between a definition and its use.
_FURTHEST_APART = 3


def drafts_in(note: Note) -> Iterator[Draft]:
    listings = list(listings_in(note))
    for place, listing in enumerate(listings):
        above, below = (_beside(listing, listings, place + step) for step in (-1, 1))
        for draft in (*outputs(listing, above), *challenges(listing, below)):
            # The examples in a docstring were only text when their listing was looked over.
            if not any(map(reaches, (draft.solution, *draft.tests))):
                yield draft


def _beside(listing: Listing, listings: list[Listing], place: int) -> Listing | None:
    if not 0 <= place < len(listings):
        return None
    other = listings[place]
    is_near = abs(other.position - listing.position) <= _FURTHEST_APART
    return other if is_near and other.block.headings == listing.block.headings else None
