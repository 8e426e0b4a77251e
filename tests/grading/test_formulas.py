"""Formulas as a keyboard types them."""

import pytest

from tests.grading.test_exact import verdict

ASKED = "State the formula."
OHM = "Voltage = current × resistance"
POISSON = r"$\frac{\mu^k}{k!} e^{-\mu}$"

# A key, answers that are proved right, and answers that are proved wrong.
CASES = [
    (
        OHM,
        ["current times resistance", "voltage = current x resistance", "V = IR", "v=ir", "I = V/R"],
        ["current / resistance", "V = I/R", "I = VR", "voltage is current plus resistance"],
    ),
    ("V = IR", ["current times resistance", "V = I x R", "R = V/I", "IxR"], ["R = I/V", "V = I+R"]),
    (
        "speed = distance travelled / time taken",
        ["distance over time", "s = d/t", "v = s/t", "distance = speed * time"],
        ["time divided by distance", "v = dt"],
    ),
    (
        "kinetic energy = ½ x mass x velocity²",
        ["KE = 1/2 mv^2", "Ek = 0.5mv^2", "half times mass times speed squared", "E = mv^2/2"],
        ["KE = mv^2", "1/2 mv"],
    ),
    ("wave speed = frequency × wavelength", ["v = f x lambda", "c = fλ"], ["v = f/lambda"]),
    (
        r"$\text{heat} = \text{mass} \times \text{specific heat} \times \text{temperature rise}$",
        ["Q = mcΔT", "q = m c delta T"],
        ["Q = mc/ΔT"],
    ),
    ("Écart-type = √variance", ["la racine carrée de la variance"], ["la variance au carré"]),
    ("Seite = √Fläche", ["wurzel aus der fläche"], ["die Fläche hoch 2"]),
    ("moles = mass / molar mass", ["n = m/M", "mass/Mr"], ["n = M/m"]),
    ("density = mass / volume", ["rho = m/V", "d=m/v"], ["d = v/m", "mass x volume"]),
    (
        POISSON,
        ["e^(-mu) mu^k / k!", "mu^k/k! e^-mu", "exp(-mu)*mu^k/k!", "P(X=k) = mu^k e^(-mu)/k!"],
        ["e^(mu) mu^k / k!", "e^(-k) k^mu / mu!", "e^(-mu) mu^k / k"],
    ),
    (
        r"$x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}$",
        ["(-b +- sqrt(b^2-4ac))/2a", "x = (-b +/- sqrt(b^2 - 4*a*c)) / (2a)"],
        ["(-b +- sqrt(b^2+4ac))/2a", "(b +- sqrt(b^2-4ac))/2a"],
    ),
    (r"$A = \pi r^2$", ["pi r squared", "A = pi*r^2", "pir^2"], ["2 pi r", "A = pi r^3"]),
    ("v² = u² + 2as", ["v = sqrt(u^2 + 2as)", "v^2 - u^2 = 2as"], ["v = u + 2as"]),
    ("v = u + at", ["a = (v-u)/t", "v = at + u"], ["v = u - at", "a = (v+u)/t"]),
    ("PV = nRT", ["pV = nRT", "P = nRT/V", "pv=nrt"], ["PT = nRV", "P/V = nRT"]),
    (r"$V_p / V_s = n_p / n_s$", ["Vp/Vs = Np/Ns", "Vs/Vp = ns/np"], ["Vp/Vs = ns/np"]),
    ("p₁V₁ = p₂V₂", ["p1V1 = p2V2", "P2 V2 = P1 V1"], ["p1/V1 = p2/V2"]),
    (
        r"$\Delta G = \Delta H - T \Delta S$",
        ["delta G = delta H - T delta S", "deltaH - T*deltaS"],
        ["delta G = delta H + T delta S"],
    ),
    (
        r"$P(A \mid B) = \frac{P(B \mid A) P(A)}{P(B)}$",
        ["P(B|A)P(A)/P(B)", "P(A|B) = P(A) * P(B|A) / P(B)"],
        ["P(B|A)P(B)/P(A)"],
    ),
    (r"$\frac{n(n+1)}{2}$", ["n(n+1)/2", "(n^2+n)/2"], ["n(n-1)/2", "n(n+1)"]),
    (r"$\frac{n!}{k!(n-k)!}$", ["n!/(k!(n-k)!)", "n!/((n-k)! k!)"], ["n!/(n-k)!"]),
    (r"$-\sin x$", ["-sin(x)", "minus sin x"], ["sin x", "-cos x"]),
    ("2^n", ["2 hoch n", "2**n", "two to the power of n"], ["n^2", "2n"]),
    ("ΔH", ["delta H", "Delta h", "deltaH"], ["delta S", "H"]),
    (r"$\lambda$", ["lambda", "λ"], ["mu", "f"]),
    (r"$p \leq 0.05$", ["p <= 0.05", "0.05 >= p"], ["p >= 0.05", "p <= 0.5"]),
    (r"$A \cup B$", ["A union B", "A U B", "B ∪ A"], ["A intersect B", "A n B"]),
    (r"$\lnot A \lor \lnot B$", ["not A or not B", "!A || !B"], ["not A and not B"]),
    (r"$\{0, 1\}$", ["0 or 1", "{1,0}", "zero and one"], ["between 0 and 1", "1 or 2", "[0, 1]"]),
    ("$[-1, 1]$", ["between -1 and 1", "-1 to 1", "[-1,1]"], ["0 to 1", "-1 or 1", "(-1, 1)"]),
    ("O(1)", ["constant time", "o(1)"], ["O(n)", "linear"]),
    ("O(n²)", ["n squared", "quadratic", "O(N^2)"], ["O(2^n)", "O(n log n)", "O(1)"]),
    (
        r"$\text{N}_2(g) + 3\text{H}_2(g) \rightleftharpoons 2\text{NH}_3(g)$",
        ["N2 + 3H2 <=> 2NH3", "3h2 + n2 -> 2nh3", "N2(g) + 3H2(g) = 2NH3(g)"],
        ["N2 + H2 <=> NH3", "N2(g) + 3H2(g) <=> 2NH3(l)"],
    ),
    ("Na → Na⁺ + e⁻", ["Na -> Na+ + e-"], ["Na+ + e- -> Na"]),
    ("Ca(OH)₂", ["Ca(OH)2", "ca(oh)2"], ["CaOH2", "CaCO3"]),
]


