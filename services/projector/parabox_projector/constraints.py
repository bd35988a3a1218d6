"""A person's corrections to one token, as limits on its readings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from parabox_core.category import Category, parse_category
from parabox_core.correction import Correction, Layer
from parabox_core.document import Token
from parabox_core.formats.spelling import read_roles, read_value
from parabox_projector.binding import Candidate
from parabox_projector.frames import SKIP, Tag
from parabox_projector.graph import Word

_CHANGED = 4.0
_OTHER_WORD = 8.0
_OTHER_ROLES = 3.0


@dataclass(frozen=True, slots=True)
class Fixed:
    """The values that a token must have. A layer that nobody corrected is None."""

    sem: str | None = None
    cat: Category | None = None
    sym: str | None = None
    sns: str | None = None
    rol: tuple[str, ...] | None = None
    unlinked: bool = False

    @staticmethod
    def of(token: Token, corrections: Iterable[Correction]) -> "Fixed | None":
        values = {it.layer: it.value for it in corrections if it.start <= token.start < it.end}
        fixed = Fixed(
            values.get(Layer.SEM),
            parse_category(values[Layer.CAT]) if Layer.CAT in values else None,
            read_value(values[Layer.SYM]) if Layer.SYM in values else None,
            read_value(values[Layer.SNS]) if Layer.SNS in values else None,
            read_roles(values[Layer.ROL]) if Layer.ROL in values else None,
            values.get(Layer.LINK) == "",
        )
        return None if fixed == Fixed() else fixed

    def scores(self, tags: Sequence[Tag], scores: Sequence[float]) -> dict[Tag, float]:
        """Each tag with the fixed values put in. One that had them anyway is likelier."""
        found: dict[Tag, float] = {}
        for tag, score in zip(tags, scores, strict=True):
            new = Tag(self.sem or tag.sem, self.cat or tag.cat)
            if new.cat or new == SKIP:
                score -= _CHANGED * ((new.sem != tag.sem) + (new.cat is not tag.cat))
                found[new] = max(score, found.get(new, score))
        return found

    def reconsider(self, candidate: Candidate, english: Sequence[Word]) -> None:
        """Favour a reading that has the fixed symbol, sense or roles anyway."""
        token = candidate.anchor.token if candidate.anchor else Token("", 0, 0)
        if self.sns and self.sns != token.sns and any(it.token.sns == self.sns for it in english):
            candidate.cost += _OTHER_WORD
        if self.sym and self.sym != token.sym and any(it.token.sym == self.sym for it in english):
            candidate.cost += _OTHER_WORD
        if self.rol and self.rol != candidate.roles:
            candidate.cost += _OTHER_ROLES

    def applied(self, token: Token) -> Token:
        return token._replace(
            sym=token.sym if self.sym is None else self.sym,
            sns=token.sns if self.sns is None else self.sns,
            rol=token.rol if self.rol is None else self.rol,
            confidence=1.0 if self.sem and self.cat else token.confidence,
        )
