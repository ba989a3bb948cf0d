import pytest
from initials import initials


@pytest.mark.parametrize(("name", "expected"), [("ana lima", "AL"), ("Rui da Costa", "RC")])
def test_initials(name, expected):
    assert initials(name) == expected


def test_an_empty_name_is_refused():
    with pytest.raises(ValueError):
        initials("")
