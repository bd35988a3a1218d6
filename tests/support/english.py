"""Annotates the tests' English sentences from a small dictionary. `word#2` is a second reading."""

from parabox_core.document import Document
from parabox_core.formats import parse_documents

VP = r"(s\np)\(s\np)"
DICTIONARY = rf"""
Tom tom PER n male.n.02
Mary mary PER n female.n.02
John john PER n male.n.02
Daniel daniel PER n male.n.02
Tom~Miller tom~miller PER n male.n.02
Paris paris GPE n city.n.01
London london GPE n city.n.01
I speaker PRO np
me speaker PRO np
we speaker PRO np
you hearer PRO np
he male PRO np male.n.02
him male PRO np male.n.02
she female PRO np female.n.02
her female PRO np female.n.02
they person PRO np person.n.01
my speaker HAS np/(n/pp) O Of
our speaker HAS np/(n/pp) O Of
his male HAS np/(n/pp) male.n.02 Of
's 's HAS (np/(n/pp))\np O Of
who person QUE s:wq/(s:dcl\np) person.n.01 Name
who#2 person QUE s:wq/(s:q/np) person.n.01 Name
where location QUE s:wq/(s:q/pp) location.n.01 Name
everybody person AND np person.n.01
somebody person DIS np person.n.01
nobody person NOT np person.n.01
nothing entity NOT np entity.n.01
something entity DIS np entity.n.01
the the DEF np/n
a a DIS np/n
every every AND np/n
many + QUV n/n O Quantity
three 3 QUC n/n O Quantity
twenty-one 21 QUC n/n O Quantity
30 30 QUC n/n O Quantity
2,500 2500 QUC n/n O Quantity
third 3 ORD n/n O Order
7:30 07:30 CLO n
1984 1984 YOC n
dog dog CON n dog.n.01
dogs dog CON n dog.n.01
cat cat CON n cat.n.01
man man CON n man.n.01
book book CON n book.n.01
books book CON n book.n.01
car car CON n car.n.01
door door CON n door.n.01
table table CON n table.n.02
light light CON n light.n.02
coffee coffee CON n coffee.n.01
tea tea CON n tea.n.01
war war CON n war.n.01
teacher teacher ROL n teacher.n.01
father father ROL n/pp father.n.01
sister sister ROL n/pp sister.n.01
red red COL n/n red.a.01 Colour
tired tired IST s:adj\np tired.a.01 Experiencer
older old MOR (s:adj\np)/pp old.a.01 Attribute
very very INT (s:adj\np)/(s:adj\np) very.r.01 Degree
is be NOW (s:dcl\np)/(s:adj\np)
are be NOW (s:dcl\np)/(s:adj\np)
am be NOW (s:dcl\np)/(s:adj\np)
was be PST (s:dcl\np)/(s:adj\np)
is#2 be ENS (s:dcl\np)/np be.v.02 Co-Theme,Theme
is#3 be NOW (s:q/(s:adj\np))/np
was#2 be PST (s:dcl\np)/(s:pss\np)
does do NOW (s:dcl\np)/(s:b\np)
does#2 do NOW (s:q/(s:b\np))/np
will will FUT (s:dcl\np)/(s:b\np)
can can POS (s:dcl\np)/(s:b\np)
must must NEC (s:dcl\np)/(s:b\np)
not not NOT {VP}
never time NOT (s\np)/(s\np) time.n.01
always time AND (s\np)/(s\np) time.n.01
tomorrow day FUT {VP} day.n.03
sleeps sleep ENS s:dcl\np sleep.v.01 Agent
sleep sleep EXS s:b\np sleep.v.01 Agent
work work EXS s:b\np work.v.02 Agent
works work ENS s:dcl\np work.v.02 Agent
work#2 work ENS s:dcl\np work.v.02 Agent
worked work EPS s:dcl\np work.v.02 Agent
died die EPS s:dcl\np die.v.01 Patient
lied lie EPS s:dcl\np lie.v.05 Agent
arrived arrive EPS s:dcl\np arrive.v.01 Theme
flew fly EPS s:dcl\np fly.v.05 Theme
live live EXS (s:b\np)/pp live.v.01 Theme
loves love ENS (s:dcl\np)/np love.v.01 Stimulus,Experiencer
love love EXS (s:b\np)/np love.v.01 Stimulus,Experiencer
like like ENS (s:dcl\np)/np like.v.03 Stimulus,Experiencer
has have ENS (s:dcl\np)/np have.v.01 Theme,Pivot
sees see ENS (s:dcl\np)/np see.v.01 Stimulus,Experiencer
drinks drink ENS (s:dcl\np)/np drink.v.01 Patient,Agent
bought buy EPS (s:dcl\np)/np buy.v.01 Theme,Agent
killed kill EPS (s:dcl\np)/np kill.v.01 Patient,Agent
killed#2 kill EXS s:pss\np kill.v.01 Patient
closed close EXS s:pss\np close.v.01 Patient
turned turn~on EPS ((s:dcl\np)/np)/pr turn_on.v.01 Patient,Agent
gave give EPS ((s:dcl\np)/pp)/np give.v.03 Theme,Agent
knows know ENS (s:dcl\np)/s:em know.v.01 Stimulus,Experiencer
that that SUB s:em/s:dcl
and and GRP conj
or or DIS conj
than than REL pp/np O Co-Theme
to to REL pp/np O Recipient
to#2 to REL ({VP})/np O Destination
from from REL ({VP})/np O Source
at at REL ({VP})/np O Time
in in REL ({VP})/np O Time
before before REL ({VP})/np O Time
with with REL ({VP})/np O Co-Agent
by by REL ({VP})/np O Agent
on on REL ({VP})/np O Location
on#2 on REL pr
do do NOW (s:b\np)/(s:b\np)
do#2 do NOW (s:q/(s:b\np))/np
let let FUT (s:dcl/(s:b\np))/np
us speaker PRO np
it entity PRO np entity.n.01
himself male REF np male.n.02
this entity PRX np/n
one entity CON n entity.n.01
any any DIS np/n
what entity QUE s:wq/(s:q/np) entity.n.01 Equal
to#3 to NIL (s:to\np)/(s:b\np)
about about REL pp/np O Topic
talks talk ENS (s:dcl\np)/pp talk.v.02 Agent
wants want ENS (s:dcl\np)/(s:to\np) want.v.01 Theme,Pivot
wanted want EPS (s:dcl\np)/(s:to\np) want.v.01 Theme,Pivot
want want EXS (s:b\np)/(s:to\np) want.v.01 Theme,Pivot
said say EPS (s:dcl\np)/s:dcl say.v.01 Topic,Agent
buy buy EXS (s:b\np)/np buy.v.01 Theme,Agent
have have EXS (s:b\np)/np have.v.01 Theme,Pivot
help help EXS (s:b\np)/np help.v.01 Beneficiary,Agent
be be NIL (s:b\np)/(s:adj\np)
sure sure IST (s:adj\np)/s:dcl certain.a.02 Stimulus,Experiencer
and#2 and COO conj
know know EXS (s:b\np)/s:em know.v.01 Stimulus,Experiencer
put put EXS ((s:b\np)/pp)/np put.v.01 Theme,Agent
onto onto REL pp/np O Destination
of of REL ({VP})/np O Causer
cancer cancer CON n cancer.n.01
gave#2 give EPS ((s:dcl\np)/np)/np give.v.03 Recipient,Theme,Agent
wrote write EPS (s:dcl\np)/np write.v.01 Result,Agent
letter letter CON n letter.n.01
kitchen kitchen CON n/n kitchen.n.01 Location
, , NIL (s:q\s:dcl)/(s:q/(s:adj\np))
is#4 be NOW (s:q/(s:adj\np))/np
n't not NOT s\s
. . NIL .
? ? QUE .
"""
LAYERS = {line.split()[0]: line.split()[1:] for line in DICTIONARY.strip().splitlines()}


def annotate(sentence: str) -> Document:
    forms, rows = [], []
    for word in sentence.split():
        sym, sem, cat, *rest = LAYERS.get(word) or LAYERS[word.lower()]
        sense, roles = (*rest, *("O", "")[len(rest) :])
        forms.append(form := word.partition("#")[0])
        rows.append("\t".join([form, form, sym, sem, cat, sense, f"[{roles}]"]))
    text = " ".join(forms).replace("~", " ")
    lines = ["# newdoc id = test", f"# raw sent = {text}", *rows]
    (document,) = parse_documents("\n".join(lines) + "\n", "test.conll")
    return document
