package gabarito_adapter;

import java.util.ArrayList;
import java.util.List;

/** Values as Python writes them, for the replies and for a session's `str` and `repr`. */
final class Text {
    private Text() {}

    static String str(Object value) {
        String text = Scalars.text(Group.current(value));
        if (text == null) {
            text = LibraryValues.printed(value);
        }
        return text != null ? text : repr(value);
    }

    /** Writes plain data as Python would, and any object of the student's by its toString. */
    static String repr(Object original) {
        Object value = Group.current(original);
        String built = LibraryValues.written(value);
        if (built != null) {
            return built.startsWith("Decimal") ? built : "datetime." + built;
        }
        String scalar = scalar(value);
        if (scalar != null) {
            return scalar;
        }
        Group parts = Types.isStudents(value.getClass()) ? null : Group.partsOf(value);
        if (parts == null) {
            return value.toString();
        }
        parts.requireClass();
        List<String> items = new ArrayList<>();
        for (Object item : parts.items) {
            items.add(repr(item));
        }
        return bracketed(parts, items);
    }

    /** Writes None, a boolean, a number or a string. It gives null for anything else. */
    static String scalar(Object value) {
        if (value == null) {
            return "None";
        }
        if (value instanceof Boolean) {
            return (Boolean) value ? "True" : "False";
        }
        if (Scalars.isInteger(value)) {
            return value.toString();
        }
        if (Scalars.isFraction(value)) {
            return fraction((Number) value);
        }
        String text = value instanceof char[] ? null : Scalars.text(value);
        return text == null ? null : quoted(text);
    }

    private static String fraction(Number value) {
        // A float has digits of its own: 0.1f as a double is 0.10000000149.
        String digits = value instanceof Float ? value.toString() : "" + value.doubleValue();
        return digits.replace("Infinity", "inf").replace("NaN", "nan").replace('E', 'e');
    }

    /** Joins the items of a group, which are already written. */
    static String bracketed(Group group, List<String> items) {
        if (group.kind == Group.Kind.DICT) {
            List<String> pairs = new ArrayList<>();
            for (int i = 0; i < items.size(); i += 2) {
                pairs.add(items.get(i) + ": " + items.get(i + 1));
            }
            return "{" + String.join(", ", pairs) + "}";
        }
        if (group.kind == Group.Kind.RECORD) {
            List<String> fields = new ArrayList<>();
            for (int i = 0; i < items.size(); i++) {
                fields.add(group.fields.get(i) + "=" + items.get(i));
            }
            return group.className + "(" + String.join(", ", fields) + ")";
        }
        String joined = String.join(", ", items);
        if (group.kind == Group.Kind.SET) {
            return items.isEmpty() ? "set()" : "{" + joined + "}";
        }
        if (group.kind == Group.Kind.TUPLE) {
            return "(" + joined + (items.size() == 1 ? ",)" : ")");
        }
        return "[" + joined + "]";
    }

    static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("'");
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int letter = text.codePointAt(at);
            int shortEscape = "\\'\n\r\t".indexOf(letter);
            if (shortEscape >= 0) {
                quoted.append('\\').append("\\'nrt".charAt(shortEscape));
            } else if (Character.isISOControl(letter)) {
                quoted.append(letter < 0x10 ? "\\x0" : "\\x").append(Integer.toHexString(letter));
            } else if (letter >= Character.MIN_SURROGATE && letter <= Character.MAX_SURROGATE) {
                // Half of a pair cannot be written in UTF-8.
                quoted.append("\\u").append(Integer.toHexString(letter));
            } else {
                quoted.appendCodePoint(letter);
            }
        }
        return quoted.append('\'').toString();
    }
}
