import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;

public class Concatena {
    public static void concatena_ficheiros(String a, String b, String c) throws IOException {
        List<String> esquerda = Files.readAllLines(Paths.get(a));
        List<String> direita = Files.readAllLines(Paths.get(b));
        StringBuilder texto = new StringBuilder();
        for (int i = 0; i < esquerda.size(); i++) {
            texto.append(esquerda.get(i) + "\t" + direita.get(i) + "\n");
        }
        Files.write(Paths.get(c), texto.toString().getBytes("UTF-8"));
    }
}
