"""A small subject with five plain topics."""

from tests.support import write

CHAPTERS = {
    "Volcanoes": """\
I missed the start of this lecture. A **volcano** is an opening in the crust through which lava \
and ash erupt.

**Magma** is molten rock that lies in a chamber below the crater. Rising magma cracks the rock \
around it and sets off small [[Earthquakes|tremors]] before an eruption.
""",
    "Earthquakes": """\
An **earthquake** is a shaking of the ground that follows a sudden slip along a fault.

The **epicentre** is the point on the surface that lies directly above the focus. Seismic waves \
spread out from the focus and lose energy with distance.
""",
    "Glaciers": """\
A **glacier** is a mass of ice that creeps downhill under its own weight.

A **moraine** is a ridge of debris that the ice leaves at its edge. Meltwater from the snout \
feeds many of the largest rivers throughout the summer.
""",
    "Rivers": """\
A **river** is a stream of water that flows in a channel towards the sea.

A **meander** is a bend that grows as the current wears away its outer bank. Sand and gravel \
settle on the inner bank, where the current is slowest.
""",
    "Fossils": """\
A **fossil** is a trace of a living thing that has been preserved in stone.

**Amber** is a hardened resin in which insects are sometimes trapped. Shells and bones survive \
far more often than skin and other soft parts do.
""",
}


def as_separate_notes(notes):
    for title, text in CHAPTERS.items():
        write(notes / "geology" / f"{title}.md", f"# {title}\n\n{text}")


def as_one_note(notes):
    chapters = (f"## {n}. {title}\n\n{text}" for n, (title, text) in enumerate(CHAPTERS.items(), 1))
    write(
        notes / "geology/all.md", "# Geology\n\n## Introduction\n\nRocks.\n\n" + "\n".join(chapters)
    )
