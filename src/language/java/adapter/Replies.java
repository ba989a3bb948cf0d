package gabarito_adapter;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** What the adapter tells the grader: a tuple on each line, in Python notation. */
final class Replies {
    private final OutputStream channel;

    Replies(OutputStream channel) {
        this.channel = channel;
    }

    /** Sends a reply whose fields are already in Python notation. */
    void send(String kind, String... fields) {
        String line = "('" + kind + "'," + String.join(", ", fields) + ")\n";
        try {
            channel.write(line.getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    void raised(Throwable error) {
        String message = error.getMessage();
        send(
                "raised",
                listOf(Exceptions.namesOf(error)),
                Text.quoted(Trace.of(error)),
                Text.quoted(message == null ? "" : message));
    }

    void mismatch(Mismatch mismatch) {
        String name = Text.quoted(mismatch.name);
        if (mismatch.exists) {
            send("unusable", name, listOf(mismatch.found));
        } else {
            send("missing", name, listOf(mismatch.found), "''");
        }
    }

    private static String listOf(Collection<String> texts) {
        List<String> items = new ArrayList<>();
        for (String text : texts) {
            items.add(Text.quoted(text));
        }
        return "[" + String.join(", ", items) + "]";
    }
}
