"""Other languages' shapes give the English DRS, and other meanings do not."""

import pytest

from boxer.notation import boxed
from parabox_core.equality import same_drs

ICH = "ich|PRO|np|=speaker"
DRACHEN = "den|DEF|np/n Drachen|CON|n|kite.n.03"
STOP = r".|NIL|s:dcl\s:dcl"
LIKE = "like|EXS|INF/np|like.v.03|Stimulus,Experiencer"
TAKO = r"ø|DEF|np/n 凧|CON|n|kite.n.03 を|NIL|np\np"
WATASHI = r"私|PRO|np|=speaker は|NIL|np\np"

SAME = {
    "a perfect for a past, verb last": (
        "I mended the kite",
        rf"{ICH} habe|NOW|VP/PT {DRACHEN} geflickt|EXT|PT\np|mend.v.01|Patient,Agent {STOP}",
    ),
    "object first, verb second": (
        "I mended the kite",
        rf"{DRACHEN} flickte|EPS|VP/np|mend.v.01|Agent,Patient {ICH} {STOP}",
    ),
    "adverb first, verb second": (
        "I hummed yesterday|PST|ADV|=day",
        f"gestern|PST|(s:dcl/np)/VP|=day summte|EPS|VP|hum.v.01|Agent {ICH} {STOP}",
    ),
    "negation after a finite verb": (
        "I did not mend the kite",
        f"{ICH} flickte|EPS|VP/np|mend.v.01|Patient,Agent {DRACHEN} nicht|NOT|ADV {STOP}",
    ),
    "negation between object and participle": (
        "I did not mend the kite",
        rf"{ICH} habe|NOW|VP/PT {DRACHEN} nicht|NOT|PT/PT"
        r" geflickt|EXT|PT\np|mend.v.01|Patient,Agent",
    ),
    "a modal gathers the object before negation": (
        "I can not mend the kite",
        rf"{ICH} kann|POS|VP/INF {DRACHEN} nicht|NOT|VP\VP"
        r" flicken|EXS|INF\np|mend.v.01|Patient,Agent",
    ),
    "a separable verb": (
        "I mended the kite",
        f"{ICH} besserte|EPS|(VP/pr)/np|mend.v.01|Patient,Agent {DRACHEN} aus|REL|pr",
    ),
    "a contraction": (
        "I hums in|REL|ADV/np|Location the barn|CON|n|barn.n.01",
        f"{ICH} summe|ENS|VP/pp|hum.v.01|Agent im|DEF|pp/n|Location Stall|CON|n|barn.n.01",
    ),
    "a dummy reflexive": (
        "I does not hum",
        f"{ICH} x|ENS|VP/np|hum.v.01|Equal,Agent mich|NIL|np nicht|NOT|ADV",
    ),
    "a name in the genitive": (
        r"Bo 's|HAS|(np/n)\np|Owner otter hums",
        "Bos|PER|np/n|male.n.02|Owner|=bo otter hums",
    ),
    "an owner after the noun": (
        r"Bo 's|HAS|(np/n)\np|Owner otter hums",
        r"la|DEF|np/n otter di|REL|(n\n)/np|Owner Bo hums",
    ),
    "a relative after the noun": (
        r"Bo 's|HAS|(np/(n/pp))\np|Of aunt|ROL|n/pp|aunt.n.01 hums",
        "la|DEF|np/n zia|ROL|n/pp|aunt.n.01 di|REL|pp/np|Of Bo hums",
    ),
    "a possessive with an article": (
        "my|HAS|np/(n/pp)|Of|=speaker aunt|ROL|n/pp|aunt.n.01 hums",
        "la|DEF|np/n mia|HAS|n/n|Of|=speaker zia|ROL|n|aunt.n.01 hums",
    ),
    "a subject in the auxiliary": (
        "I did not mend the kite",
        "non|NOT|s:dcl/s:dcl ho|NOW|s:dcl/PT|=speaker riparato|EXT|PT/np|mend.v.01|Patient,Agent"
        " l'|DEF|np/n aquilone|CON|n|kite.n.03",
    ),
    "an empty subject and a clitic": (
        "she mended it",
        r"ø|PRO|np|=female lo|PRO|np|=entity riparò|EPS|VP\np|mend.v.01|Patient,Agent",
    ),
    "a subject after its passive verb": (
        "a kite was|PST|VP/PSS mended|EXS|PSS|mend.v.01|Patient",
        "fu|PST|VP/PSS riparato|EXS|PSS/np|mend.v.01|Patient a kite",
    ),
    "a light verb, with its arguments in another order": (
        "it|NIL|np took|EPS|((VP/TO)/np)/np|take.v.02|Duration I a week|CON|n|week.n.01 to hum",
        r"ø|NIL|np I hum a 週|CON|n|week.n.01 かかった|EPS|((VP\np)\INF)\np|take.v.02|Duration",
    ),
    "a question tag": ("I hums", r"I hums oder|QUE|s:q\s:dcl|female.n.02 ?|QUE|s:q\s:q"),
    "a dative experiencer": (
        f"I does not {LIKE} the kite",
        r"non|NOT|s/s mi|PRO|pp|Experiencer|=speaker piace|ENS|(s:dcl\pp)/np|like.v.03|Stimulus"
        " the kite",
    ),
    "an adjective after its noun": (
        "a calm|IST|n/n|calm.a.01|Attribute otter hums",
        r"a otter calma|IST|n\n|calm.a.01|Attribute hums",
    ),
    "a year with an article, and with no preposition": (
        "I hummed nel|DEF|ADV/n|Time 1901|YOC|n",
        "I hummed 1901|YOC|ADV|Time",
    ),
    "a vague amount": (
        "lots|QUV|n/pp|=+ of|REL|pp/np|Equal otter hums",
        "viele|QUV|n/n|=+ otter hums",
    ),
    "particles, with negation and tense as suffixes": (
        "I did not mend the kite",
        rf"{WATASHI} {TAKO} 直さ|EXS|INF\np|mend.v.01|Patient,Agent"
        r" なかっ|NOT|INF\INF た|PST|VP\INF",
    ),
    "scrambling, and an adverb before the verb": (
        "I mended the kite calmly|IST|ADV|calmly.r.01|Manner",
        rf"{TAKO} {WATASHI} 静かに|IST|PREADV|calmly.r.01|Manner"
        r" 直した|EPS|VP\np|mend.v.01|Agent,Patient",
    ),
    "a postposition and a modal suffix": (
        "I can not hum with|REL|ADV/np|Co-Agent Ada",
        rf"{WATASHI} Ada と|REL|PREADV\np|Co-Agent 歌|EXS|INF|hum.v.01|Agent える|POS|VP\INF"
        r" ない|NOT|VP\VP",
    ),
    "a relative clause before its noun": (
        r"the otter that|AND|(n\n)/VP hummed is calm",
        r"ø|DEF|np/n hummed ø|AND|(n/n)\(s\np) otter は|NIL|np\np calm です|NOW|VP\ADJ",
    ),
    "a condition before or after": (
        "if|SUB|(s/s)/s:dcl I hums you can hum",
        r"you can hum if|SUB|(s\s)/s:dcl I hums",
    ),
}

