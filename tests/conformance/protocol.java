import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.Set;

class Protocol {
    static long add(long a, long b) {
        return a + b;
    }

    static double half(double number) {
        return number / 2;
    }

    static boolean is_even(int number) {
        return number % 2 == 0;
    }

    static String same_text(String text) {
        return text;
    }

    static char initial(String text) {
        return text.charAt(0);
    }

    static void clear(int[] items, int count) {
        for (int i = 0; i < count; i++) {
            items[i] = 0;
        }
    }

    static Point mirror(Point point) {
        return new Point(point.y, point.x);
    }

    static void shout() {
        System.out.println(new Scanner(System.in).nextLine().toUpperCase());
    }

    static void leave() {
        System.exit(0);
    }

    static Map<String, Integer> lengths(Set<String> words) {
        Map<String, Integer> lengths = new HashMap<>();
        for (String word : words) {
            lengths.put(word, word.length());
        }
        return lengths;
    }

    static void refuse() {
        throw new IllegalArgumentException("not today");
    }

    static void grow(List<Integer> items) {
        items.add(0);
    }
}

class Point {
    final int x;
    final int y;

    Point(int x, int y) {
        this.x = x;
        this.y = y;
    }
}

class Counter {
    private int count;

    Counter(int count) {
        this.count = count;
    }

    int step() {
        count++;
        return count;
    }

    @Override
    public String toString() {
        return "at " + count;
    }
}
