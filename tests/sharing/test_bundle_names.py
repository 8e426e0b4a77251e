import pytest
from hypothesis import given
from hypothesis import strategies as st

from recite.core.errors import RequestError
from recite.sharing.courses.names import (
    PortablePaths,
    chosen_name,
    course_name,
    first_clash,
    is_portable,
)

awkward = st.text(st.sampled_from("aA. :\\conCON1é\u0301\n漢"), max_size=6)


@given(st.lists(st.lists(awkward, min_size=1, max_size=3).map("/".join), unique=True))
def test_whatever_is_exported_can_be_imported(paths):
    given_out = list(map(PortablePaths().of, paths))
    assert all(map(is_portable, given_out))
    assert first_clash(given_out) is None


def test_a_name_is_changed_only_where_it_must_be():
    paths = ["Año 1/ü.md", "a/Why?.md", "a/why?.md", "a/aux.md"]
    assert list(map(PortablePaths().of, paths)) == [
        "Año 1/ü.md",
        "a/Why_.md",
        "a/why_ (2).md",
        "a/aux_.md",
    ]


@given(awkward | st.text())
def test_any_subject_gives_a_name_that_could_be_chosen(subject):
    name = course_name(subject)
    assert chosen_name(name) == name
    assert is_portable(name)


@pytest.mark.parametrize(
    "name", ["", "..", "../x", "a/b", "C:", "NUL", ".hidden", "x" * 61, "a\x1b"]
)
def test_a_name_that_no_folder_can_have_is_refused(name):
    with pytest.raises(RequestError, match="would do"):
        chosen_name(name)
