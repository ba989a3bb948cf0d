def initials(name):
    letters = ""
    for word in name.title().split():
        if word not in {"Da", "De", "Do"}:
            letters += word[0]
    if letters == "":
        raise ValueError
    return letters
