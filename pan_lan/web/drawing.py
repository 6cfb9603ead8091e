"""The templates. Whatever they are given is escaped, so a player's words stay words."""

from functools import lru_cache
from zlib import crc32

from jinja2 import Environment, PackageLoader, StrictUndefined

from pan_lan.presentation.language import current_voice
from pan_lan.presentation.words.browser import labels
from pan_lan.web.isolation import isolated_in_html


def draw(template: str, **contents: object) -> str:
    """In the language of the voice that is speaking."""
    language = current_voice().language
    html = _templates.get_template(template).render(contents, language=language)
    return isolated_in_html(html.strip())


def load_templates() -> None:
    """Ahead of the first game, which would otherwise wait while they are compiled."""
    for name in _templates.list_templates():
        _templates.get_template(name)


class _Labels:
    """One global for every language, since Jinja runs an import again if it needs a context."""

    def __getitem__(self, name: str) -> str:
        return _labels_in(current_voice().language)[name]


@lru_cache
def _labels_in(language: str) -> dict[str, str]:
    return labels()


def _kind(display: object) -> str:
    return type(display).__name__


def _likeness(name: str) -> tuple[int, int]:
    """An animal and a colour, each from 1 to 6. A name has the same on every screen."""
    animal, colour = divmod(crc32(name.encode()) % 36, 6)
    return animal + 1, colour + 1


@lru_cache(maxsize=1)
def _qr_path(rows: tuple[tuple[int, ...], ...]) -> str:
    dark = ((x, y) for y, row in enumerate(rows) for x, module in enumerate(row) if module)
    return "".join(f"M{x} {y}h1v1h-1z" for x, y in dark)


_templates = Environment(
    loader=PackageLoader("pan_lan.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(say=_Labels())
_templates.filters.update(kind=_kind, likeness=_likeness, qr_path=_qr_path)
