package gabarito_adapter;

import java.util.ArrayList;
import java.util.List;

/**
 * Tells the grader of each argument that a call changed, if the case forbids that.
 *
 * <p>As in Python, what counts is plain data: containers, and whatever the session wrote as a
 * record or a tuple. Any other object may well keep a private cache.
 */
final class Changes {
    private final boolean isWatching;
    private final Program program;
    private final Replies replies;

    Changes(Node request, Program program, Replies replies) {
        this.program = program;
        this.replies = replies;
        isWatching = request.textsOf("option").contains("keeps_arguments");
    }

    List<String> snapshot(Object[] arguments) throws ReflectiveOperationException {
        List<String> values = new ArrayList<>();
        for (int i = 0; isWatching && i < arguments.length; i++) {
            values.add(Notation.withRecords(arguments[i], program.builtFromData));
        }
        return values;
    }

    void report(List<String> before, Object[] arguments) throws ReflectiveOperationException {
        List<String> after = snapshot(arguments);
        for (int i = 0; i < after.size(); i++) {
            if (!after.get(i).equals(before.get(i))) {
                replies.send("changed", String.valueOf(i + 1), before.get(i), after.get(i));
            }
        }
    }
}
