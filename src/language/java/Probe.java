/** Writes the variables of one line to stderr, in the form that `inspector.rs` reads. */
final class GabaritoProbe {
    private static final int MAX_ITEMS = 30;

    private GabaritoProbe() {}

    /** Takes each variable's name and then its value. Returns true, to stand before a condition. */
    static boolean see(Object... namesAndValues) {
        StringBuilder line = new StringBuilder("\n@gabarito");
        for (int index = 0; index < namesAndValues.length; index += 2) {
            String value = written(namesAndValues[index + 1]);
            if (value != null) {
                line.append('\t').append(namesAndValues[index]).append(" = ").append(value);
            }
        }
        System.err.println(line);
        return true;
    }

    /** Returns null for an object that only the student's own code could write. */
    private static String written(Object value) {
        if (value instanceof Character) {
            return "'" + escaped(value) + "'";
        }
        if (value instanceof CharSequence) {
            return '"' + escaped(value) + '"';
        }
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return String.valueOf(value);
        }
        if (value instanceof java.util.Collection && value.getClass().getName().startsWith("java.")) {
            return items(((java.util.Collection<?>) value).toArray());
        }
        return value.getClass().isArray() ? items(value) : null;
    }

    private static String items(Object array) {
        java.util.StringJoiner items = new java.util.StringJoiner(", ", "[", "]");
        int count = Math.min(java.lang.reflect.Array.getLength(array), MAX_ITEMS);
        for (int index = 0; index < count; index++) {
            String item = written(java.lang.reflect.Array.get(array, index));
            items.add(item == null ? "…" : item);
        }
        return items.toString();
    }

    private static String escaped(Object text) {
        return text.toString().replace("\n", "\\n").replace("\t", "\\t");
    }
}
