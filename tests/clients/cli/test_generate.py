from tests.support import write


def test_generate_keeps_to_its_options_and_explains_those_it_cannot_meet(recite, notes):
    write(notes / "history" / "rome.md", "The elected head of the republic is called a consul.")
    recite.configure(preparation={"low_bank": 0})
    recite.run("start", notes, "--no-tray")

    wish = "--subject", "Biology", "--topic", "parts", "--type", "short_answer"
    assert recite.json("generate", "--count", 1, *wish)["accepted"] == 1
    (question,) = recite.json("questions")
    assert (question["type"], question["citation"]["heading"]) == ("short_answer", "Cells › Parts")

    assert "biology, history" in recite.run("generate", "--subject", "Law", code=1).stderr
    assert "medium" in recite.run("generate", "--difficulty", "tough", code=2).stderr
    assert "No more facts fit" in recite.run("generate", "--type", "list").stdout
