// Each class takes a width and a height in its own way.

class Swapped {
    int width, height;

    Swapped(int h, int w) { width = w; height = h; }
}

class Lettered {
    int width, height;

    Lettered(int a, int b) { width = a; height = b; }
}

class Bean {
    private int across;
    int height;

    int getWidth() { return across; }

    void setWidth(int width) { across = width; }
}

class Hidden {
    private final int w, h;

    Hidden(int w, int h) { this.w = w; this.h = h; }

    int width() { return w; }

    int height() { return h; }
}

class Doubled {
    int width, height;

    Doubled(int a, int b) { width = 2 * a; height = b; }
}

class Mistaken {
    int width, height;

    Mistaken(int a, int b) { width = a; height = a; }
}
