"""The ways in which editors save a note."""

from tests.support import write


def in_place(note, text):
    write(note, text)


def by_truncating_first(note, text):
    write(note, "")
    write(note, text)


def atomically(note, text):
    write(note.with_suffix(".tmp.md"), text).replace(note)


def like_vim(note, text):
    swap = write(note.with_name(f".{note.name}.swp"), "swap")
    write(note.with_name("4913"), "").unlink()
    backup = note.rename(note.with_name(f"{note.name}~"))
    write(note, text)
    backup.unlink()
    swap.unlink()


def like_gedit(note, text):
    draft = write(note.with_name(".goutputstream-7QX2K1"), text)
    note.replace(note.with_name(f"{note.name}~"))
    draft.replace(note)


def like_jetbrains(note, text):
    draft = write(note.with_name(f"{note.name}___jb_tmp___"), text)
    old = note.rename(note.with_name(f"{note.name}___jb_old___"))
    draft.rename(note)
    old.unlink()


def like_macos(note, text):
    draft = write(note.with_name(f"{note.name}.sb-4f1c") / note.name, text)
    draft.replace(note)
    draft.parent.rmdir()


SAVES = [
    in_place,
    by_truncating_first,
    atomically,
    like_vim,
    like_gedit,
    like_jetbrains,
    like_macos,
]
