"""Running text from tokens, for the corpora that give only tokens."""

import re

NO_SPACE_BEFORE = re.compile(r"^([.,;:!?%)\]”’]+|n['’]t|['’](s|re|ve|ll|d|m))$", re.IGNORECASE)


def joins(before: str, mark: str, after: str) -> bool:
    """Whether a mark sits inside one word or number: hit-and-run, don't, $1.29, 200,000, 8:06AM, U.S."""
    if mark == "-":
        return before[-1:].isalnum() and after[:1].isalnum()
    if mark in ("'", "’"):
        return before[-1:].isalnum() and after.lower() in ("s", "t", "re", "ve", "ll", "d", "m")
    if mark == ",":
        return before[-1:].isdigit() and bool(re.fullmatch(r"\d{3}", after))
    initials = mark == "." and len(before) == len(after) == 1 and (before + after).isalpha()
    return initials or (mark in (".", ":") and before[-1:].isdigit() and after[:1].isdigit())


def detokenize(tokens: list[str]) -> tuple[str, list[tuple[int, int]]]:
    text, spans, glue, in_quote = "", [], True, False
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        token = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")"}.get(token, token)
        inside = joins(before, token, after)
        closing = token == '"' and bool(before) and (in_quote or not after or (before == "," and after.islower()))
        if not (glue or inside or closing or NO_SPACE_BEFORE.match(token)):
            text += " "
        spans.append((len(text), len(text) + len(token)))
        text += token
        if token == '"':
            in_quote = not closing
        glue = inside or token in ("(", "[", "$", "£", "“", "‘") or (token == '"' and in_quote)
    return text, spans