DIFFERENT = {
    "who does what": ("Ada mended Bo", "Bo mended Ada"),
    "negation": ("I does hum", "I does not hum"),
    "negation and a modal": ("I can not hum", "I can not|NOT|INF/INF hum"),
    "negation and a quantifier": ("not|NOT|np/np every otter hums", "every otter does not hum"),
    "negation in a preposition": (
        "I hums with|REL|ADV/np|Instrument a kite",
        "I hums without|NOT|ADV/np|Instrument a kite",
    ),
    "negation on an adjective": (
        "a calm|IST|n/n|calm.a.01|Attribute otter",
        "a not|NOT|(n/n)/(n/n) calm|IST|n/n|calm.a.01|Attribute otter",
    ),
    "tense": ("I hums", "I hummed"),
    "an article": ("a otter hums", "the otter hums"),
    "the person in an auxiliary": (
        "sono|NOW|s:dcl/ADJ|=speaker calm",
        "sei|NOW|s:dcl/ADJ|=hearer calm",
    ),
    "before and after": (
        "I hummed before|REL|ADV/np|Time the kite",
        "I hummed after|REL|ADV/np|Time the kite",
    ),
    "a word with no sense": ("a otter hums", "a otter|CON|n hums"),
}


@pytest.mark.parametrize(("first", "second"), SAME.values(), ids=SAME)
def test_same_meaning(first, second):
    assert same_drs(boxed(first).drs, boxed(second).drs)


@pytest.mark.parametrize(("first", "second"), DIFFERENT.values(), ids=DIFFERENT)
def test_different_meaning(first, second):
    assert not same_drs(boxed(first).drs, boxed(second).drs)
