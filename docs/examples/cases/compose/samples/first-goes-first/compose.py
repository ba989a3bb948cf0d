def compose(*functions):
    def composed(value):
        for function in functions:
            value = function(value)
        return value

    return composed


def repeat(function, times):
    return compose(*[function] * times)
