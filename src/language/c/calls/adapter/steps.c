/* Reads the request, and answers its steps one by one. */

enum { REQUEST_DESCRIPTOR = 3, REPLY_DESCRIPTOR = 4 };

static Value *current_step;

/* C has no exceptions and no streams. In C++, cpp_support.cpp replaces these two. */
__attribute__((weak)) void gabarito_guard(void (*step)(void)) {
    step();
}

__attribute__((weak)) const char *gabarito_printed(void (*print)(void *, void *), void *self) {
    return "";
}

static void answer_current_step(void) {
    Value *step = current_step;
    Value *value = evaluate(step->items[step->count - 1]);
    if (step->kind == ASSIGN) {
        assign(step->items[0], detached(value));
    }
    if (gabarito_counts_leaks()) {
        release_result(step, value, &variables);
    }
    reply_value(step->kind == SHOW ? value : new_value(NONE));
}

static void answer(Value *step) {
    current_step = step;
    if (setjmp(step_start) == 0) {
        gabarito_guard(answer_current_step);
    }
}

/* Finds the fault of a name that the request has, and that the glue could not describe. */
static const char *find_fault(const Value *node) {
    bool has_a_name = node->kind == CALL || node->kind == METHOD || node->kind == ATTRIBUTE ||
                      node->kind == FIELD || node->kind == RECORD;
    const char *fault = has_a_name ? fault_of_name(node->text) : NULL;
    for (size_t i = 0; !fault && i < node->count; i++) {
        fault = find_fault(node->items[i]);
    }
    return fault;
}

static Value *read_request(void) {
    FILE *file = fdopen(REQUEST_DESCRIPTOR, "r");
    Locale students_locale = use_plain_locale();
    Value *request = file ? read_node(file) : NULL;
    restore_locale(students_locale);
    return request;
}

int gabarito_main(void) {
    replies = fdopen(REPLY_DESCRIPTOR, "w");
    Value *request = read_request();
    if (!request) {
        reply_fault("the adapter could not read its request");
        return 0;
    }
    respell_calls(request);
    const char *fault = find_fault(request);
    if (fault) {
        reply_fault(fault);
        return 0;
    }
    fputs("('ready',)\n", replies);
    fflush(replies);
    for (size_t i = 0; i < request->count; i++) {
        Value *node = request->items[i];
        if (node->kind == OPTION) {
            keeps_arguments |= is_same_text(node->text, "keeps_arguments");
        } else if (node->kind == FIELD) {
            add_name(&wanted_fields, node->text);
        } else {
            choose_argument_kind(node, request);
            answer(node);
        }
    }
    if (current_step && gabarito_counts_leaks()) {
        keep_variables(&variables, current_step);
    }
    return 0;
}

/* The student's code may `delete` what the adapter allocated. */
const char *__asan_default_options(void) {
    return "alloc_dealloc_mismatch=0";
}
