import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

class Carta {
    static final String NAIPES = "♡♣♢♠";
    // Do menor para o maior.
    static final String POSTOS = "23456789DJQKA";

    private final char naipe;
    private final char posto;

    Carta(char naipe, char posto) {
        this.naipe = naipe;
        this.posto = posto;
    }

    char pegue_naipe() {
        return naipe;
    }

    char pegue_posto() {
        return posto;
    }

    int pegue_valor() {
        return POSTOS.indexOf(posto) + 2;
    }
}

class Baralho {
    private final List<Carta> cartas = new ArrayList<>();

    Baralho() {
        for (char naipe : Carta.NAIPES.toCharArray()) {
            for (char posto : Carta.POSTOS.toCharArray()) {
                cartas.add(new Carta(naipe, posto));
            }
        }
    }

    void embaralhe() {
        Collections.shuffle(cartas);
    }

    Carta pegue_carta() {
        return cartas.remove(cartas.size() - 1);
    }
}

class Jogador {
    private final String nome;
    private final Deque<Carta> monte = new ArrayDeque<>();

    Jogador(String nome) {
        this.nome = nome;
    }

    void recebe_carta(Carta carta) {
        monte.push(carta);
    }

    Carta pegue_carta() {
        return monte.pop();
    }

    @Override
    public String toString() {
        StringBuilder texto = new StringBuilder(nome).append(':');
        for (Carta carta : monte) {
            texto.append(' ').append(carta.pegue_naipe()).append(carta.pegue_posto());
        }
        return texto.toString();
    }
}

public class War {
    private static final int N_RODADAS = 26;

    public static void main(String[] args) {
        Baralho baralho = new Baralho();
        baralho.embaralhe();
        Jogador sheldon = new Jogador("Sheldon");
        Jogador leonard = new Jogador("Leonard");
        for (int i = 0; i < N_RODADAS; i++) {
            sheldon.recebe_carta(baralho.pegue_carta());
            leonard.recebe_carta(baralho.pegue_carta());
        }
        System.out.println("War entre Sheldon e Leonard");
        System.out.println(sheldon);
        System.out.println(leonard);

        int vantagem = 0;
        System.out.print("Venceu :");
        for (int i = 0; i < N_RODADAS; i++) {
            int deSheldon = sheldon.pegue_carta().pegue_valor();
            int deLeonard = leonard.pegue_carta().pegue_valor();
            if (deSheldon > deLeonard) {
                System.out.print(" S");
                vantagem++;
            } else if (deLeonard > deSheldon) {
                System.out.print(" L");
                vantagem--;
            } else {
                System.out.print(" E");
            }
        }
        System.out.println();

        if (vantagem > 0) {
            System.out.println("Sheldon venceu a partida.");
        } else if (vantagem < 0) {
            System.out.println("Leonard venceu a partida.");
        } else {
            System.out.println("Sheldon e Leonard empataram a partida.");
        }
    }
}
