"""The sizes and delays that both sides count on. Times are in seconds."""

from typing import Final

LARGEST_PACKET: Final = 64 * 1024
MOST_PEOPLE: Final = 64
MOST_LISTED: Final = MOST_PEOPLE + 1
"""A host who sits out comes on top."""
MOST_SHARERS: Final = 6
"""On one device."""
MOST_ROUNDS: Final = 30
MOST_FINAL_GAMES: Final = 5
MOST_MINUTES: Final = 12 * 60
MOST_TEAMS: Final = 16
REMOVALS_KEPT: Final = 8
"""So many of the latest can be undone."""
MOST_STANDINGS: Final = 192
MOST_GUESSES: Final = 128
MESSAGES_A_SECOND: Final = 20
CHAT_LINES: Final = 12
LONGEST_TURN: Final = 3600
MOVES_TOLD: Final = 64
RECORDS_KEPT: Final = 3
"""Of each player's latest games, for one who was not there to see them end."""

HEARTBEAT: Final = 1.0
HELLO_EVERY: Final = 2.0
REPEAT_EVERY: Final = 0.4
ANSWER_WITHIN: Final = 3.0

# A client calls itself offline after this much silence, and the host drops any request sent
# longer ago than this. So once a screen says "offline", no earlier key press can still land.
SILENCE: Final = 5.0
AWAY_AFTER: Final = 6.5
STAND_IN_AFTER: Final = 15.0

FINAL_WAITS: Final = 60.0
"""In all, for finalists who are away."""
ANYONE_GOES_ON_AFTER: Final = 120.0
"""Once a deal has been held for so long, any guest may go on without those who are away."""
