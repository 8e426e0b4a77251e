def contexts(note):
    return {fact.sentence.text: fact.passage.context_of(fact.sentence) for fact in note.facts()}


def test_a_bullet_has_its_lead_in_and_parents_as_context(read):
    note = read("Intro. Parts:\n- **Nucleus**\n  - Nucleolus\n    - makes RNA\n- Wall\n\nAfter.")
    assert contexts(note) == {
        "Intro.": (),
        "Parts:": (),
        "Nucleus": ("Parts:",),
        "Nucleolus": ("Parts:", "Nucleus"),
        "makes RNA": ("Parts:", "Nucleus", "Nucleolus"),
        "Wall": ("Parts:",),
        "After.": (),
    }


def test_a_bare_label_leads_into_a_list_but_a_statement_does_not(read):
    found = contexts(read("**Advantages**\n\n- cheap\n\nThat is all.\n\n- stray"))
    assert (found["cheap"], found["stray"]) == (("Advantages",), ())


def test_context_ends_at_a_heading_and_with_what_was_led_into(read):
    found = contexts(read("- Parent\n# Next\nRun:\n\n    x = f(1);\n- stray"))
    assert (found["x = f(1);"], found["stray"]) == (("Run:",), ())


def test_every_piece_of_a_long_list_keeps_its_parent(read):
    children = "".join(f"  - Enzyme {number} cuts one kind of bond.\n" for number in range(100))
    before = read(f"Organelles:\n- Lysosome\n{children}")
    assert len(before.passages) > 3
    assert all("Lysosome" in passage.text for passage in before.passages[1:])
    assert contexts(before)["Enzyme 99 cuts one kind of bond."] == ("Organelles:", "Lysosome")

    after = read(f"Parts of the cell:\n- Lysosome\n{children}")
    assert len({each.key for each in after.passages} - {each.key for each in before.passages}) == 1
