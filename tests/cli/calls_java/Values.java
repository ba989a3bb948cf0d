// Strings, decimals and dates, and classes that each keep a balance in their own way.

import java.math.BigDecimal;
import java.time.*;
import java.util.List;

public class Values {
    static boolean has(List<String> all, String one) { return all.contains(one); }

    static boolean hasTheSame(String[] all, String one) { return all[0] == one || all[1] == one; }

    static boolean isYes(String word) { return word == "yes"; }

    static BigDecimal add(BigDecimal one, BigDecimal other) { return one.add(other); }

    static double half(double number) { return number / 2; }

    static LocalDate nextDay(LocalDate day) { return day.plusDays(1); }

    static LocalTime later(LocalTime time, int seconds) { return time.plusSeconds(seconds); }

    static LocalDateTime noon(LocalDate day) { return day.atTime(12, 0); }

    static ZonedDateTime inBrazil(LocalDateTime time) { return time.atZone(ZoneOffset.ofHours(-3)); }

    static Duration between(LocalTime start, LocalTime end) { return Duration.between(start, end); }
}

class InCents {
    private int balance;

    InCents(int units) { balance = 100 * units; }

    public int getBalance() { return balance / 100; }
}

class Accessor {
    private int balance;

    Accessor(int units) { balance = 100 * units; }

    public int balance() { return balance / 100; }
}

record Rounded(int balance) {
    Rounded { balance *= 100; }

    public int balance() { return balance / 100; }
}

class Open {
    public int balance;

    Open(int units) { balance = units; }

    public String getBalance() { return "$" + balance; }
}

class Hidden {
    private int balance;

    Hidden(int units) { balance = units; }
}

class WrongGetter {
    private int balance;

    WrongGetter(int units) { balance = units; }

    public int getBalance() { return 0; }
}
