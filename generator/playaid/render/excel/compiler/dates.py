"""Dates. One is held as a count of days, negative before 1900, where Excel's own dates end.

People see and type such a date as text. The calendar repeats every 400 years, so Excel's functions are asked about the
same day in a year from 2000 to 2399.
"""

from datetime import date

from babel.dates import get_month_names

from playaid.base.spelling import fold
from playaid.render.excel.compiler.context import Site
from playaid.render.excel.compiler.expressions import BLANK, FAIL, quoted, single_spaced, when
from playaid.rules.notation import Writer


def serial(day: date) -> int:
    return (day - date(1899, 12, 30)).days


FIRST_IN_EXCEL = date(1900, 3, 1)  # it takes 1900 for a leap year, so its two months before are a day out
_CYCLE, _START = 146_097, serial(date(2000, 1, 1))
_GREGORIAN_REFORM, _JULIAN_MARCH_OF_YEAR_0 = serial(date(1582, 10, 15)), -693_901
_GAP = 40  # spaces between the words of a typed date, so that MID can pick each


def year_first(held: str) -> str:
    year, month, day = _year_month_day(held)  # TEXT's codes vary by country
    return f'RIGHT("000"&{year},4)&"-"&RIGHT("0"&{month},2)&"-"&RIGHT("0"&{day},2)'


def shown(held: str) -> str:
    return when(f"{held}<{serial(FIRST_IN_EXCEL)}", year_first(held), held)


def written(writer: Writer, held: str) -> str:
    """As the rule set's language writes it, learnt from how that writes some sample days."""
    year, month, day = _year_month_day(held)
    forms = [writer.date(date(3456, its, 27)).replace("27", "<d>").replace("3456", "<y>") for its in range(1, 13)]
    before, _, after = forms[0].replace("<y>", "3456").partition("<d>")
    first, second = (writer.date(date(3456, 1, its)).removeprefix(before).removesuffix(after) for its in (1, 2))
    digits = f'RIGHT("0"&{day},2)' if second == "02" else f"IF({day}=1,{quoted(first)},{day})"
    return f'SUBSTITUTE(SUBSTITUTE(CHOOSE({month},{",".join(map(quoted, forms))}),"<d>",{digits}),"<y>",{year})'


def reading(site: Site, cell: str, language: str) -> str:
    """It fails on what is no date."""
    return f"IF(ISNUMBER({cell}),{_of_number(site, cell)},{_of_text(site, cell, language)})"


def _year_month_day(held: str) -> tuple[str, str, str]:
    alike = f"MOD({held}-{_START},{_CYCLE})+{_START}"
    return f"(YEAR({alike})+400*INT(({held}-{_START})/{_CYCLE}))", f"MONTH({alike})", f"DAY({alike})"


def _of_number(site: Site, cell: str) -> str:
    """Only LibreOffice stores a negative one, and it counts in the Julian calendar up to the reform."""
    days = site.aside(f"IF(ISNUMBER({cell}),INT({cell}),{BLANK})")
    century = f"INT(({days}+{-_JULIAN_MARCH_OF_YEAR_0})/36525)"
    old = f"{days}+IF({days}<{_GREGORIAN_REFORM},2-{century}+INT({century}/4),0)"
    # In LibreOffice, where day 1 is not the first of a month, these would be read back as another day.
    early = when(f"AND({days}>0,{days}<60,DAY(1)=1)", f"{days}+1", FAIL)
    is_in_reach = f"AND({days}>={serial(date.min)},{days}<={serial(date.max)})"
    return when(is_in_reach, when(f"{days}>={serial(FIRST_IN_EXCEL)}", days, when(f"{days}<0", old, early)), FAIL)


def _of_text(site: Site, cell: str, language: str) -> str:
    """`1815-06-18`, `18/06/1815` or `18 juin 1815`."""
    text = f'SUBSTITUTE(LOWER({single_spaced(cell)}),"1er","1")'
    for mark in "-/.,":
        text = f'SUBSTITUTE({text},"{mark}"," ")'
    words = site.aside(when(f"ISTEXT({cell})", f'SUBSTITUTE(TRIM({text})," ",REPT(" ",{_GAP}))'))

    def number(formula: str) -> str:
        return site.aside(when(f"{words}<>{BLANK}", f"IFERROR(1*{formula},{BLANK})"))

    one, two, three = (f"TRIM(MID({words},{at * _GAP + 1},{_GAP * (1 + at // 2)}))" for at in range(3))
    name, months = f'"|"&IF(ISNUMBER(1*{one}),{two},{one})&"="', _months()
    named = number(f"MID({months},FIND({name},{months})+LEN({name}),2)")
    month, day = (one, two) if language == "en-US" else (two, one)
    if language == "en":  # of no country, so only a day past the 12th tells which comes first
        day = f"MAX(1*{one},1*{two})"
        month = when(f"OR({day}>12,1*{one}=1*{two})", f"MIN(1*{one},1*{two})", FAIL)
    year, month, day = (
        number(when(f"{named}<>{BLANK}", by_name, when(f"LEN({one})=4", by_year, otherwise)))
        for by_name, by_year, otherwise in (
            (when(f"LEN({three})>2", three, FAIL), one, when(f"LEN({three})=4", three, FAIL)),
            (named, two, month),
            (f"IF(ISNUMBER(1*{one}),{one},{two})", three, day),
        )
    )
    alike = f"DATE(2000+MOD({year},400),{month},{day})"
    is_real = f"AND({year}>0,{year}<10000,MONTH({alike})={month},DAY({alike})={day})"
    return when(is_real, f"{alike}+(INT({year}/400)-5)*{_CYCLE}", FAIL)


def _months() -> str:
    numbers = {
        spelling.rstrip("."): number
        for language in ("en", "fr")
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=language).items()
        for spelling in (name.lower(), fold(name))
    }
    return quoted("".join(f"|{name}={number:02}" for name, number in numbers.items()))
