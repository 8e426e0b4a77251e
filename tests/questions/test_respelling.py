import pytest

from recite.questions.edits.respelling import corrections


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The mitochondira make ATP.", "The mitochondria make ATP."),
        ("Cells recieve teh signal", "Cells receive the signal"),
        ("A membrain is thin", "A membrane is thin"),
        ("Its colour comes from haemoglobin", "Its color comes from hemoglobin"),
        ("Aluminium sulphate is a defence", "Aluminum sulfate is a defense"),
        ("Water moves form the root", "Water moves from the root"),
        ("the krebs cycle, in short, makes atp", "The Krebs Cycle in short makes ATP!"),
        ("A semi-permeable cell wall", "A semipermeable cell-wall"),
        ("It has three parts and 1000 cells", "It has 3 parts and 1,000 cells"),
        ("It is a enzyme of of the gut", "It is an enzyme of the gut"),
        ("Osmosis - movement of water", "Osmosis: movement of water"),
        ("It doesn't boil at 100°C", "It does not boil at 100 °C"),
        ("H2O fills 10^3 cm^3 with Fe^2+", "H₂O fills 10³ cm³ with Fe²⁺"),
        ("The rate is Vmax at most", "The rate is V_max at most"),
        ("From 1914-1918", "From 1914–1918"),
        ("Die Zelle enthält Ribosmoen", "Die Zelle enthält Ribosomen"),
        ("Lysosmoes digest waste", "Lysosomes digest waste"),
    ],
)
def test_these_only_change_the_spelling(old, new):
    assert corrections(old, new) is not None
    assert corrections(new, old) is not None


@pytest.mark.parametrize(
    "change",
    """
    mitosis/meiosis ADP/ATP hypertonic/hypotonic alkane/alkene pentane/pentene ethanol/ethanal
    ethanol/methanol sulphate/sulphite absorption/adsorption afferent/efferent ileum/ilium
    thymine/thiamine lysosome/lysozyme intercellular/intracellular 100/10 1.5/15 -40/40 CO/Co
    mRNA/tRNA H2O/H2O2 Fe2+/Fe3+ Na+/Na Cl-/Cl now/not Austria/Australia soluble/insoluble
    x<y/x>y mW/MW A/B propanone/propane 是酸/不是酸 three/there II/III VII/VIII NADH/NADPH FAD/FADH
    1022/10²² 2n/2ⁿ
    """.split(),  # noqa: SIM905
)
def test_these_change_the_fact(change):
    old, new = (f"The notes say {word} here." for word in change.split("/"))
    assert corrections(old, new) is None
    assert corrections(new, old) is None


def test_brackets_matter_in_a_formula():
    assert corrections("y = (a + b) * c", "y = a + b * c") is None
