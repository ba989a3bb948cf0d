/* Chooses the overload that suits a call's arguments, and calls it. */

static bool keeps_arguments;

/* Gives the rows of `int m[][n]` the length that this call has for `n`. */
static Type *with_lengths(Type *type, Value *arguments) {
    if (type->kind != GABARITO_POINTER && type->kind != GABARITO_ARRAY) {
        return type;
    }
    Type *target = with_lengths(type->target, arguments);
    if (target == type->target && type->count_parameter == 0) {
        return type;
    }
    Type *sized = gabarito_new_type(type->kind, 0);
    *sized = *type;
    sized->target = target;
    if (type->count_parameter > 0) {
        Integer length;
        bool is_read = read_integer(opened(arguments->items[type->count_parameter - 1]), &length);
        sized->count = is_read && !length.is_negative ? length.magnitude : 0;
        sized->count_parameter = 0;
    }
    return sized;
}

static Cost pass_by_reference(Type *type, void **address, Value *value) {
    if (value->kind == IN_MEMORY && is_same_type(value->type, type)) {
        if (address) {
            *address = value->address;
        }
        return EXACT;
    }
    /* A list of one is an output parameter, as it is for a pointer. */
    Value *source = opened(value);
    bool is_list_of_one = source->kind == LIST && source->count == 1;
    bool holds_one = is_pointer_or_array(value) && is_same_type(value->type->target, type);
    bool is_output = holds_one || type->kind == GABARITO_POINTER ||
                     lend_object(type, NULL, value) == NO_FIT;
    if (is_list_of_one && is_output && point_at(type, NULL, value, 0) != NO_FIT) {
        return worse(CONVERTED, point_at(type, address, value, 0));
    }
    if (!address || !is_pointer(type)) {
        return lend_object(type, address, value);
    }
    *address = value->is_variable ? allocate(type->size) : allocate_kept(type->size);
    Cost cost = store_pointer(type, *address, value, ARGUMENT_ROOM);
    move_into_memory(value, type, *address);
    return cost;
}

/* Whether C would pass `&value` for a pointer to `target`: a number for an `int *`, or the head of
 * a list for a `Node **`. */
static bool is_output_variable(const Type *target, Value *value) {
    if (!value->is_variable) {
        return false;
    }
    if (is_number(target)) {
        bool is_literal = value->kind == BOOL || value->kind == INT || value->kind == FLOAT;
        return is_literal || (value->kind == IN_MEMORY && is_number(value->type));
    }
    bool is_link = target->kind == GABARITO_POINTER && target->target->kind == GABARITO_RECORD;
    bool holds_link = value->kind == IN_MEMORY && is_same_type(value->type, target);
    return is_link && (value->kind == NONE || holds_link);
}

/* Readies one argument, and gives its address if `address` is set. */
static Cost pass(Type *type, enum gabarito_passing passing, void **address, Value *value) {
    if (passing == GABARITO_BY_REFERENCE) {
        return pass_by_reference(type, address, value);
    }
    /* The invoker itself copies an object that is passed by value. */
    Value *object = type->kind == GABARITO_RECORD ? dereferenced(value) : value;
    if (object->kind == IN_MEMORY && upcast(object->type, object->address, type)) {
        return is_pointer(type) ? pass_by_reference(type, address, object)
                                : lend_object(type, address, object);
    }
    void *place = NULL;
    if (address) {
        bool is_plain_pointer = type->kind == GABARITO_POINTER;
        place = is_plain_pointer ? allocate(size_of(type)) : allocate_kept(size_of(type));
        *address = place;
    }
    if (type->kind == GABARITO_POINTER && is_output_variable(type->target, value)) {
        return worse(STRAINED, pass_by_reference(type->target, place, value));
    }
    if (type->kind == GABARITO_POINTER) {
        return store_pointer(type, place, value, ARGUMENT_ROOM);
    }
    Cost cost = store(type, place, value);
    /* Converting a long list again for each call would use up the student's time. */
    bool is_same_list = value->kind == LIST && type->kind == GABARITO_SEQUENCE &&
                        is_integer(type->target) && cost <= CLOSE;
    if (place && is_same_list) {
        move_into_memory(value, type, place);
    }
    return cost;
}

/* Readies all arguments, and gives their addresses if `addresses` is set. */
static Cost pass_all(const Function *function, Value *arguments, void **addresses) {
    Cost total = EXACT;
    size_t i = 0;
    for (Parameter *parameter = function->parameters; parameter; parameter = parameter->next) {
        Type *type = with_lengths(parameter->type, arguments);
        void **address = addresses ? &addresses[i] : NULL;
        Cost cost = pass(type, parameter->passing, address, arguments->items[i++]);
        if (cost == NO_FIT) {
            return NO_FIT;
        }
        total += cost;
    }
    return total;
}

