"""Writes the weekdays on which each exchange is shut, as ExchangeHolidays reads them.

Run it again when the exchanges announce another year, and raise the last years below. It needs the packages
exchange_calendars and holidays:

    python api/tools/exchange_holidays.py > api/src/main/resources/dev/isopath/api/internal/calendar/exchanges.txt
"""

import exchange_calendars
import holidays
import pandas

FIRST_YEAR = 2000
LAST_YEAR = 2060

BY_RULE = """XAMS XBRU XCSE XDUB XETR XFRA XHEL XLIS XLON XMAD XMIL XOSL XPAR XSTO XSWX XWAR XWBO
    BVMF XMEX XTSE XASX XTKS""".split()

# Lunar holidays are computed only so far, and China, India and Singapore announce theirs a year at a time.
YEARS = {mic: (FIRST_YEAR, LAST_YEAR) for mic in BY_RULE} | {
    "XNYS": (1950, 2099),
    "XHKG": (FIRST_YEAR, 2049),
    "XKRX": (FIRST_YEAR, 2050),
    "XSHG": (FIRST_YEAR, 2026),
    "XSES": (FIRST_YEAR, 2026),
    "XBOM": (FIRST_YEAR, 2025),
}

# exchange_calendars has each exchange's history, but lacks days that were announced after its release, Japan's later
# equinoxes and New York's regular holidays before 1970. These exchanges shut on every day that holidays lists for them.
SUPPLEMENTED_FROM = 2024
SUPPLEMENTS = {
    "XNYS": lambda year: holidays.financial_holidays("XNYS", years=year),
    "XTKS": lambda year: holidays.financial_holidays("XJPX", years=year),
    "XKRX": lambda year: holidays.country_holidays("KR", years=year, categories=("public", "bank")),
    "XMEX": lambda year: holidays.country_holidays("MX", years=year),
    "XSHG": lambda year: holidays.country_holidays("CN", years=year),
    "XSES": lambda year: holidays.country_holidays("SG", years=year),
}

# Closures that neither package lists: Typhoon Saola, and the black rainstorm a week later.
UNLISTED = {"XHKG": ["2023-09-01", "2023-09-08"]}


def closures(mic, first, last):
    start, end = pandas.Timestamp(first, 1, 1), pandas.Timestamp(last, 12, 31)
    known_until = type(exchange_calendars.get_calendar(mic, start="2020-01-02", end="2020-12-30")).bound_max()
    end = min(end, known_until or end)
    sessions = exchange_calendars.get_calendar(mic, start=start, end=end).sessions
    days = {day.date() for day in pandas.bdate_range(start, end).difference(sessions)}
    days |= {pandas.Timestamp(day).date() for day in UNLISTED.get(mic, [])}
    if mic in SUPPLEMENTS:
        for year in range(first if mic == "XNYS" else SUPPLEMENTED_FROM, last + 1):
            days |= {day for day in SUPPLEMENTS[mic](year) if day.weekday() < 5}
    return sorted(days)


print("# Weekdays with no session: an exchange's MIC, a year, and its days as MMDD. Written by exchange_holidays.py.")
print(f"# From exchange_calendars {exchange_calendars.__version__} (Apache-2.0), with days added from")
print(f"# holidays {holidays.__version__} (MIT).")
for mic, (first, last) in sorted(YEARS.items()):
    days = closures(mic, first, last)
    for year in range(first, last + 1):
        print(mic, year, *(f"{day:%m%d}" for day in days if day.year == year))