@pytest.mark.parametrize(("key", "typed"), [(k, each) for k, right, _ in CASES for each in right])
def test_the_same_formula_passes(key, typed):
    assert verdict(key, typed, ASKED) == "correct"


@pytest.mark.parametrize(("key", "typed"), [(k, each) for k, _, wrong in CASES for each in wrong])
def test_another_formula_fails(key, typed):
    assert verdict(key, typed, ASKED) == "incorrect"


@pytest.mark.parametrize(
    ("question", "key", "typed"),
    [
        (ASKED, "F = ma", "F = mv"),
        (ASKED, "F = ma", "force = mass times area"),
        (ASKED, "W = Fd", "W = Fs"),
        (ASKED, "F = GMm/r²", "f = gmm/r^2"),
        (ASKED, "W = mg", "W = 9.8m"),
        (ASKED, "KE = ½mv²", "E = 1/2 mv^2"),
        (ASKED, OHM, "multiply the current by the resistance"),
        (ASKED, POISSON, "e^(-lambda) lambda^k / k!"),
        (ASKED, "$e^{-kt}$", "e^-kt"),
        (ASKED, r"$\binom{n}{k}$", "n!/(k!(n-k)!)"),
        (ASKED, "dy/dx", "y/x"),
        (ASKED, r"$x \mod n$", "n mod x"),
        (ASKED, "O(n)", "O(2n)"),
        (ASKED, "(a+b)^2 = a^2 + 2ab + b^2", "(a+b)^2 = (b+a)^2"),
        (ASKED, "F = ma", "__import__('os').getcwd()"),
        (ASKED, "2^n", "9^9^9^n"),
        ("Expand (a+b)^2.", "a^2 + 2ab + b^2", "(b+a)^2"),
    ],
)
def test_a_formula_that_may_or_may_not_be_the_same_is_not_judged(question, key, typed):
    assert verdict(key, typed, question) == "abstains"


def test_the_source_says_what_the_key_is_a_formula_for():
    def marked(typed):
        return verdict("current × resistance", typed, ASKED, OHM)

    assert marked("V = IR") == marked("I = V/R") == marked("IR") == "correct"
    assert marked("P = IR") == "abstains"


def test_a_rearrangement_is_no_answer_where_the_form_was_asked_for():
    assert verdict("a = F/m", "F = ma", "Make a the subject.") == "incorrect"


def test_an_isomer_cannot_be_told_from_another_way_of_writing_the_molecule():
    assert verdict("C2H5OH", "C2H6O") == "unsure"
