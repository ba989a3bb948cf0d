package gabarito_adapter;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A node of the request: the line `KIND LENGTH COUNT`, then its text, then its children. */
final class Node {
    final String kind;
    final String text;
    final List<Node> children = new ArrayList<>();

    private Node(DataInputStream input) throws IOException {
        kind = word(input);
        byte[] bytes = new byte[Integer.parseInt(word(input))];
        int count = Integer.parseInt(word(input));
        input.readFully(bytes);
        text = new String(bytes, StandardCharsets.UTF_8);
        // A line break follows the text.
        input.readByte();
        for (int i = 0; i < count; i++) {
            children.add(new Node(input));
        }
    }

    static Node read(InputStream input) throws IOException {
        return new Node(new DataInputStream(new BufferedInputStream(input)));
    }

    private static String word(InputStream input) throws IOException {
        StringBuilder word = new StringBuilder();
        for (int next = input.read(); next != ' ' && next != '\n'; next = input.read()) {
            if (next < 0) {
                throw new EOFException("the request is cut short");
            }
            word.append((char) next);
        }
        return word.toString();
    }

    boolean is(String otherKind) {
        return kind.equals(otherKind);
    }

    Node child(int index) {
        return children.get(index);
    }

    List<String> textsOf(String childKind) {
        List<String> texts = new ArrayList<>();
        for (Node child : children) {
            if (child.is(childKind)) {
                texts.add(child.text);
            }
        }
        return texts;
    }
}
