package gabarito_adapter;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Turns numbers and text into the type of a parameter, where that keeps their meaning. */
final class Scalars {
    private Scalars() {}

    /** Reads an integer as the narrowest of int, long and BigInteger. */
    static Object integer(String digits) {
        try {
            long number = Long.parseLong(digits);
            if (number == (int) number) {
                return (int) number;
            }
            return number;
        } catch (NumberFormatException tooLong) {
            return new BigInteger(digits);
        }
    }

    static Double fraction(String text) {
        return Double.valueOf(text.replace("inf", "Infinity").replace("nan", "NaN"));
    }

    static boolean isInteger(Object value) {
        return value instanceof Integer
                || value instanceof Long
                || value instanceof Short
                || value instanceof Byte
                || value instanceof BigInteger;
    }

    static boolean isFraction(Object value) {
        return value instanceof Double || value instanceof Float || value instanceof BigDecimal;
    }

    /** Whether a fraction is a whole number, and small enough to be exactly that. */
    static boolean isWhole(Object value) {
        double number = ((Number) value).doubleValue();
        return number == Math.rint(number) && Math.abs(number) < 1e15;
    }

    /** Returns the text that a string, a char or one of Java's buffers holds. Or null. */
    static String text(Object value) {
        if (value instanceof char[]) {
            return new String((char[]) value);
        }
        boolean isText = value instanceof String
                || value instanceof Character
                || value instanceof StringBuilder
                || value instanceof StringBuffer;
        return isText ? value.toString() : null;
    }

    /** Converts a value to a class that is not primitive. It gives null if it cannot. */
    static Object convert(Object value, Class<?> type) {
        if (isInteger(value)) {
            Object integer = toInteger((Number) value, type);
            return integer != null ? integer : toFraction((Number) value, type);
        }
        if (isFraction(value)) {
            Object fraction = toFraction((Number) value, type);
            // A list of integers that one function took as doubles may go on to another.
            if (fraction == null && isWhole(value)) {
                return toInteger(((Number) value).longValue(), type);
            }
            return fraction;
        }
        String text = text(value);
        return text == null ? null : toText(text, type);
    }

    /** Gives a value the class of `model` if it can have it, as for an item of a List of Long. */
    static Object like(Object value, Object model) {
        Object converted = model == null ? null : convert(value, model.getClass());
        return converted == null ? value : converted;
    }

    private static Object toInteger(Number value, Class<?> type) {
        if (value instanceof BigInteger && ((BigInteger) value).bitLength() >= Long.SIZE) {
            return type == BigInteger.class ? value : null;
        }
        long number = value.longValue();
        if (type == Integer.class && number == (int) number) {
            return (int) number;
        }
        if (type == Long.class) {
            return number;
        }
        if (type == Short.class && number == (short) number) {
            return (short) number;
        }
        if (type == Byte.class && number == (byte) number) {
            return (byte) number;
        }
        return type == BigInteger.class ? BigInteger.valueOf(number) : null;
    }

    private static Object toFraction(Number value, Class<?> type) {
        if (type == Double.class) {
            return value.doubleValue();
        }
        if (type == Float.class) {
            return value.floatValue();
        }
        if (type == BigDecimal.class && Double.isFinite(value.doubleValue())) {
            return new BigDecimal(value.toString());
        }
        return null;
    }

    private static Object toText(String text, Class<?> type) {
        if (type == String.class) {
            return text;
        }
        if (type == Character.class && text.length() == 1) {
            return text.charAt(0);
        }
        if (type == char[].class) {
            return text.toCharArray();
        }
        if (type == StringBuilder.class) {
            return new StringBuilder(text);
        }
        if (type == StringBuffer.class) {
            return new StringBuffer(text);
        }
        if (type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                if (((Enum<?>) constant).name().equals(text)) {
                    return constant;
                }
            }
        }
        return null;
    }
}
