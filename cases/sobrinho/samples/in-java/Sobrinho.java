import java.util.ArrayList;
import java.util.List;
import java.util.Map;

public class Sobrinho {
    static class Pessoa {
        final String nome;
        final int idade;

        Pessoa(String nome, int idade) {
            this.nome = nome;
            this.idade = idade;
        }
    }

    private static boolean contem(List<Pessoa> pessoas, String nome) {
        for (Pessoa pessoa : pessoas) {
            if (pessoa.nome.equals(nome)) {
                return true;
            }
        }
        return false;
    }

    private static List<Pessoa> irmaos(Map<List<Pessoa>, List<Pessoa>> ag, String nome) {
        List<Pessoa> irmaos = new ArrayList<>();
        for (List<Pessoa> filhos : ag.values()) {
            if (contem(filhos, nome)) {
                irmaos.addAll(filhos);
            }
        }
        irmaos.removeIf(irmao -> irmao.nome.equals(nome));
        return irmaos;
    }

    public static String sob_mais_velho(Map<List<Pessoa>, List<Pessoa>> ag, String pessoa) {
        Pessoa maisVelho = null;
        for (Pessoa irmao : irmaos(ag, pessoa)) {
            for (List<Pessoa> casal : ag.keySet()) {
                if (!contem(casal, irmao.nome)) {
                    continue;
                }
                for (Pessoa sobrinho : ag.get(casal)) {
                    if (maisVelho == null || sobrinho.idade > maisVelho.idade) {
                        maisVelho = sobrinho;
                    }
                }
            }
        }
        return maisVelho == null ? null : maisVelho.nome;
    }
}
