// Functions over many types, and no main.

import java.math.BigInteger;
import java.util.*;

public class Functions {
    static final int LIMIT = 10;
    static List<Integer> kept;

    static String kind(int n) { return "int"; }
    static String kind(long n) { return "long"; }
    static String kind(double n) { return "double"; }
    static String kind(char c) { return "char"; }
    static String kind(String s) { return "String"; }
    static String kind(Object o) { return "Object"; }
    static String kind(int... all) { return all.length + " ints"; }

    int thrice(int n) { return 3 * n; }
    private static float tenth() { return 0.1f; }
    static char next_letter(char c) { return (char) (c + 1); }
    static <T extends Comparable<T>> T largest(List<T> all) { return Collections.max(all); }
    static int front(Queue<Integer> queue) { return queue.peek(); }
    static List<Long> fixed() { return List.of(1L, 2L); }
    static StringBuilder greet(String name) { return new StringBuilder("Olá, ").append(name); }

    static void sort(double[] numbers) { Arrays.sort(numbers); }
    static void capitalise(char[] word) { word[0] = Character.toUpperCase(word[0]); }
    static void keep(List<Integer> list) { kept = list; }
    static void grow_kept() { kept.add(0); }
    static boolean is_kept(List<Integer> list) { return list == kept; }

    static BigInteger factorial(BigInteger n) {
        return n.signum() == 0 ? BigInteger.ONE : n.multiply(factorial(n.subtract(BigInteger.ONE)));
    }

    static Optional<Integer> find(ArrayList<Integer> all, Integer wanted) {
        return all.contains(wanted) ? Optional.of(all.indexOf(wanted)) : Optional.empty();
    }

    static int[] min_max(int[] numbers) {
        Arrays.sort(numbers);
        return new int[] {numbers[0], numbers[numbers.length - 1]};
    }

    static long total(List<Long> numbers) {
        long total = 0;
        for (long number : numbers) total += number;
        return total;
    }

    static double mean(List<Double> numbers) {
        return numbers.stream().mapToDouble(Double::doubleValue).average().orElse(0);
    }

    static int[][] transpose(int[][] rows) {
        int[][] columns = new int[rows[0].length][rows.length];
        for (int i = 0; i < rows.length; i++)
            for (int j = 0; j < rows[0].length; j++) columns[j][i] = rows[i][j];
        return columns;
    }

    static Map<Character, Integer> count(String text) {
        Map<Character, Integer> counts = new TreeMap<>();
        for (char letter : text.toCharArray()) counts.merge(letter, 1, Integer::sum);
        return counts;
    }

    static Map.Entry<String, List<Double>> best(HashMap<String, List<Double>> marks) {
        return Collections.max(marks.entrySet(), Comparator.comparing(it -> mean(it.getValue())));
    }
}

class Helper {
    static final double PI = 3.14;

    static int twice(int n) { return 2 * n; }
}
