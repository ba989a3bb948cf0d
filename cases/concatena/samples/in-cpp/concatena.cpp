#include <fstream>
#include <string>

using namespace std;

void concatena_ficheiros(const string &a, const string &b, const string &c) {
    ifstream esquerda(a), direita(b);
    ofstream saida(c);
    string uma, outra;
    while (getline(esquerda, uma) && getline(direita, outra)) {
        saida << uma << '\t' << outra << '\n';
    }
}
