"""Units and currencies. They are a table because a units library takes 0.4 seconds to load."""

from functools import cache
from typing import NamedTuple

from veridic.language.tokens import Tokens, phrase_key


class Unit(NamedTuple):
    kind: str
    name: str
    factor: float = 1  # to the kind's base unit
    offset: float = 0


Senses = tuple[Unit, ...]  # all that a spelling can mean: "ton" has three sizes, and "pound" two kinds

# Each unit is its factor and its spellings. "~" marks a plural in "s", and "_" a space.
_UNITS = {
    "percent": "1 % percent per_cent pct",
    "percentage points": "1 percentage_point~; .01 basis_point~",
    "concentration": "1 ppm parts_per_million; 1e-3 ppb parts_per_billion",
    "mass": """1 kg~ Kg KG kilo~ kilogram~ kilogramme~; 1e-3 g gram~ gramme~; 1e-6 mg milligram~;
        1e-9 µg mcg microgram~; 1e-12 ng nanogram~; 1e3 t tonne~ metric_ton~ metric_tonne~; 1e9 Mt megatonne~;
        1e12 Gt gigatonne~ gigaton~; 907.18474 short_ton~; 1016.0469088 long_ton~; 907.18474,1e3,1016.0469088 ton~;
        .45359237 lb~ pound~; .028349523125 oz ounce~; 6.35029318 stone""",
    "length": """1 m metre~ meter~; 1e3 km~ Km KM kilometre~ kilometer~; .01 cm centimetre~ centimeter~;
        1e-3 mm millimetre~ millimeter~; 1e-6 µm micron~ micrometre~ micrometer~; 1e-9 nm nanometre~ nanometer~;
        1609.344 mi mile~; 1852 nmi nautical_mile~; .9144 yd yard~; .3048 ft foot feet; .0254 inch inches;
        9.4607304725808e15 light_year~ light-year~""",
    "area": "1e4 ha hectare~; 4046.8564224 acre~; .09290304 sqft; 1 sqm",
    "volume": """1e-3 l L litre~ liter~; 1e-6 ml mL cc millilitre~ milliliter~; 1e-5 cl; 1e-4 dl dL;
        .003785411784,.00454609 gal gallon~; .000473176473,.00056826125 pint~; .158987294928 barrel~;
        2.95735295625e-5,2.84130625e-5 fl_oz fluid_ounce~""",
    "duration": """1 s sec~ second~; 1e-3 ms millisecond~; 1e-6 µs microsecond~; 1e-9 ns nanosecond~;
        60 min~ minute~; 3600 h hr~ hour~; 86400 day~; 604800 week~; 2629800 month~; 31557600 yr~ year~;
        315576000 decade~; 3155760000 century centuries""",
    "speed": ".44704 mph; .277777777777778 kph kmh; .514444444444444 knot~",
    "energy": """1 J joule~; 1e3 kJ kilojoule~; 1e6 MJ megajoule~; 1e9 GJ gigajoule~; 4184 kcal kilocalorie~;
        4184,4.184 cal calorie~; 3600 Wh wh watt_hour~ watt-hour~; 3.6e6 kwh kilowatt_hour~ kilowatt-hour~;
        3.6e9 MWh megawatt_hour~ megawatt-hour~; 3.6e12 gwh gigawatt_hour~ gigawatt-hour~;
        3.6e15 twh terawatt_hour~ terawatt-hour~; 1055.056 btu""",
    "power": """1 W watt~; 1e-3 mW milliwatt~; 1e3 kW KW kw kilowatt~; 1e6 MW megawatt~; 1e9 GW gigawatt~;
        1e12 TW terawatt~; 745.7 hp bhp horsepower""",
    "data": """1 byte~; .125 bit~; 1e3,1024 kB KB kilobyte~; 1e6,1048576 MB mb megabyte~; 1024 kib; 1048576 mib;
        1e9,1073741824 GB gb gigabyte~; 1073741824 gib; 1e12,1099511627776 TB tb terabyte~; 1099511627776 tib;
        1e15 PB petabyte~; 1e18 exabyte~; 1e21 zettabyte~""",
    "substance": "1 mol; 1e-3 mmol; 1e-6 µmol; 1e-9 nmol",
    "data rate": "1e3 kbps kbit/s; 1e6 mbps mbit/s; 1e9 gbps gbit/s",
    "frequency": "1 Hz hertz; 1e3 khz kilohertz; 1e6 mhz megahertz; 1e9 ghz gigahertz; .0166666666666667 rpm",
    "pressure": "1 Pa pascal~; 100 hpa mbar millibar~; 1e3 kpa; 1e6 mpa; 1e5 bar; 6894.757 psi; 133.322 mmhg mm_hg",
    "voltage": "1 V volt~; 1e-3 mV millivolt~; 1e3 kV kilovolt~",
    "current": "1 amp~ ampere~; 1e-3 mA",
    "charge": "1 Ah; 1e-3 mah",
    "torque": "1 Nm newton_metre~ newton_meter~; 1.355818 lb-ft ft-lb",
    "angle": "1 ° degree~",
    "money:USD": "1 $ US$ U.S.$ usd dollar~ us_dollar~ u.s._dollar~; .01 cent~",
    "money:GBP": "1 £ gbp pound~ pound~_sterling british_pound~; .01 pence",
    "money:EUR": "1 € eur euro~",
    "money:JPY": "1 ¥ jpy yen",
    "money:CNY": "1 CN¥ cny rmb yuan renminbi",
    "money:INR": "1 ₹ Rs Rs. inr rupee~",
    "money:CAD": "1 C$ CA$ CAD canadian_dollar~",
    "money:AUD": "1 A$ AU$ aud australian_dollar~",
    "money:NZD": "1 NZ$ nzd",
    "money:HKD": "1 HK$ hkd",
    "money:SGD": "1 S$ sgd",
    "money:BRL": "1 R$ brl",
    "money:CHF": "1 CHF swiss_franc~",
    "money:KRW": "1 ₩ krw",
    "money:RUB": "1 ₽ RUB rouble~ ruble~",
}
_CELSIUS = Unit("temperature", "°C", 1, 273.15)
_FAHRENHEIT = Unit("temperature", "°F", 5 / 9, 459.67 * 5 / 9)
_TEMPERATURES = {
    _CELSIUS: "°C ℃ C celsius °_celsius degree~_c degree~_celsius degree~_centigrade degree~",
    _FAHRENHEIT: "°F ℉ F fahrenheit °_fahrenheit degree~_f degree~_fahrenheit degree~",
    Unit("temperature", "K"): "K kelvin~",
}
_POWERS = {"square": ("area", 2), "sq": ("area", 2), "cubic": ("volume", 3), "cu": ("volume", 3)}
_EXPONENTS = {"2": "square", "²": "square", "3": "cubic", "³": "cubic"}

