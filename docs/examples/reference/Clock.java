public class Clock {
    static int later(int hour, int hours) {
        return Math.floorMod(hour + hours, 24);
    }
}
