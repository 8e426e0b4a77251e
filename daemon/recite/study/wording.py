"""A count with its noun, like "1 question" or "2 questions"."""


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
