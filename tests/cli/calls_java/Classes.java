// Classes, records and enums, both nested and not.

public class Classes {
    enum Color { RED, GREEN }

    record Point(int x, int y) {
        Point moved(Color color) { return new Point(x + 1, y); }
    }

    record Pair<A, B>(A first, B second) {}

    class Node {
        int value;
        Node next;

        Node(int v) { value = v; }
    }

    static double norm(Point point) { return Math.hypot(point.x(), point.y()); }

    static double inner(Pair<String, Point> pair) { return norm(pair.second()); }

    static Color after(Color color) { return color == Color.RED ? Color.GREEN : Color.RED; }
}

class NoFunds extends Exception {
    NoFunds(double lack) { super("faltam " + lack); }
}

abstract class Account {
    static int opened;
    private final String name;
    private double balance;

    Account(String name, double balance) {
        this.name = name;
        this.balance = balance;
        opened++;
    }

    String getOwner() { return name; }

    boolean isEmpty() { return balance == 0; }

    void deposit(double amount) {
        if (amount < 0) throw new IllegalArgumentException();
        balance += amount;
    }

    void withdraw(double amount) throws NoFunds {
        if (amount > balance) throw new NoFunds(amount - balance);
        balance -= amount;
    }

    public String toString() { return name + ": " + balance; }
}

class Savings extends Account {
    Savings(String name, double balance) { super(name, balance); }
}

class Fraction {
    private final int top, bottom;

    Fraction(int top, int bottom) {
        int common = gcd(top, bottom);
        this.top = top / common;
        this.bottom = bottom / common;
    }

    private static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
}
