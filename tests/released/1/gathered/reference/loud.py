def loudly(text):
    return text + "!"
