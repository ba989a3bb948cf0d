/* Fills in the lengths that a call leaves out, so that `total([1, 2])` can call
 * `total(int *items, int count)`. */

/* Returns the number of items in a list, or -1 for any other value. */
static long long list_length(Value *value) {
    if (is_pointer_or_array(value)) {
        Extent *extent = find_extent(first_item_address(value), value->type->target);
        if (extent) {
            return extent->is_text ? -1 : (long long)extent->count;
        }
    }
    Value *list = opened(value);
    return list->kind == LIST ? (long long)list->count : -1;
}

static bool is_followed_by_integer(const Parameter *parameter) {
    return parameter->next && is_integer(parameter->next->type);
}

/* Returns the length of a matrix's rows, or -1 if it is no matrix. */
static long long row_length(const Parameter *parameter, Value *matrix) {
    Value *rows = opened(matrix);
    if (rows->count > 0) {
        return list_length(rows->items[0]);
    }
    enum gabarito_kind row_kind = parameter->type->target->kind;
    return row_kind == GABARITO_ARRAY || row_kind == GABARITO_POINTER ? 0 : -1;
}

/* Puts the length of each list after it, and with `gives_columns` a matrix's other length too.
 * Null unless that fills the parameters exactly. */
static Value *with_list_lengths(const Function *function, Value *arguments, bool gives_columns) {
    Value *filled = new_value(LIST);
    const Parameter *parameter = function->parameters;
    for (size_t i = 0; i < arguments->count; i++, parameter = parameter->next) {
        if (!parameter) {
            return NULL;
        }
        Value *argument = arguments->items[i];
        append(filled, argument);
        bool may_have_length = parameter->type->kind == GABARITO_POINTER &&
                               is_followed_by_integer(parameter);
        long long length = may_have_length ? list_length(argument) : -1;
        if (length < 0) {
            continue;
        }
        long long columns = gives_columns ? row_length(parameter, argument) : -1;
        append(filled, int_value(length));
        parameter = parameter->next;
        if (columns >= 0 && is_followed_by_integer(parameter)) {
            append(filled, int_value(columns));
            parameter = parameter->next;
        }
    }
    return parameter ? NULL : filled;
}

/* Returns an argument for each parameter, or null if there are too many or too few. */
static Value *line_up(const Function *function, Value *arguments) {
    if (arguments->count == function->parameter_count) {
        return arguments;
    }
    Value *filled = with_list_lengths(function, arguments, false);
    return filled ? filled : with_list_lengths(function, arguments, true);
}
