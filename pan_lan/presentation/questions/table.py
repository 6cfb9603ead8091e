"""What someone at a table is asked at each moment of the evening."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pan_lan.bots.expert import worth
from pan_lan.bots.solver.rule_sets import is_solved
from pan_lan.client.scene import GameScene, Scene
from pan_lan.engine.cards import without
from pan_lan.engine.events import TrickShown
from pan_lan.engine.moves import Move
from pan_lan.engine.view import View
from pan_lan.presentation.choices import LocalAction, TableChoice
from pan_lan.presentation.language import _
from pan_lan.presentation.questions import co_hosts, hosting, pastimes, rounds, schedule, teams
from pan_lan.presentation.questions.moves import disabled, hand_to_look_at, move_question
from pan_lan.presentation.questions.question import Option, Question
from pan_lan.presentation.words import absence, evening, hosts, sharing
from pan_lan.protocol.room import Room
from pan_lan.protocol.rounds import Rounds, Wait

Moment = Literal["lobby", "game", "result", "podium"]


def moment_of(scene: Scene, left_result: int | None = None) -> Moment:
    """`left_result` is the game whose result this player has left for the lobby."""
    game = scene.game
    if scene.room.over:
        return "podium"
    if scene.room.dealt_rounds:
        return "game" if game and not game.is_over else "result"
    if scene.room.rounds or game is None or (game.is_over and game.number == left_result):
        return "lobby"
    return "result" if game.is_over else "game"


def table_question(scene: Scene, moment: Moment, hints: bool = False) -> Question[TableChoice]:
    game = scene.game
    if moment == "podium":
        options = [Option(_("Leave"), LocalAction.LEAVE, key="q"), *pastimes.review(scene)]
        return Question(_("The evening is over. Thank you for playing!"), options, 0, moment)
    is_held = scene.adjourned or scene.room.shuffle or scene.room.is_changing_hosts
    if not scene.online or scene.turned_away or is_held:
        return Question()
    if scene.room.paused and scene.gives_orders:
        return Question("", [hosting.pause(scene.room)], 0, "paused")
    if scene.room.paused and scene.room.is_unattended:
        prompt = _("No co-host is here, so anyone can carry on.")
        return Question(prompt, [hosting.pause(scene.room)], None, "paused")
    if scene.benched:
        prompt = _("You seem to be away, so you sit out. Press any key to play again.")
        return Question(prompt, [Option(_("I'm back"), LocalAction.COME_BACK)], 0, "benched")
    if moment == "game" and game:
        return _in_game(scene, game, hints)
    now = scene.room.rounds
    question = _between_rounds(scene, now) if now else _between_games(scene, moment)
    # Its prompt says when the next deal comes, which a pause makes untrue.
    return replace(question, prompt="") if scene.room.paused else question


def game_question(game: GameScene, hints: bool = False) -> Question[TableChoice]:
    """This player's move; else their hand; else what the mover is choosing among."""
    board, view = game.board, game.view
    if game.asked and view:
        has_hints = hints and board.phase == "barrel" and is_solved(board.rules)
        worths = worth(view) if has_hints else None
        question = move_question(view, game.names, worths)
        question = _by_name(question, game, view) if game.shared_seats else question
        return replace(question, topic=(game.number, board.decision))
    if board.stage == "trick" and view:
        shown = game.beat.event if game.beat else None
        # Whoever laid last still holds that card on the board that the trick is staged on.
        laid_last = isinstance(shown, TrickShown) and view.seat in board.to_move
        gone = [shown.trick.cards[view.seat]] if isinstance(shown, TrickShown) and laid_last else []
        return hand_to_look_at(without(view.hand, set(gone) & set(view.hand)))
    if board.stage in ("turn", "dare") and board.to_move and not game.beat:
        return disabled(move_question(View(board, board.to_move[0]), game.names))
    return Question()


def _by_name(question: Question[Move], game: GameScene, view: View) -> Question[Move]:
    """Several people are looking, and must be told whose move it is."""
    task = "" if view.board.stage == "turn" else question.prompt
    prompt = f"{sharing.your_turn(game.names[view.seat])} {task}".strip()
    return replace(question, prompt=prompt, is_secret=bool(view.hand))


def _in_game(scene: Scene, game: GameScene, hints: bool) -> Question[TableChoice]:
    if game.is_still_in or not scene.wants_a_seat:
        return game_question(game, hints)
    if game.shows_a_pan or game.board.stage == "over":
        return Question()
    # Nothing is highlighted, so that a late Enter meant for a move chooses nothing here.
    if scene.may_guess:
        guess, topic = pastimes.guess(scene, game), ("guess", game.number, game.board.eliminated)
        return Question(guess.prompt, [*guess.options, *rounds.watch(scene)], None, topic)
    elsewhere: Sequence[Option[TableChoice]] = rounds.watch(scene)
    return Question("", [*pastimes.reactions(), *(elsewhere or [pastimes.chat()])], None, "idle")


