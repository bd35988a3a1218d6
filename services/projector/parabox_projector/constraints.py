"""A person's corrections to one token, as limits on its readings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from parabox_core.category import Category, parse_category
from parabox_core.correction import Correction, Layer
from parabox_core.document import Token
from parabox_core.formats.spelling import read_roles, read_value
from parabox_projector.binding import Candidate
from parabox_projector.frames import Tag

_OTHER_WORD = 12.0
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

    def tags(self, proposed: Sequence[Tag]) -> tuple[Tag, ...]:
        """The proposed tags that agree, or else the proposed tags with the fixed values put in."""
        changed = [Tag(self.sem or tag.sem, self.cat or tag.cat) for tag in proposed]
        agreeing = [new for new, old in zip(changed, proposed, strict=True) if new == old]
        return tuple(agreeing or dict.fromkeys(tag for tag in changed if tag.cat))

    def cost(self, candidate: Candidate) -> float:
        """A reading that has the fixed symbol, sense or roles anyway is the likelier one."""
        token = candidate.anchor.token if candidate.anchor else Token("", 0, 0)
        other_word = self.sns not in (None, token.sns) or self.sym not in (None, token.sym)
        other_roles = bool(self.rol) and self.rol != candidate.roles
        return _OTHER_WORD * other_word + _OTHER_ROLES * other_roles

    def applied(self, token: Token) -> Token:
        return token._replace(
            sym=token.sym if self.sym is None else self.sym,
            sns=token.sns if self.sns is None else self.sns,
            rol=token.rol if self.rol is None else self.rol,
            confidence=1.0 if self.sem and self.cat else token.confidence,
        )
