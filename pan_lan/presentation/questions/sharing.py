"""On a shared device, asking which of its people a choice is made by."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps

from pan_lan.client.scene import Scene
from pan_lan.presentation.choices import CommonChoice, LocalAction, MadeBy, TableChoice
from pan_lan.presentation.language import _
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.protocol.requests import Guess, React, Say

Options = list[Option[TableChoice]]


def personal(offer: Callable[[Scene], Options]) -> Callable[[Scene], Options]:
    """For options that concern one person. On a shared device, each first asks who that is."""

    @wraps(offer)
    def offered(scene: Scene) -> Options:
        if not scene.sharers:
            return offer(scene)
        by_title = defaultdict[str, list[Option[TableChoice]]](list)
        for sharer in scene.sharers:
            for option in offer(sharer):
                named = replace(_made_by(sharer, option), title=sharer.my_name, details=())
                by_title[option.title].append(named)
        return [
            Option(title, key=people[0].key, then=partial(_who, title, people))
            for title, people in by_title.items()
        ]

    return offered


def who_sends(scene: Scene, request: Say | React | Guess) -> Question[TableChoice]:
    """Asked afterwards, so that a line of chat or a reaction still starts with one key."""
    is_a_guess = isinstance(request, Guess)
    options: Options = [
        Option(sharer.my_name, MadeBy(sharer.me, request))
        for sharer in scene.sharers
        if sharer.may_guess or not is_a_guess
    ]
    return Question(_("Whose guess is it?") if is_a_guess else _("Who says that?"), options)


def comings_and_goings(scene: Scene) -> Options:
    add: Option[TableChoice] = Option(
        _("Add a player here"), LocalAction.ADD_A_PLAYER, (_("on this device"),)
    )
    return [add, *one_leaves(scene)]


def one_leaves(scene: Scene) -> Options:
    return _leave(scene) if len(scene.sharers) > 1 else []


@personal
def _leave(scene: Scene) -> Options:
    """The evening counts on the host's key and the deputy's, so those two can only sit out."""
    deputy = scene.room.deputy
    if scene.is_owner or (deputy and deputy.person == scene.me):
        return []
    return [Option(_("One of us leaves"), LocalAction.LEAVE_THE_DEVICE)]


def _who(title: str, people: Options) -> Question[TableChoice]:
    options = [replace(person, key="") for person in people]
    return Question(_("{choice}: who?").format(choice=title), options)


def _made_by(sharer: Scene, option: Option[TableChoice]) -> Option[TableChoice]:
    if then := option.then:

        def next_question() -> Question[TableChoice]:
            question = then()
            return replace(question, options=[_made_by(sharer, o) for o in question.options])

        return replace(option, then=next_question)
    if option.choice is None or isinstance(option.choice, CommonChoice):
        return option
    return replace(option, choice=MadeBy(sharer.me, option.choice))
