import pytest

from recite.core.errors import NoteError
from recite.core.note import Folder
from recite.notes.loader import NoteLoader
from tests.support import write

FACT = "Osmosis is the movement of water."


@pytest.fixture
def read(tmp_path):
    def note(name, text):
        write(tmp_path / name, text)
        return NoteLoader(tmp_path / "cache").read(Folder(tmp_path, "Notes"), name)

    return note


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("- **Bank password**: made-up-one-42", "made-up-one-42"),
        ("Wifi password: sunshine", "sunshine"),
        ("Password for the library portal - Xk3!pq9z", "Xk3!pq9z"),
        ("My email password is tulips.", "tulips"),
        ("The portal password is hunter22, so do not lose it.", "hunter22"),
        ("Username: ann\nPassword: daffodil", "daffodil"),
        ("Laptop password:\n  - Tr0ub4dor", "Tr0ub4dor"),
        ("Q: What is my bank password?\nA: marigold7", "marigold7"),
        ("bank password :: marigold", "marigold"),
        ("Seed phrase: apple river stone candle horse", "river stone"),
        ("Passwort: Sonne2030", "Sonne2030"),
        ("Mot de passe : soleil", "soleil"),
        ("Card PIN: 4821", "4821"),
        ("The door code is 90 21 77.", "90 21 77"),
        ("| Site | Password |\n|---|---|\n| bank | daffodil |", "daffodil"),
        ("## Logins\n\n- Netflix: popcorn99\n- Portal: ann / Wint3r", "Wint3r"),
        ("Mail: ann@example.com / Wint3rtime", "Wint3rtime"),
        ('```python\nAPI_KEY = "a1b2c3d4e5f6"\n```', "a1b2c3d4e5f6"),
        ("```\nexport DB_PASSWORD=s3cr3tvalue\n```", "s3cr3tvalue"),
        ("<!-- wifi password: sunshine -->", "sunshine"),
        ("## Router password: Xk3!pq9z\n\nRestart it monthly.", "Xk3!pq9z"),
        ("Use ghp_" + "a1B2" * 9 + " to push.", "a1B2a1B2"),
        ("Connect to postgres://ann:wintertime@localhost/db today.", "wintertime"),
        ("Visa 4111 1111 1111 1111", "4111"),
        ("-----BEGIN RSA PRIVATE KEY-----\nMIIEow\n-----END RSA PRIVATE KEY-----", "MIIEow"),
    ],
)
def test_a_secret_is_in_no_part_of_the_note_and_the_rest_is_read(read, text, secret):
    whole = f"{FACT}\n\n{text}\n\n# More\n\nIce floats.\n"
    note = read("week 1.md", whole)
    assert secret not in note.text + "".join(each.text for each in note.passages)
    assert note.document.omission
    first, *_, last = note.facts()
    assert (first.text, last.citation.quote) == (FACT, "Ice floats.")
    assert last.citation.line_start == whole.count("\n")


@pytest.mark.parametrize(
    "text",
    [
        "**Password hashing** is the storing of a one-way digest in place of the password.",
        "- **Password**: a secret string that proves who a user is",
        "- Strong password: at least 12 characters",
        "- One-time password: valid for a single login",
        "- Password hashing: bcrypt",
        "The password is hashed with SHA-256 and a salt.",
        "A password is salted.",
        "Passwords: hashed",
        "# Passwords\n\n- Salt: random bytes that are added first\n- Digest: SHA-256",
        "PIN: personal identification number",
        "Pin 13 drives the LED.\n\nGround pin: 7",
        "das Passwort :: password",
        "Private key: (n, d)",
        "Token: lexeme",
        "First pass: tokenising",
        "```python\npassword = input('Password: ')\ndef check(password: str): ...\n```",
        "A URL may have the form https://user:password@host/path.",
        "The digits are 3141 5926 5358 9793 2384.",
    ],
)
def test_talk_of_secrets_is_read(read, text):
    note = read("security.md", text)
    assert (note.text, note.document.omission) == (text, None)


@pytest.mark.parametrize(
    "text",
    [
        "name,password\nbank,made-up-43\nmail,made-up-44\n",
        "name,url,username,password,note\nbank,https://example.com,ann,daffodil,\n",
        "Site;Passwort\nBank;Sonnenblume\n",
        "Card\tPIN\nDebit\t4821\n",
    ],
)
def test_a_table_of_logins_is_not_read_at_all(read, text):
    with pytest.raises(NoteError, match="list of passwords"):
        read("export.csv", text)


def test_a_vocabulary_list_may_begin_with_the_word(read):
    note = read("french.csv", "password,mot de passe\nscreen,écran\nmouse,souris\n")
    assert len(list(note.facts())) == 3