COUNT: Senses = (Unit("count", ""),)
CURRENCY_OPENERS = frozenset(
    {"$", "£", "€", "¥", "₹", "₩", "₽", "us", "u", "c", "ca", "a", "au", "nz", "hk", "s", "r", "cn", "rs", "rmb"}
    | {kind[-3:].lower() for kind in _UNITS if kind.startswith("money")}
)


@cache
def _senses() -> dict[str, Senses]:
    spelled = list(_TEMPERATURES.items())
    for kind, units in _UNITS.items():
        for factors, spellings in (unit.split(maxsplit=1) for unit in units.split(";")):
            name = spellings.split()[0].rstrip("~")
            spelled += [(Unit(kind, name, float(factor)), spellings) for factor in factors.split(",")]
    senses: dict[str, Senses] = {}
    for unit, spellings in spelled:
        for spelling in spellings.replace("~", "").split() + spellings.replace("~", "s").split():
            known = senses.get(key := phrase_key(spelling.replace("_", " ")), ())
            senses[key] = known if unit in known else (*known, unit)
    return senses


def read_currency(tokens: Tokens, at: int) -> tuple[Senses | None, int]:
    """Read a sign or code that stands before its number."""
    if tokens.lower[at] not in CURRENCY_OPENERS or (tokens.lower[at] == "a" and not tokens.touches(at + 1)):
        return None, at
    senses, end = tokens.phrase(at, _senses())
    return (senses, end + (tokens.lower[end] == "$")) if senses and senses[0].kind.startswith("money") else (None, at)


def read_unit(tokens: Tokens, at: int) -> tuple[Senses | None, int]:
    """Read a unit that stands after its number."""
    word, start = tokens.lower[at], at
    power = _POWERS.get(word)
    if power:
        at += 1 + (tokens.lower[at + 1] in (".", "-"))
    senses, end = tokens.phrase(at, _senses())
    if not senses and word[-1:] in _EXPONENTS:
        power, senses, end = _POWERS[_EXPONENTS[word[-1]]], _senses().get(word[:-1]), at + 1
    if senses and power:
        kind, exponent = power
        lengths = (unit for unit in senses if unit.kind == "length")
        senses = tuple(Unit(kind, f"{unit.name}{exponent}", unit.factor**exponent) for unit in lengths)
    is_plural_ending = word == "s" and tokens.touches(start)  # "747s"
    is_initial = tokens.written[start] in ("C", "F", "J", "K", "L", "V", "W") and tokens.lower[end] == "-"
    return (senses, end) if senses and not is_plural_ending and not is_initial else (None, start)


def read_rate(tokens: Tokens, at: int, senses: Senses) -> tuple[Senses, int]:
    """Extend a unit with "per hour", "a year" or "/kg", if that follows."""
    joint = tokens.lower[at]
    if joint not in ("/", "per", "a", "an") or senses[0].kind in ("count", "percent"):
        return senses, at
    divisors, end = read_unit(tokens, at + 1) if tokens.lower[at + 1] != "s" else (_senses()["s"], at + 2)
    if not divisors or (joint in ("a", "an") and divisors[0].kind != "duration"):
        return senses, at
    per = divisors[0]
    if senses[0].kind == "length" and per.kind == "duration" and per.factor <= 3600:
        return (Unit("speed", f"{senses[0].name}/{per.name}", senses[0].factor / per.factor),), end
    # Other rates are not converted: pay by the hour does not give pay by the year.
    return tuple(Unit(f"{unit.kind}/{per.name}", unit.name, unit.factor) for unit in senses), end
