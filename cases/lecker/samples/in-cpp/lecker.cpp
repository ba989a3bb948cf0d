#include <iostream>
#include <vector>

using namespace std;

bool lecker(const vector<int> &lista) {
    int picos = 0;
    for (size_t i = 0; i < lista.size(); i++) {
        bool vence_anterior = i == 0 || lista[i] > lista[i - 1];
        bool vence_seguinte = i + 1 == lista.size() || lista[i] > lista[i + 1];
        if (vence_anterior && vence_seguinte) {
            picos++;
        }
    }
    return picos == 1;
}

int main() {
    int linhas, colunas;
    cout << "Verificador de leckerdesa\n";
    cout << "Digite o número de linhas da matriz: ";
    cin >> linhas;
    cout << "Digite o número de colunas da matriz: ";
    cin >> colunas;

    vector<vector<int>> matriz(linhas, vector<int>(colunas));
    vector<vector<int>> transposta(colunas, vector<int>(linhas));
    for (int i = 0; i < linhas; i++) {
        for (int j = 0; j < colunas; j++) {
            cout << "Digite o elemento [" << i << "][" << j << "]: ";
            cin >> matriz[i][j];
            transposta[j][i] = matriz[i][j];
        }
    }

    cout << "número de linhas = " << linhas << "\n";
    cout << "número de colunas = " << colunas << "\n";
    bool todas = true;
    for (const vector<int> &linha : matriz) {
        for (int j = 0; j < colunas; j++) {
            cout << (j == 0 ? "" : " ") << linha[j];
        }
        cout << "\n";
        todas = todas && lecker(linha);
    }
    for (const vector<int> &coluna : transposta) {
        todas = todas && lecker(coluna);
    }
    cout << (todas ? "A matriz é lecker!" : "A matriz não é lecker!") << endl;
    return 0;
}
