"""The words that decide whether two sentences are about the same thing, as stems."""

from recite.grounding.terms import stems

# They change how a statement is put, and not what it states.
FILLER = frozenset(
    stems(
        """
        about approximately roughly around exactly nearly always actually really indeed only all
        usually normally typically generally total point temperature value equal remember note
        considered
        """
    )
)

SYNONYMS = {
    other: group[0]
    for group in map(
        stems,
        """
        start/begin/began/begun end/finish need/require produce/make/made/yield/generate
        contain/consist/comprise
        """.split(),  # noqa: SIM905
    )
    for other in group
}

# A heading made of these does not narrow what stands under it.
EMPTY_HEADINGS = frozenset(
    stems(
        """
        note summary revision review recap overview introduction intro basics key fact point main
        lecture week lesson chapter unit topic part section class exam sheet cheat definition
        property general misc other extra more new old copy draft untitled reminder textbook
        feature characteristic merkmale eigenschaften zusammenfassung
        """
    )
)

# Every substance, algorithm or country has its own, so "the density is" must say whose.
ATTRIBUTES = frozenset(
    stems(
        """
        melting boiling density mass weight volume length height width area size speed velocity
        charge colour color symbol formula number value answer result total runtime time cost
        complexity population capital currency language reaction process algorithm function method
        product solution flame gas precipitate output input mean median rate unit ph force current
        voltage energy graph test experiment author date deadline exam war treaty battle case
        sample object
        """
    )
)

# Something may contain or need one thing, and another too.
ADMITS_SEVERAL = frozenset(
    stems(
        """
        can has have contain include need require use cause produce make give form affect allow
        help provide support react store carry release absorb depend involve also example like
        such found lead prevent increase decrease reduce
        """
    )
)

_PAIRS = """
    increase/decrease rise/fall raise/lower higher/lower high/low more/less most/least greater/less
    larger/smaller large/small largest/smallest faster/slower fast/slow longer/shorter
    strong/weak stronger/weaker positive/negative attract/repel gain/lose absorb/release
    acidic/alkaline acid/base oxidised/reduced oxidized/reduced oxidation/reduction left/right
    before/after active/passive true/false directly/inversely expand/contract good/poor
    maximum/minimum hot/cold thick/thin thicker/thinner north/south east/west open/closed
    even/odd vector/scalar conductor/insulator dilate/constrict concave/convex won/lost
    transverse/longitudinal dominant/recessive haploid/diploid up/down anode/cathode
    heavier/lighter stimulate/inhibit hydrophilic/hydrophobic upper/lower
"""


def _opposites() -> dict[str, str]:
    """Each word by the name of its scale, with a tilde for the far end."""
    scales: dict[str, str] = {}
    for near, far in map(stems, _PAIRS.split()):
        name = (scales.get(near) or scales.get(far) or near).lstrip("~")
        scales.setdefault(near, name)
        scales.setdefault(far, f"~{name}")
    return scales


OPPOSITES = _opposites()
