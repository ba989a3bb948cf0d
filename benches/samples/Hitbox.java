import java.util.Scanner;

public class Hitbox {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[] a = new int[4], b = new int[4];
        for (int i = 0; i < 4; i++) a[i] = in.nextInt();
        for (int i = 0; i < 4; i++) b[i] = in.nextInt();
        in.close();
        int x = Math.max(a[0], b[0]), w = Math.min(a[0] + a[2], b[0] + b[2]) - x;
        int y = Math.max(a[1], b[1]), h = Math.min(a[1] + a[3], b[1] + b[3]) - y;
        if (w >= 0 && h >= 0) System.out.printf("HIT: %d %d %d %d%n", x, y, w, h);
        else System.out.println("MISS");
    }
}
