import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class ClockTest {
    @Test
    void goesPastMidnight() {
        assertEquals(2, Clock.later(22, 4));
    }

    @Test
    void goesBack() {
        assertEquals(23, Clock.later(1, -2));
    }
}
