"""A question and its options."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from pan_lan.engine.cards import Card
from pan_lan.presentation.choices import CommonChoice
from pan_lan.presentation.language import _

C = TypeVar("C", covariant=True)
T = TypeVar("T")


@dataclass(frozen=True)
class Option(Generic[C]):
    title: str
    choice: C | CommonChoice | None = None
    details: tuple[str, ...] = ()
    key: str = ""
    card: Card | None = None
    then: Callable[[], "Question[C]"] | None = None
    """Choosing this asks another question in place of doing anything."""
    stays: bool = False
    """Choosing this leaves the question open, as a setting does."""
    minor: bool = False
    """It is offered elsewhere too, so a narrow screen may leave it out."""

    @property
    def available(self) -> bool:
        return self.choice is not None or self.then is not None


@dataclass(frozen=True)
class Question(Generic[C]):
    prompt: str = ""
    options: Sequence[Option[C]] = ()
    default: int | None = 0
    """What Enter alone chooses."""
    topic: Hashable = None
    """A question with another topic is a new one, and starts again from its default."""
    default_leads: bool = False
    """Until the player moves the highlight, it goes to whichever option becomes the default."""
    way_out: str = ""
    """The title of the option that answers no, where "Close" or "Back" would not say so."""
    lists_people: bool = False
    """Once it is long, it can be searched by typing."""
    is_secret: bool = False
    """Its options are one person's hand, on a device that others will look at next."""

    @property
    def first_highlight(self) -> int | None:
        return self.default if self.options else None


def among_people(prompt: str, options: Sequence[Option[T]]) -> Question[T]:
    """A question whose default is to go back, so that no stray Enter picks on anyone."""
    return Question(prompt, options, len(options), lists_people=True)


def confirm(prompt: str, title: str, choice: T) -> Callable[[], Question[T]]:
    """A question whose default is to go back."""
    return lambda: Question(prompt, [Option(title, choice)], default=1, way_out=_("Cancel"))
