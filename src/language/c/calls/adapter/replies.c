/* Sends the replies. Those that say that a step failed also abandon it. */

static FILE *replies;
/* Where the step under way began. */
static jmp_buf step_start;
/* The classes of the exception that is about to be reported. */
static Name *raised_classes;

static Buffer start_reply(const char *kind) {
    Buffer reply = {0};
    add(&reply, "(");
    add_quoted(&reply, kind);
    add(&reply, ", ");
    return reply;
}

static void send_reply(Buffer *reply) {
    add(reply, ")\n");
    /* A later step may crash, and what was printed so far should still be seen. */
    fflush(stdout);
    fwrite(reply->bytes, 1, reply->length, replies);
    fflush(replies);
}

static void reply_value(Value *value) {
    Buffer reply = start_reply("value");
    add(&reply, written(value));
    send_reply(&reply);
}

static void reply_changed(size_t position, const char *before, const char *after) {
    Buffer reply = start_reply("changed");
    add(&reply, int_value(position)->text);
    add(&reply, ", ");
    add(&reply, before);
    add(&reply, ", ");
    add(&reply, after);
    send_reply(&reply);
}

static void reply_fault(const char *cause) {
    Buffer reply = start_reply("fault");
    add_quoted(&reply, cause);
    send_reply(&reply);
}

void gabarito_add_raised_class(const char *name) {
    add_name(&raised_classes, str_value(name)->text);
    Type *type = find_type(name);
    for (Member *member = type ? type->members : NULL; member; member = member->next) {
        if (is_public_base(member) && find_type(member->type->name)) {
            gabarito_add_raised_class(member->type->name);
        }
    }
}

void gabarito_reply_raised(const char *message) {
    add_name(&raised_classes, "Exception");
    Buffer trace = {0};
    add(&trace, raised_classes->text);
    add(&trace, *message ? ": " : "");
    add(&trace, message);

    Buffer reply = start_reply("raised");
    add_quoted_names(&reply, raised_classes);
    add(&reply, ", ");
    add_quoted(&reply, trace.bytes);
    add(&reply, ", ");
    add_quoted(&reply, message);
    send_reply(&reply);
    raised_classes = NULL;
}

/* For what Python would refuse too, such as a field of a null pointer. */
static _Noreturn void fail_raising(const char *class_name, const char *message) {
    add_name(&raised_classes, class_name);
    gabarito_reply_raised(message);
    longjmp(step_start, 1);
}

/* Abandons a step that is beyond us, and through no fault of the student's. */
static void fail_if_limit_is_foreseen(void) {
    if (limit_fault) {
        reply_fault(limit_fault);
        longjmp(step_start, 1);
    }
}

static _Noreturn void fail_missing(const char *name, const Name *existing) {
    Buffer reply = start_reply("missing");
    add_quoted(&reply, name);
    add(&reply, ", ");
    add_quoted_names(&reply, existing);
    add(&reply, ", ''");
    send_reply(&reply);
    longjmp(step_start, 1);
}

static _Noreturn void fail_missing_member(const Type *type, const char *name) {
    Name *existing = NULL;
    add_member_names(&existing, type);
    fail_missing(dotted(type->name, name), existing);
}

static _Noreturn void fail_unusable(const char *name, const Name *signatures) {
    Buffer reply = start_reply("unusable");
    add_quoted(&reply, name);
    add(&reply, ", ");
    add_quoted_names(&reply, signatures);
    send_reply(&reply);
    longjmp(step_start, 1);
}

void gabarito_undefined(const char *name) {
    fail_missing(name, NULL);
}
