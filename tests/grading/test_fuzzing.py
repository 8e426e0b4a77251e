"""The parsers of quantities, dates and formulas, on values whose equality is known beforehand."""

from datetime import date, timedelta
from decimal import Decimal

from tests.fuzzing import chances, jumble
from tests.grading.test_exact import CASES, FRAGMENTS, WHEN, find

UNITS = [
    {"km": 3, "m": 0, "cm": -2, "mm": -3, "metres": 0},
    {"kg": 3, "g": 0, "mg": -3, "grams": 0},
    {"kJ": 3, "J": 0, "MJ": 6},
    {"kPa": 3, "Pa": 0, "N/m^2": 0},
    {"m/s": 0, "km/s": 3, "m s^-1": 0},
]
DAYS = ["%d %B %Y", "%B %d, %Y", "%Y-%m-%d", "%d.%m.%Y", "%d %b %Y", "on %d %B, %Y"]


def passes(*arguments):
    finding = find(*arguments)
    return finding is not None and finding.verdict == "correct"


def quantity(random, size, units):
    unit = random.choice(list(units))
    value = size.scaleb(-units[unit]).normalize()
    digits, _, power = f"{value:e}".partition("e")
    forms = [f"{value:f}", f"{value:,f}", f"{value:e}", f"{digits} × 10^{int(power)}"]
    return f"{random.choice(forms)} {unit}"


def test_a_quantity_passes_in_any_unit_and_notation_and_another_never_does():
    for random in chances(150):
        units, size = random.choice(UNITS), Decimal(random.randint(1, 9999)) / 100
        key, same = quantity(random, size, units), quantity(random, size, units)
        factor = Decimal(random.choice(["0.001", "0.1", "0.9", "1.1", "2", "10", "1000", "-1"]))
        assert passes(key, same), (key, same)
        for other in quantity(random, size * factor, units), quantity(random, size, {"s": 0}):
            assert not passes(key, other), (key, other)


def test_a_day_passes_in_any_form_and_another_never_does():
    def written(day):
        return f" {day:{random.choice(DAYS)}}".replace(" 0", random.choice([" ", " 0"])).strip()

    for random in chances(150):
        day = date(1001, 1, 1) + timedelta(random.randrange(370_000))
        other = day + timedelta(random.choice([-365, -31, -1, 1, 10, 30, 365, 3652]))
        key, same, wrong = written(day), written(day), written(other)
        assert passes(key, same, WHEN), (key, same)
        assert not passes(key, wrong, WHEN), (key, wrong)


def test_a_formula_passes_in_any_order_and_with_another_term_never_does():
    def written(terms):
        products = (random.choice(["*", " * ", "·"]).join(each) for each in terms)
        return "y = " + random.choice(["+", " + "]).join(random.sample(list(products), len(terms)))

    for random in chances(150):
        factors = ["a", "b", "x", "x^2", "z^3", "(x+1)", "(a-b)", "sin(x)", "sqrt(z)", "2", "7"]
        terms = [random.sample(factors, random.randint(2, 3)) for _ in range(random.randint(1, 3))]
        key, same = written(terms), written([each[::-1] for each in terms])
        wrong = written([[*terms[0], random.choice(factors)], *terms[1:]])
        assert passes(key, same), (key, same)
        assert not passes(key, wrong), (key, wrong)


def test_a_product_is_not_a_number_with_a_unit():
    assert passes("y = 2*m", "y = m*2")
    assert not passes("y = 2*m", "y = 200 cm")


def test_no_garbled_key_or_answer_raises():
    def garbled(text):
        start = random.randint(0, len(text))
        return text[:start] + jumble(random, FRAGMENTS, 3) + text[start + random.randrange(3) :]

    for random in chances(400):
        key, right, wrong = random.choice(CASES)
        key, typed = random.choice([key, garbled(key)]), garbled(random.choice([*right, *wrong]))
        finding = find(key, typed, random.choice([WHEN, "How many?"]))
        assert finding is None or 0 <= finding.p_correct <= 1, (key, typed)
