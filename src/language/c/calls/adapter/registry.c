/* The student's functions and global variables, as the glue registers them. */

typedef struct Parameter {
    Type *type;
    enum gabarito_passing passing;
    struct Parameter *next;
} Parameter;

/* One overload. A function with default arguments has one for each number of arguments. */
typedef struct Function {
    const char *owner;
    const char *name;
    const char *signature;
    /* Null if it cannot be called. */
    gabarito_invoker *invoke;
    /* The class of a method; null for any other function. */
    Type *receiver;
    Parameter *parameters;
    size_t parameter_count;
    Type *result;
    enum gabarito_passing result_passing;
    bool is_template;
    struct Function *next;
} Function;

typedef struct Global {
    const char *owner;
    const char *name;
    Type *type;
    void *address;
    struct Global *next;
} Global;

typedef struct Unread {
    const char *name;
    const char *fault;
    struct Unread *next;
} Unread;

static Function *functions;
static Function *latest_function;
static Global *globals;
static Unread *unread_names;
/* Null if the glue foresaw no call that is beyond us. */
static const char *limit_fault;

void gabarito_add_function(const char *owner, const char *name, const char *signature) {
    Function *function = allocate(sizeof *function);
    function->owner = owner;
    function->name = name;
    function->signature = signature;
    if (latest_function) {
        latest_function->next = function;
    } else {
        functions = function;
    }
    latest_function = function;
}

void gabarito_set_invoker(gabarito_invoker *invoke, Type *result, enum gabarito_passing passing) {
    latest_function->invoke = invoke;
    latest_function->result = result;
    latest_function->result_passing = passing;
}

void gabarito_add_parameter(Type *type, enum gabarito_passing passing) {
    Parameter **end = &latest_function->parameters;
    while (*end) {
        end = &(*end)->next;
    }
    *end = allocate(sizeof(Parameter));
    (*end)->type = type;
    (*end)->passing = passing;
    latest_function->parameter_count++;
}

void gabarito_set_receiver(Type *type) {
    latest_function->receiver = type;
}

void gabarito_mark_template(void) {
    latest_function->is_template = true;
}

void gabarito_set_limit_fault(const char *fault) {
    limit_fault = fault;
}

void gabarito_add_variable(const char *owner, const char *name, Type *type, void *address) {
    Global *global = allocate(sizeof *global);
    global->owner = owner;
    global->name = name;
    global->type = type;
    global->address = address;
    global->next = globals;
    globals = global;
}

void gabarito_add_unread(const char *name, const char *fault) {
    Unread *unread = allocate(sizeof *unread);
    unread->name = name;
    unread->fault = fault;
    unread->next = unread_names;
    unread_names = unread;
}

/* Returns the fault to report of a name that the glue could not describe, and otherwise null. */
static const char *fault_of_name(const char *name) {
    for (Unread *unread = unread_names; unread; unread = unread->next) {
        if (is_same_text(unread->name, name)) {
            return unread->fault;
        }
    }
    return NULL;
}

/* What a call asks for. */
typedef struct {
    const char *name;
    /* The class or namespace to look in; null for any. */
    const char *owner;
    bool has_receiver;
} Callee;

static bool is_overload_of(const Function *function, Callee callee) {
    if (function->receiver && !callee.has_receiver) {
        return false;
    }
    if (callee.owner && !is_same_text(function->owner, callee.owner)) {
        return false;
    }
    return is_same_text(function->name, callee.name);
}

static bool is_defined(Callee callee) {
    for (Function *function = functions; function; function = function->next) {
        if (is_overload_of(function, callee)) {
            return true;
        }
    }
    return false;
}

/* Finds the class that gives this one a method: itself, or the nearest base. */
static Type *class_with_method(Type *type, const char *name) {
    if (is_defined((Callee){.name = name, .owner = type->name, .has_receiver = true})) {
        return type;
    }
    for (Member *member = type->members; member; member = member->next) {
        Type *found = is_public_base(member) ? class_with_method(member->type, name) : NULL;
        if (found) {
            return found;
        }
    }
    return NULL;
}

/* Finds a variable. With no `owner`, one outside all classes and namespaces comes first. */
static Global *find_global(const char *owner, const char *name) {
    Global *found = NULL;
    for (Global *global = globals; global; global = global->next) {
        if (!is_same_text(global->name, name)) {
            continue;
        }
        if (is_same_text(global->owner, owner ? owner : "")) {
            return global;
        }
        if (!owner) {
            found = global;
        }
    }
    return found;
}

/* Finds the constant of an enum. With no `owner`, any enum will do. */
static Member *find_constant(const char *owner, const char *name) {
    for (KnownType *known = named_types; known; known = known->next) {
        if (owner && !is_same_text(known->name, owner)) {
            continue;
        }
        for (Member *member = known->type->members; member; member = member->next) {
            if (member->kind == CONSTANT_MEMBER && is_same_text(member->name, name)) {
                return member;
            }
        }
    }
    return NULL;
}

/* Lists what a session could name without a dot. */
static Name *top_level_names(void) {
    Name *names = NULL;
    for (Function *function = functions; function; function = function->next) {
        if (!function->receiver && !find_type(function->owner)) {
            add_name(&names, function->name);
        }
    }
    for (Global *global = globals; global; global = global->next) {
        add_name(&names, global->name);
    }
    return names;
}

static void add_member_names(Name **names, const Type *type) {
    for (Function *function = functions; function; function = function->next) {
        if (function->invoke && is_same_text(function->owner, type->name)) {
            add_name(names, function->name);
        }
    }
    for (Member *member = type->members; member; member = member->next) {
        if (is_public_base(member)) {
            add_member_names(names, member->type);
        } else if (member->kind != BASE_MEMBER) {
            add_name(names, member->name);
        }
    }
}
