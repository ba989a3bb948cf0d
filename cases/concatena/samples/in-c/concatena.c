#include <stdio.h>

/* Copia uma linha, sem a quebra. */
static void copia_linha(FILE *origem, FILE *destino) {
    int letra;
    while ((letra = fgetc(origem)) != EOF && letra != '\n') {
        fputc(letra, destino);
    }
}

void concatena_ficheiros(const char *a, const char *b, const char *c) {
    FILE *esquerda = fopen(a, "r");
    FILE *direita = fopen(b, "r");
    FILE *saida = fopen(c, "w");
    int letra;
    while ((letra = fgetc(esquerda)) != EOF) {
        ungetc(letra, esquerda);
        copia_linha(esquerda, saida);
        fputc('\t', saida);
        copia_linha(direita, saida);
        fputc('\n', saida);
    }
    fclose(esquerda);
    fclose(direita);
    fclose(saida);
}
