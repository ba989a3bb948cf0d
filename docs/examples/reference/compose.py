def compose(*functions):
    def composed(value):
        for function in reversed(functions):
            value = function(value)
        return value

    return composed


def repeat(function, times):
    return compose(*[function] * times)
