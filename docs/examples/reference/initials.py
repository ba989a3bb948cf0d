def initials(name):
    if not name:
        raise ValueError("no name")
    return "".join(word[0].upper() for word in name.split() if word not in ("da", "de", "do"))
