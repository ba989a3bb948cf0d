// A compact file, whose methods, fields and classes all belong to one object.

import module java.base;

int count = 0;

int next() {
    return ++count;
}

class Box {
    int size;

    Box(int size) { this.size = size; }

    int scaled() { return size * count; }
}

void main() {
    IO.println(IO.readln());
}
