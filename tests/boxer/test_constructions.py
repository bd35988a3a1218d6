"""One sentence for each construction, with the DRS that the PMB's conventions give it."""

import pytest

from boxer.notation import boxed, drs
from parabox_core.comparison import compare

ADA = "b9: female.n.02 x1, Name x1 ada, PRE b1"
BO = "b8: male.n.02 x2, Name x2 bo, PRE b1"
ME = "person.n.01 x1, EQU x1 speaker"
NOW = "time.n.08 t1, EQU t1 now"
PAST = "time.n.08 t1, TPR t1 now"
HUM = "hum.v.01 e1, Agent e1 x1"
HUMMING = f"{HUM}, Time e1 t1"
MENDING = "mend.v.01 e1, Agent e1 x1, Patient e1 x2, Time e1 t1"
CALM = "calm.a.01 s1, AttributeOf s1 x1, Time s1 t1"
TALL = "tall.a.01 s1, AttributeOf s1 x1, Time s1 t1"

CASES = {
    "a name and an indefinite": (
        "Ada mended a kite .",
        f"{ADA}; b1: {PAST}, {MENDING}, kite.n.03 x2",
    ),
    "a definite projects out of negation": (
        "I did not mend the kite",
        f"b1: {ME}, {PAST}, NEGATION b2; b2: {MENDING}; b3: kite.n.03 x2, PRE b2",
    ),
    "a role": (
        "a pilot|ROL|n|pilot.n.01 hums",
        f"b1: person.n.01 x1, Role x1 x2, pilot.n.01 x2, {NOW}, {HUMMING}",
    ),
    "a title": (
        "Dr|ROL|n/n|dr.n.01|Title Ada hums",
        f"{ADA}, dr.n.01 x2, Title x1 x2; b1: {NOW}, {HUMMING}",
    ),
    "a possessive with a role": (
        "my|HAS|np/(n/pp)|Of|=speaker aunt|ROL|n/pp|aunt.n.01 hums",
        f"b2: person.n.01 x1, Role x1 x2, aunt.n.01 x2, Of x2 speaker, PRE b1;b1: {NOW}, {HUMMING}",
    ),
    "a genitive": (
        r"Bo 's|HAS|(np/n)\np|Owner otter hums",
        "b3: male.n.02 x2, Name x2 bo, PRE b2; b2: otter.n.01 x1, Owner x1 x2, PRE b1;"
        f"b1: {NOW}, {HUMMING}",
    ),
    "a definite that rests on another is accommodated": (
        r"the otter by|REL|(n\n)/np|Location the kite hums",
        f"b2: kite.n.03 x2, PRE b1; b1: otter.n.01 x1, Location x1 x2, {NOW}, {HUMMING}",
    ),
    "a reflexive": (
        "Ada mended herself|REF|np|=female",
        f"{ADA}; b1: {PAST}, mend.v.01 e1, Agent e1 x1, Patient e1 x1, Time e1 t1",
    ),
    "the future": (
        "I will|FUT|VP/INF hum",
        f"b1: {ME}, time.n.08 t1, TPR now t1, {HUMMING}",
    ),
    "a passive": (
        "a kite was|PST|VP/PSS mended|EXS|PSS|mend.v.01|Patient by|REL|ADV/np|Agent Ada",
        f"{ADA}; b1: kite.n.03 x2, {PAST}, {MENDING}",
    ),
    "a universal": (
        "every otter hums",
        f"b1: {NOW}, NEGATION b2, PRE b3; b2: otter.n.01 x1, NEGATION b3; b3: {HUMMING}",
    ),
    "a negative object": (
        "I mended no kite",
        f"b1: {ME}, {PAST}, NEGATION b2; b2: kite.n.03 x2, {MENDING}",
    ),
    "a floating quantifier": (
        "you both|AND|PREADV hums",
        f"b1: person.n.01 x2, EQU x2 hearer, Quantity x2 2, {NOW}, NEGATION b2, PRE b3;"
        f"b2: entity.n.01 x1, SubOf x1 x2, NEGATION b3; b3: {HUMMING}",
    ),
    "never binds the time": (
        "I never|NOT|PREADV|=time hummed",
        f"b1: {ME}, NEGATION b2; b2: {PAST}, {HUMMING}",
    ),
    "always has the subject in its scope": (
        "I always|AND|PREADV|=time hummed",
        f"b1: NEGATION b2; b2: {PAST}, NEGATION b3; b3: {ME}, {HUMMING}",
    ),
    "a negated modal": (
        "I can not hum",
        f"b1: {ME}, NEGATION b2; b2: POSSIBILITY b3; b3: {HUM}",
    ),
    "a modal over negation": (
        "I must|NEC|VP/INF not|NOT|INF/INF hum",
        f"b1: {ME}, NECESSITY b2; b2: NEGATION b3; b3: {HUM}",
    ),
    "a modal question": (
        "can|POS|(s:q/INF)/np I hum",
        f"b1: POSSIBILITY b2; b2: {ME}, {HUM}",
    ),
    "a conditional": (
        "if|SUB|(s/s)/s:dcl I hums you can hum",
        f"b1: {ME}, {NOW}, {HUMMING}, CONSEQUENCE b2;"
        "b2: person.n.01 x2, EQU x2 hearer, POSSIBILITY b3; b3: hum.v.01 e2, Agent e2 x2",
    ),
    "an explanation takes up the time": (
        "Ada hums because|SUB|ADV/s:dcl she is calm",
        f"{ADA}, PRE b2; b1: {NOW}, {HUMMING}, EXPLANATION b2; b2: {CALM}",
    ),
    "a group": (
        "Ada ,|NIL|, Bo and|GRP|conj I hums",
        f"{ADA}; {BO}; b1: person.n.01 x3, EQU x3 speaker, entity.n.01 x4, Sub x4 x1, Sub x4 x2,"
        f"Sub x4 x3, {NOW}, hum.v.01 e1, Agent e1 x4, Time e1 t1",
    ),
    "verbs that share a subject": (
        "I hummed and|COO|conj mended a kite",
        f"b1: {ME}, {PAST}, hum.v.01 e2, Agent e2 x1, Time e2 t1, CONTINUATION b2;"
        f"b2: {MENDING}, kite.n.03 x2",
    ),
    "alternative objects": (
        "mend a kite or|DIS|conj a otter",
        "b1: person.n.01 x1, EQU x1 hearer, ALTERNATION b2, ALTERNATION b3;"
        "b2: mend.v.01 e1, Agent e1 x1, Patient e1 x2, kite.n.03 x2;"
        "b3: mend.v.01 e2, Agent e2 x1, Patient e2 x3, otter.n.01 x3",
    ),
    "neither and nor": (
        "neither|NOT|np/np I nor|NOT|conj you can hum",
        f"b1: NEGATION b2, NEGATION b4; b2: {ME}, POSSIBILITY b3; b3: {HUM};"
        "b4: person.n.01 x2, EQU x2 hearer, POSSIBILITY b5; b5: hum.v.01 e2, Agent e2 x2",
    ),
    "instead of": (
        "hum instead|NOT|ADV/pp of|REL|pp/np|Theme a kite",
        f"b1: person.n.01 x1, EQU x1 hearer, {HUM}, NEGATION b2; b2: kite.n.03 x2, Theme e1 x2",
    ),
    "a relative clause": (
        r"a kite that|AND|(n\n)/(s:dcl/np) I mended",
        f"b1: kite.n.03 x2, {ME}, {PAST}, {MENDING}, event.v.01 e2, Participant e2 x2",
    ),
    "a reduced relative": (
        "a otter humming|EXG|ING|hum.v.01|Agent is calm",
        f"b1: otter.n.01 x1, {HUM}, {NOW}, {CALM}",
    ),
    "subject control": (
        "I tried|EPS|VP/TO|try.v.01|Theme,Agent to hum",
        f"b1: {ME}, {PAST}, try.v.01 e2, Agent e2 x1, Theme e2 e1, Time e2 t1, {HUM}",
    ),
    "object control": (
        "Bo urged|EPS|(VP/TO)/np|urge.v.01|Recipient,Topic,Agent I to hum",
        f"{BO}; b1: {ME}, {PAST}, urge.v.01 e2, Agent e2 x2, Recipient e2 x1, Topic e2 e1,"
        f"Time e2 t1, {HUM}",
    ),
    "an attitude": (
        "Bo doubts|ENS|VP/s:em|doubt.v.01|Topic,Agent that|SUB|s:em/s:dcl I hums",
        f"{BO}; b1: {NOW}, doubt.v.01 e2, Agent e2 x2, Time e2 t1, Proposition e2 b2,"
        f"ATTRIBUTION b2; b2: {ME}, {HUMMING}",
    ),
    "there is": (
        "there|NIL|np:thr is|ENS|VP/np|be.v.03|Theme,Equal|=be not a kite",
        f"b1: {NOW}, NEGATION b2; b2: kite.n.03 x1, be.v.03 e1, Theme e1 x1, Time e1 t1",
    ),
    "who": (
        "who|QUE|s:wq/VP|person.n.01|Name hummed ?|QUE|.",
        f"b1: person.n.01 x1, Name x1 ?, {PAST}, {HUMMING}",
    ),
    "where": (
        "where|QUE|s:wq/s:q|location.n.01|Location,Equal did|PST|(s:q/INF)/np I hum",
        f"b1: location.n.01 x2, EQU x2 ?, Location e1 x2, {ME}, {PAST}, {HUMMING}",
    ),
    "how many": (
        "how|QUE|(s:wq/VP)/n|Quantity many|QUV|n/n|Quantity|=+ otter hums",
        f"b1: otter.n.01 x1, Quantity x1 ?, {NOW}, {HUMMING}",
    ),
    "how tall": (
        "how|QUE|(s:wq/(s:q/ADJ))/ADJ tall|DEG|ADJ|tall.a.01|Attribute is|NOW|(s:q/ADJ)/np Ada",
        f"{ADA}; b1: {NOW}, {TALL}, Value s1 ?",
    ),
    "an order": ("hum !|EMP|.", f"b1: person.n.01 x1, EQU x1 hearer, {HUM}"),
    "a comparative": (
        "Ada is taller|MOR|ADJ/pp|tall.a.01|Attribute than|REL|pp/np|Co-Theme Bo",
        f"{ADA}; {BO}; b1: {NOW}, {TALL}, more.r.01 s2, Degree s1 s2, Theme s2 x1, Co-Theme s2 x2",
    ),
    "an equative": (
        "Ada is as|EQU|(ADJ/pp)/ADJ|Theme calm as|REL|pp/np|Co-Theme Bo",
        f"{ADA}; {BO}; b1: {NOW}, {CALM}, as.r.01 s2, Degree s1 s2, Theme s2 x1, Co-Theme s2 x2",
    ),
    "a superlative": (
        "the calmest|TOP|n/n|calm.a.01|Attribute otter hums",
        "b2: otter.n.01 x1, calm.a.01 s1, Attribute x1 s1, most.r.01 s2, Degree s1 s2, PRE b1;"
        f"b1: {NOW}, {HUMMING}",
    ),
    "too": (
        "I is too|INT|(ADJ/TO)/ADJ calm to hum",
        f"b1: {ME}, {NOW}, {CALM}, NEGATION b2; b2: POSSIBILITY b3; b3: {HUM}",
    ),
    "a measure": (
        r"I is two|QUC|n/n|Quantity|=2 ells|UOM|n|ell.n.01"
        r" tall|DEG|ADJ\np|tall.a.01|Value,Attribute",
        f"b1: {ME}, {NOW}, {TALL}, Value s1 x2, measure.n.02 x2, Quantity x2 2, Unit x2 x3,"
        "ell.n.01 x3",
    ),
    "a bound on a number": (
        "over|MOR|(n/n)/(n/n) nine|QUC|n/n|Equal|=9 otter hums",
        "b1: otter.n.01 x1, Quantity x1 x2, quantity.n.01 x2, quantity.n.01 x3, EQU x3 9,"
        f"LES x3 x2, {NOW}, {HUMMING}",
    ),
    "an age": (
        "I is nine|QUC|ADJ|Theme|=9",
        f"b1: {ME}, {NOW}, old.a.01 s1, Attribute x1 s1, Time s1 t1, Value s1 x2,"
        "measure.n.02 x2, Quantity x2 9, Unit x2 year",
    ),
    "a date": (
        r"I hummed on|REL|ADV/np|Time 3|DOM|n/n|Equal May|MOY|n 1901|YOC|n\n|Equal",
        f"b1: {ME}, {PAST}, {HUMMING}, DayOfMonth t1 03, MonthOfYear t1 05, YearOfCentury t1 1901",
    ),
    "a clock time": (
        "it|PRO|np|time.n.08 is|NOW|VP/np 4:45|CLO|n|=16:45",
        f"b1: {NOW}, ClockTime t1 16:45",
    ),
    "yesterday": (
        "I hummed yesterday|PST|ADV|=day",
        f"b1: {ME}, {PAST}, {HUMMING}, day.n.03 t2, day.n.03 t3, TIN now t2, TAB t3 t2, TIN t1 t3",
    ),
    "ago": (
        r"I hummed a week|CON|n|week.n.01 ago|PST|ADV\np",
        f"b1: {ME}, {PAST}, {HUMMING}, week.n.01 x2, TAB t1 x2, TAB x2 now",
    ),
    "a score": (
        "I won|EPS|VP|win.v.01|Agent 7-5|SCO|ADV|Extent",
        f"b1: {ME}, {PAST}, win.v.01 e1, Agent e1 x1, Time e1 t1, Extent e1 x2, score.n.03 x2,"
        "Value x2 7-5",
    ),
    "a region": (
        "I hums under|REL|ADV/np|Location a kite",
        f"b1: {ME}, {NOW}, {HUMMING}, Location e1 x3, location.n.01 x3, kite.n.03 x2, SZP x2 x3",
    ),
    "a compound and a particle verb": (
        "I patched|EPS|(VP/np)/pr|mend.v.01|Patient,Agent up|REL|pr a"
        " silk|CON|n/n|silk.n.01|MadeOf kite",
        f"b1: {ME}, {PAST}, {MENDING}, kite.n.03 x2, MadeOf x2 x3, silk.n.01 x3",
    ),
    "an origin": (
        "a Welsh|GPO|n/n|country.n.02|Source|=wales otter hums",
        "b2: country.n.02 x2, Name x2 wales, PRE b1;"
        f"b1: otter.n.01 x1, Source x1 x2, {NOW}, {HUMMING}",
    ),
    "two sentences": (
        "Ada hums . // she is calm .",
        f"{ADA}, PRE b2; b1: {NOW}, {HUMMING}, CONTINUATION b2; b2: {CALM}",
    ),
    "a greeting": (
        "howdy|GRE|s:intj",
        "b1: say.v.01 e1, Agent e1 speaker, Theme e1 x1, howdy.n.01 x1",
    ),
}


@pytest.mark.parametrize(("sentence", "expected"), CASES.values(), ids=CASES)
def test_construction(sentence, expected):
    comparison = compare(boxed(sentence).drs, drs(expected))
    assert [*map(str, comparison.only_first), *map(str, comparison.only_second)] == []