def _between_games(scene: Scene, moment: Moment) -> Question[TableChoice]:
    room, topic = scene.room, (moment, scene.game and scene.game.number)
    lobby: Option[TableChoice] = Option(_("Lobby"), LocalAction.LOBBY, key="l")
    if not scene.gives_orders:
        options: list[Option[TableChoice]] = [pastimes.chat(), *pastimes.seat(scene)]
        options += _end_a_forgotten_hold(room)
        options += [*pastimes.review(scene), lobby] if moment == "result" else teams.my_team(scene)
        return Question(
            f"{evening.place_in_queue(scene)} {hosts.who_deals(room)}", options, None, topic
        )
    offer = [rounds.everyone_plays(room)] if rounds.has_outgrown_its_table(scene) else []
    if moment == "result":
        options = [hosting.deal(room, _("Rematch"), "r"), *offer, *pastimes.review(scene), lobby]
        prompt = hosts.who_deals(room) if room.deals_itself else _("Another game?")
        return Question(prompt, [*options, *co_hosts.hold(room), hosting.end()], 0, topic)
    options = [*offer, hosting.deal(room, _("Deal"), "d"), hosting.add_bot(room)]
    options += [hosting.remove(room, scene.me), hosting.configure(room), *co_hosts.hold(room)]
    if room.deals_itself:
        prompt = hosts.who_deals(room)
    elif offer:
        prompt = _("More people than seats? Everyone can play at once.")
    elif options[0].available:
        prompt = _("Deal when everyone is here.")
    else:
        prompt = _("Wait for a friend, or add a bot.")
    return Question(prompt, options, 0, topic)


def _between_rounds(scene: Scene, now: Rounds) -> Question[TableChoice]:
    room, topic = scene.room, (now.phase, now.round, now.is_final)
    options: list[Option[TableChoice]]
    if scene.is_in_a_game or (now.is_final and not _has_another_final_game(now)):
        # Their table, or the podium, is about to show.
        return Question()
    if now.wait:
        return _during_a_wait(scene, now, now.wait)
    if now.is_final:
        options = [*[hosting.pause(room)] * scene.gives_orders, pastimes.chat()]
        prompt = _("The next game starts by itself.")
        return Question(prompt, [*options, *pastimes.review(scene)], None, (topic, now.final_game))
    if now.phase == "playing" or not scene.gives_orders:
        options = [*rounds.watch(scene), *(rounds.hurry(room, now) if scene.gives_orders else [])]
        options += [pastimes.chat(), *pastimes.seat(scene), *pastimes.review(scene)]
        options += _end_a_forgotten_hold(room)
        options[:0] = teams.my_team(scene) if now.phase == "lobby" else []
        is_playing = now.phase == "playing"
        waiting = _("Waiting for the other tables.") if is_playing else hosts.who_deals(room)
        return Question(f"{evening.place_in_queue(scene)} {waiting}".strip(), options, None, topic)
    if now.phase == "lobby":
        options = [rounds.deal(room, now), rounds.change_format(room), hosting.add_bot(room)]
        options += [hosting.remove(room, scene.me), hosting.configure(room)]
        prompt = hosts.who_deals(room) if room.deals_itself else _("Deal when everyone is here.")
        return Question(prompt, options, 0, topic)
    options = [rounds.deal(room, now), *schedule.change_of_plan(now), rounds.who_plays(room)]
    options += co_hosts.hold(room)
    if now.arrangement.format == "free-play":
        options += [hosting.pause(room), hosting.end()]
    prompt = hosts.who_deals(room) if room.deals_itself else _("Deal when everyone is ready.")
    return Question(prompt, options, 0, topic)


def _has_another_final_game(now: Rounds) -> bool:
    is_over = all(summary.state == "over" for summary in now.tables)
    return is_over and 0 < now.final_game < now.schedule.final_games


def _during_a_wait(scene: Scene, now: Rounds, wait: Wait) -> Question[TableChoice]:
    """Nothing is highlighted, so that a second Enter after the Deal costs nobody their seat."""
    room = scene.room
    options: list[Option[TableChoice]] = [pastimes.chat(), *pastimes.review(scene)]
    if scene.gives_orders or wait.anyone_may_end_it:
        options.insert(0, rounds.go_on(room, wait))
    options += schedule.change_of_plan(now) if scene.gives_orders else pastimes.seat(scene)
    return Question(absence.how_long(room), options, None, ("wait", now.round))


def _end_a_forgotten_hold(room: Room) -> Sequence[Option[TableChoice]]:
    return co_hosts.hold(room) if room.held and room.is_unattended else []
