package gabarito_adapter;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Evaluates the steps of one case, and keeps the names that they assign. */
final class Session {
    private final Map<String, Object> variables = new HashMap<>();
    private final List<String> wantedFields;
    private final Program program;
    private final Calls calls;
    private final Fields fields;
    private final Items items;

    Session(Node request, Program program, Replies replies) {
        this.program = program;
        wantedFields = request.textsOf("field");
        calls = new Calls(program, new Changes(request, program, replies));
        fields = new Fields(program, calls);
        items = new Items(program, calls);
    }

    /** Runs a step, and returns the value to reply with. */
    String run(Node step) throws ReflectiveOperationException {
        if (step.is("assign")) {
            assign(step.child(0), evaluate(step.child(1)));
            return "None";
        }
        Object value = evaluate(step.child(0));
        return step.is("quiet") ? "None" : Notation.withFields(value, wantedFields);
    }

    private void assign(Node target, Object value) throws ReflectiveOperationException {
        if (target.is("name")) {
            variables.put(target.text, value);
        } else if (target.is("attribute")) {
            fields.assign(evaluate(target.child(0)), target.text, value);
        } else {
            items.assign(evaluate(target.child(0)), evaluate(target.child(1)), value);
        }
    }

    private Object evaluate(Node node) throws ReflectiveOperationException {
        switch (node.kind) {
            case "none":
                return null;
            case "bool":
                return node.text.equals("True");
            case "int":
                return Scalars.integer(node.text);
            case "float":
                return Scalars.fraction(node.text);
            case "str":
                // An object of its own, as one read from input is, so that `==` does not find it.
                return node.text;
            case "list":
                return new Group(Group.Kind.LIST, evaluateAll(node.children));
            case "tuple":
                return new Group(Group.Kind.TUPLE, evaluateAll(node.children));
            case "set":
                return new Group(Group.Kind.SET, evaluateAll(node.children));
            case "dict":
                return new Group(Group.Kind.DICT, evaluateAll(node.children));
            case "record":
                return record(node);
            case "name":
                return lookUp(node.text);
            case "call":
            case "method":
                return call(node);
            case "attribute":
                return fields.read(evaluate(node.child(0)), node.text);
            case "index":
                return items.read(evaluate(node.child(0)), evaluate(node.child(1)));
            case "slice":
                List<Object> parts = evaluateAll(node.children);
                return items.slice(parts.get(0), parts.get(1), parts.get(2));
            default:
                throw new IllegalStateException("the request has a node of kind " + node.kind);
        }
    }

    private List<Object> evaluateAll(List<Node> nodes) throws ReflectiveOperationException {
        List<Object> values = new ArrayList<>();
        for (Node node : nodes) {
            values.add(evaluate(node));
        }
        return values;
    }

    private Object lookUp(String name) throws ReflectiveOperationException {
        return variables.containsKey(name) ? variables.get(name) : fields.global(name);
    }

    private Object record(Node node) throws ReflectiveOperationException {
        Group record = Group.record(node.text);
        for (Node field : node.children) {
            record.add(field.text, evaluate(field.child(0)));
        }
        Class<?> type = program.find(node.text);
        // The student may call the class otherwise, and then the parameter will tell which it is.
        if (type == null) {
            return record;
        }
        if (!Records.canBuild(record, type)) {
            throw Records.mismatch(record, type);
        }
        return Records.build(record, type, program);
    }

    private Object call(Node node) throws ReflectiveOperationException {
        boolean isMethod = node.is("method");
        Object receiver = isMethod ? evaluate(node.child(0)) : null;
        List<Node> nodes = node.children.subList(isMethod ? 1 : 0, node.children.size());
        Object[] arguments = evaluateAll(nodes).toArray();
        try {
            if (!isMethod) {
                return function(node.text, arguments);
            }
            return calls.method(receiver, node.text, arguments);
        } finally {
            for (int i = 0; i < arguments.length; i++) {
                follow(nodes.get(i), arguments[i]);
            }
        }
    }

    private Object function(String name, Object[] arguments) throws ReflectiveOperationException {
        boolean isBuiltIn = name.equals("len") || name.equals("str") || name.equals("repr");
        if (!isBuiltIn || arguments.length != 1 || calls.defines(name)) {
            return calls.function(name, arguments);
        }
        if (name.equals("len")) {
            return items.length(arguments[0]);
        }
        return name.equals("str") ? Text.str(arguments[0]) : Text.repr(arguments[0]);
    }

    /**
     * Lets a name follow the copy that a call was given of it, such as the char[] of a string, so
     * that it shows what the call did. A group sees to that itself.
     */
    private void follow(Node argument, Object passed) {
        Object named = argument.is("name") ? variables.get(argument.text) : null;
        if (named == null || named == passed || named instanceof Group) {
            return;
        }
        boolean isBuffer = passed instanceof StringBuilder || passed instanceof StringBuffer;
        if (isBuffer || Group.partsOf(passed) != null) {
            variables.put(argument.text, passed);
        }
    }
}
