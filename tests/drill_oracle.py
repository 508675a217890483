"""The goals of drills, told without the code of the drills."""

from collections import deque

from spider_widget import IllegalMoveError


def has_gained(goal, start, end):
    def count(position):
        if goal == "card":
            return -sum(not card.face_up for column in position.columns for card in column)
        return (
            sum(not column for column in position.columns)
            if goal == "column"
            else -len(position.sets)
        )

    return count(end) > count(start)


def card_moves(position):
    return [move for move in position.legal_moves() if not move.is_deal]


def tables_along(start, moves):
    """The positions after each move, up to a deal or an illegal move."""
    position = start
    for move in moves:
        if move.is_deal:
            return
        try:
            position = position.after(move)
        except IllegalMoveError:
            return
        yield position


def passes_goal(goal, start, moves):
    return any(has_gained(goal, start, table) for table in tables_along(start, moves))


def fewest_moves(goal, start, position):
    """By plain breadth-first search. None if no line reaches the goal."""
    queue, seen = deque([(position, 0)]), {position}
    while queue:
        position, length = queue.popleft()
        if has_gained(goal, start, position):
            return length
        for end in map(position.after, card_moves(position)):
            if end not in seen:
                seen.add(end)
                queue.append((end, length + 1))
    return None
