/* Chooses among the instances of a class template.
 *
 * A session cannot say `Stack<double>`, so the literals that it gives to the object's methods have
 * to: after `s = Stack()`, a later `s.push(0.5)` decides. */

/* The kind of type that this step's templates are best made with; GABARITO_VOID if any will do. */
static enum gabarito_kind wanted_argument_kind = GABARITO_VOID;

static bool has_class_templates(void) {
    for (KnownType *known = named_types; known; known = known->next) {
        if (known->type->argument_kind != GABARITO_VOID) {
            return true;
        }
    }
    return false;
}

/* The kinds are so ordered that a string counts before a float, and a float before an int. */
static void take_hint(const Value *argument) {
    enum gabarito_kind kind = GABARITO_VOID;
    if (argument->kind == STR) {
        kind = GABARITO_STRING;
    } else if (argument->kind == FLOAT) {
        kind = GABARITO_FLOAT;
    } else if (argument->kind == INT) {
        kind = GABARITO_SIGNED;
    }
    if (kind > wanted_argument_kind) {
        wanted_argument_kind = kind;
    }
}

/* Takes hints from the methods that are called on a name, or with a null name, on anything. */
static void take_hints(const Value *node, const char *name) {
    bool gives_hints = node->kind == METHOD && (!name || is_same_text(node->items[0]->text, name));
    for (size_t i = 0; i < node->count; i++) {
        if (gives_hints && i > 0) {
            take_hint(node->items[i]);
        }
        take_hints(node->items[i], name);
    }
}

static void choose_argument_kind(const Value *step, const Value *request) {
    wanted_argument_kind = GABARITO_VOID;
    if (!has_class_templates()) {
        return;
    }
    take_hints(step, NULL);
    if (step->kind == ASSIGN) {
        take_hints(request, step->items[0]->text);
    }
}

/* Returns what counts against making an object of this class. */
static Cost handicap_of_class(const Type *type) {
    if (type->argument_kind == GABARITO_VOID || wanted_argument_kind == GABARITO_VOID) {
        return EXACT;
    }
    return type->argument_kind == wanted_argument_kind ? EXACT : STRAINED;
}
