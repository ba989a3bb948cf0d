def compose(*fs):
    if not fs:
        return lambda x: x
    return lambda x: fs[0](compose(*fs[1:])(x))


def repeat(function, times):
    return lambda x: x if times == 0 else repeat(function, times - 1)(function(x))
