import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;

public class Krunfo {
    private static final String[] ATTRIBUTES = {
        "intelligence", "power", "strenght", "agility", "vitality",
    };
    private static final Random RANDOM = new Random();

    private static List<String> cells(String row) {
        List<String> cells = new ArrayList<>();
        String cell = "";
        boolean quoted = false;
        for (char letter : row.toCharArray()) {
            if (letter == '"') {
                quoted = !quoted;
            } else if (letter == ',' && !quoted) {
                cells.add(cell);
                cell = "";
            } else {
                cell += letter;
            }
        }
        cells.add(cell);
        return cells;
    }

    static List<Map<String, String>> list_all_super_heroes(String filename) throws IOException {
        List<String> rows = Files.readAllLines(Paths.get(filename));
        List<String> header = cells(rows.get(0));
        List<Map<String, String>> cards = new ArrayList<>();
        for (String row : rows.subList(1, rows.size())) {
            List<String> values = cells(row);
            Map<String, String> card = new HashMap<>();
            for (int i = 0; i < header.size(); i++) {
                card.put(header.get(i), values.get(i));
            }
            cards.add(card);
        }
        return cards;
    }

    static List<List<Map<String, String>>> get_players_decks(List<Map<String, String>> cards) {
        if (cards.size() % 2 == 1) {
            return null;
        }
        Collections.shuffle(cards);
        int half = cards.size() / 2;
        return Arrays.asList(cards.subList(0, half), cards.subList(half, cards.size()));
    }

    static int[] compare_cards(Map<String, String> cardA, Map<String, String> cardB, int[] score) {
        String attribute = ATTRIBUTES[RANDOM.nextInt(ATTRIBUTES.length)];
        int a = Integer.parseInt(cardA.get(attribute));
        int b = Integer.parseInt(cardB.get(attribute));
        if (a > b) {
            score[0]++;
        } else if (b > a) {
            score[1]++;
        }
        return score;
    }

    static int[] play(List<Map<String, String>> cards, int[] score) {
        List<List<Map<String, String>>> decks = get_players_decks(cards);
        if (decks == null) {
            return null;
        }
        for (int round = 0; round < decks.get(0).size(); round++) {
            score = compare_cards(decks.get(0).get(round), decks.get(1).get(round), score);
        }
        return score;
    }
}
