from recite.core.schemas.bank import LedgerEntry
from recite.questions.redaction import without_secret_entries
from tests.questions.banking import put
from tests.sharing.bundling import contents
from tests.support import edit, write

SECRET = "made-up-one-42"


def test_a_secret_is_not_asked_found_or_exported(parts, notes, tmp_path):
    text = f"- **Portal password**: {SECRET}\n- **Salt**: random bytes that are added to a password"
    write(notes / "biology" / "accounts.md", text)
    write(notes / "biology" / "logins.csv", f"name,password\nbank,{SECRET}\n")
    parts.work.indexer.sync()
    parts.work.batch_writer.top_up()
    assert "accounts.md" in repr(parts.store.bank.all())
    assert SECRET not in repr(
        [parts.store.bank.all(), parts.searching.search.about(f"portal bank {SECRET}")]
    )

    result = parts.server.courses.export("biology", tmp_path / "course.recite")
    files = contents(result.file)
    assert SECRET.encode() not in b"".join(files.values())
    assert b"random bytes" in files["notes/biology/accounts.md"]
    assert "biology/accounts.md has its secrets masked." in result.warnings


def test_what_was_written_from_a_secret_is_kept_but_goes_nowhere(parts, notes):
    file = write(notes / "list.csv", f"term,meaning\nbank,{SECRET}\nmail,other-one-43\n")
    parts.work.indexer.sweep()
    old = parts.store.bank.get(put(parts, file.name, "bank", f"Which is {SECRET}?", "bank"))
    parts.study.quiz.answer(old.id, "no idea")
    entry = LedgerEntry(
        parts.store.clock(), "builtin", old.text, "bank", old.citation, (), None, old.id
    )
    assert without_secret_entries([entry], parts.store.loader, parts.store.folders()) == [entry]

    edit(file, "term,meaning", "name,password")
    parts.work.indexer.sweep()
    assert (parts.store.bank.get(old.id).state, parts.store.progress.card(old.id).reviews) == (
        "orphaned",
        1,
    )
    assert without_secret_entries([entry], parts.store.loader, parts.store.folders()) == []
    assert SECRET not in repr(parts.planning.activity.recent_days(2))
