package gabarito_adapter;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;

/** Decimals, dates and times, which a session spells as the Python call that builds them. */
final class LibraryValues {
    private static final int NANOS_IN_A_MICRO = 1000;
    private static final long SECONDS_IN_A_DAY = 86400;

    private LibraryValues() {}

    /** Writes a value as `Decimal('1.50')` or `date(2026, 3, 1)`. It gives null for any other. */
    static String written(Object value) {
        if (value instanceof BigDecimal) {
            return "Decimal('" + value + "')";
        }
        // Asking by name spares every other run the loading of these classes.
        if (value == null || !value.getClass().getName().startsWith("java.time.")) {
            return null;
        }
        if (value instanceof Duration) {
            return span((Duration) value);
        }
        return value instanceof TemporalAccessor ? moment((TemporalAccessor) value) : null;
    }

    private static String span(Duration span) {
        return "timedelta(days=" + Math.floorDiv(span.getSeconds(), SECONDS_IN_A_DAY)
                + ", seconds=" + Math.floorMod(span.getSeconds(), SECONDS_IN_A_DAY)
                + ", microseconds=" + span.getNano() / NANOS_IN_A_MICRO + ")";
    }

    private static String moment(TemporalAccessor moment) {
        String name = "";
        List<String> parts = new ArrayList<>();
        if (moment.isSupported(ChronoField.EPOCH_DAY)) {
            name += "date";
            LocalDate day = LocalDate.from(moment);
            parts.add(day.getYear() + ", " + day.getMonthValue() + ", " + day.getDayOfMonth());
        }
        if (moment.isSupported(ChronoField.NANO_OF_DAY)) {
            name += "time";
            parts.add(clock(LocalTime.from(moment)));
        }
        if (parts.isEmpty()) {
            return null;
        }
        if (moment.isSupported(ChronoField.OFFSET_SECONDS)) {
            parts.add(Text.quoted(DateTimeFormatter.ofPattern("xxxx").format(moment)));
        }
        return name + "(" + String.join(", ", parts) + ")";
    }

    /** Lists a time's parts, without the last ones if they are zero, as Python prints them. */
    private static String clock(LocalTime time) {
        String parts = time.getHour() + ", " + time.getMinute();
        int micros = time.getNano() / NANOS_IN_A_MICRO;
        if (micros != 0) {
            return parts + ", " + time.getSecond() + ", " + micros;
        }
        return time.getSecond() == 0 ? parts : parts + ", " + time.getSecond();
    }

    /** Returns what Python's `str` gives for a decimal, a date or a time. Or null. */
    static String printed(Object value) {
        if (value instanceof LocalDateTime) {
            LocalDateTime moment = (LocalDateTime) value;
            return moment.toLocalDate() + " " + printed(moment.toLocalTime());
        }
        if (value instanceof LocalTime) {
            LocalTime time = (LocalTime) value;
            String pattern = time.getNano() < NANOS_IN_A_MICRO ? "HH:mm:ss" : "HH:mm:ss.SSSSSS";
            return DateTimeFormatter.ofPattern(pattern).format(time);
        }
        return value instanceof BigDecimal || value instanceof LocalDate ? value.toString() : null;
    }

    /** Returns Java's name for an attribute of a date. Its own `getMonth` gives no number. */
    static String attributeName(Class<?> type, String name) {
        if (!type.getName().startsWith("java.time.")) {
            return name;
        }
        if (name.equals("month")) {
            return "month_value";
        }
        return name.equals("day") ? "day_of_month" : name;
    }

    /** Answers a call such as `date(2026, 3, 1)`. It gives null if that builds no such value. */
    static Object build(String name, Object[] arguments) {
        try {
            return name.equals("Decimal") ? decimal(arguments) : moment(name, arguments);
        } catch (NumberFormatException | DateTimeException | ArithmeticException noSuchValue) {
            return null;
        }
    }

    private static BigDecimal decimal(Object[] arguments) {
        if (arguments.length != 1) {
            return null;
        }
        boolean isExact = arguments[0] instanceof String || Scalars.isInteger(arguments[0]);
        return isExact ? new BigDecimal(arguments[0].toString()) : null;
    }

    private static Object moment(String name, Object[] arguments) {
        int count = arguments.length;
        // The parts that are left out are zero.
        int[] parts = new int[7];
        for (int i = 0; i < count; i++) {
            if (i >= parts.length || !(arguments[i] instanceof Integer)) {
                return null;
            }
            parts[i] = (Integer) arguments[i];
        }
        if (name.equals("date") && count == 3) {
            return LocalDate.of(parts[0], parts[1], parts[2]);
        }
        if (name.equals("time") && count >= 1 && count <= 4) {
            return timeOf(parts, 0);
        }
        if (name.equals("datetime") && count >= 3) {
            return LocalDate.of(parts[0], parts[1], parts[2]).atTime(timeOf(parts, 3));
        }
        return null;
    }

    private static LocalTime timeOf(int[] parts, int start) {
        int nanos = Math.multiplyExact(parts[start + 3], NANOS_IN_A_MICRO);
        return LocalTime.of(parts[start], parts[start + 1], parts[start + 2], nanos);
    }
}
