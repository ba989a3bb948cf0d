import java.util.Scanner;

public class Lecker {
    public static boolean lecker(int[] lista) {
        int picos = 0;
        for (int i = 0; i < lista.length; i++) {
            boolean venceAnterior = i == 0 || lista[i] > lista[i - 1];
            boolean venceSeguinte = i == lista.length - 1 || lista[i] > lista[i + 1];
            if (venceAnterior && venceSeguinte) {
                picos++;
            }
        }
        return picos == 1;
    }

    private static void imprima(int[][] matriz) {
        System.out.println("número de linhas = " + matriz.length);
        System.out.println("número de colunas = " + matriz[0].length);
        for (int[] linha : matriz) {
            for (int j = 0; j < linha.length; j++) {
                System.out.print((j == 0 ? "" : " ") + linha[j]);
            }
            System.out.println();
        }
    }

    public static void main(String[] args) {
        Scanner teclado = new Scanner(System.in);
        System.out.println("Verificador de leckerdesa");
        System.out.print("Digite o número de linhas da matriz: ");
        int linhas = teclado.nextInt();
        System.out.print("Digite o número de colunas da matriz: ");
        int colunas = teclado.nextInt();

        int[][] matriz = new int[linhas][colunas];
        int[][] transposta = new int[colunas][linhas];
        for (int i = 0; i < linhas; i++) {
            for (int j = 0; j < colunas; j++) {
                System.out.print("Digite o elemento [" + i + "][" + j + "]: ");
                matriz[i][j] = teclado.nextInt();
                transposta[j][i] = matriz[i][j];
            }
        }
        imprima(matriz);

        boolean todas = true;
        for (int[] linha : matriz) {
            todas = todas && lecker(linha);
        }
        for (int[] coluna : transposta) {
            todas = todas && lecker(coluna);
        }
        System.out.println(todas ? "A matriz é lecker!" : "A matriz não é lecker!");
    }
}
