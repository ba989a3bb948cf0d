// Each method goes wrong in its own way, and main must never run.

import java.util.*;

public class Mistakes {
    static Scanner keyboard = new Scanner(System.in);
    static List<long[]> hoarded = new ArrayList<>();

    static int divide(int a, int b) { return a / b; }
    static int forever(int n) { return forever(n + 1) + 1; }
    static int ask() { return keyboard.nextInt(); }
    static void quit() { System.exit(1); }
    static boolean isEven(int n) { return n % 2 == 0; }

    static int hoard() {
        while (true) hoarded.add(new long[100000]);
    }

    static int leave_a_thread() {
        new Timer().schedule(new TimerTask() { public void run() {} }, 600000);
        return 1;
    }

    public static void main(String[] args) {
        System.exit(3);
    }
}

class Broken {
    static int one = Integer.parseInt("um");

    static int one() { return one; }
}