static Cost cost_of_calling(const Function *function, Value *arguments) {
    if (!function->invoke) {
        return NO_FIT;
    }
    bool has_room_for_result = function->result->kind == GABARITO_VOID ||
                               function->result_passing != GABARITO_BY_VALUE ||
                               size_of(function->result) > 0;
    Value *lined_up = line_up(function, arguments);
    if (!has_room_for_result || !lined_up) {
        return NO_FIT;
    }
    Cost cost = pass_all(function, lined_up, NULL);
    return cost == NO_FIT || lined_up == arguments ? cost : cost + STRAINED;
}

/* Returns what counts against an overload, whatever its arguments are. */
static Cost handicap(const Function *function, Callee callee, const Value *object) {
    if (function->receiver && !upcast(object->type, object->address, function->receiver)) {
        return NO_FIT;
    }
    if (is_same_text(function->result->name, callee.name)) {
        return handicap_of_class(function->result);
    }
    /* With no dot, a function outside all classes and namespaces comes first. */
    return !callee.owner && *function->owner ? CLOSE : EXACT;
}

static Function *best_overload(Callee callee, const Value *object, Value *arguments) {
    Function *best = NULL;
    Cost lowest = 0;
    for (Function *function = functions; function; function = function->next) {
        if (!is_overload_of(function, callee)) {
            continue;
        }
        Cost cost = cost_of_calling(function, arguments);
        Cost extra = cost == NO_FIT ? NO_FIT : handicap(function, callee, object);
        if (extra != NO_FIT && (!best || cost + extra < lowest)) {
            best = function;
            lowest = cost + extra;
        }
    }
    return best;
}

/* Whether a function that we cannot call with these arguments might yet take them: as another
 * instance of its template, or as types that we cannot make. */
static bool is_beyond_us(const Function *function, Value *arguments) {
    Value *lined_up = function->invoke ? line_up(function, arguments) : NULL;
    if (!lined_up || function->is_template) {
        return lined_up != NULL;
    }
    size_t i = 0;
    for (Parameter *parameter = function->parameters; parameter; parameter = parameter->next) {
        Type *type = with_lengths(parameter->type, lined_up);
        Cost cost = pass(type, parameter->passing, NULL, lined_up->items[i++]);
        if (cost == NO_FIT && !has_opaque_part(type)) {
            return false;
        }
    }
    return true;
}

static _Noreturn void fail_for_no_overload(Callee callee, Value *arguments) {
    Name *signatures = NULL;
    for (Function *function = functions; function; function = function->next) {
        if (!is_overload_of(function, callee)) {
            continue;
        }
        if (is_beyond_us(function, arguments)) {
            fail_if_limit_is_foreseen();
        }
        add_name(&signatures, function->signature);
    }
    fail_unusable(callee.owner ? dotted(callee.owner, callee.name) : callee.name, signatures);
}

static Value *invoke(const Function *function, void **addresses) {
    Type *type = function->result;
    bool is_reference = function->result_passing != GABARITO_BY_VALUE;
    void *result = allocate_kept(is_reference ? sizeof(void *) : size_of(type));
    if (!is_reference) {
        fill_bytes(result, GABARITO_JUNK, size_of(type));
    }
    raise_fences();
    gabarito_dirty_stack();
    function->invoke(addresses, result);
    remove_fences();
    if (type->kind == GABARITO_VOID) {
        return new_value(NONE);
    }
    return memory_value(type, is_reference ? *(void **)result : result);
}

/* Calls a function or a method. `object` is null for a function. */
static Value *call(Callee callee, Value *object, Value *arguments) {
    Function *function = best_overload(callee, object, arguments);
    if (!function) {
        fail_for_no_overload(callee, arguments);
    }
    void **addresses = allocate((function->parameter_count + 1) * sizeof(void *));
    if (function->receiver) {
        addresses[0] = upcast(object->type, object->address, function->receiver);
    }
    pass_all(function, line_up(function, arguments), addresses + (function->receiver ? 1 : 0));

    size_t watched_count = keeps_arguments ? arguments->count : 0;
    const char **before = allocate(watched_count * sizeof(char *));
    for (size_t i = 0; i < watched_count; i++) {
        before[i] = represented(arguments->items[i]);
    }
    Value *result = invoke(function, addresses);
    if (gabarito_counts_leaks()) {
        release_taken_arguments(object, arguments, result);
    }
    for (size_t i = 0; i < watched_count; i++) {
        const char *after = represented(arguments->items[i]);
        if (!is_same_text(before[i], after)) {
            reply_changed(i + 1, before[i], after);
        }
    }
    return result;
}
