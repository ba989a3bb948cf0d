public class Clock {
    public static int later(int hour, int hours) {
        return (hour + hours) % 24;
    }
}
