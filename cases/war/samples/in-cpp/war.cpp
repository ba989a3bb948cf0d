#include <algorithm>
#include <iostream>
#include <random>
#include <string>
#include <vector>

using namespace std;

const vector<string> NAIPES = {"♡", "♣", "♢", "♠"};
// Do menor para o maior.
const string POSTOS = "23456789DJQKA";
const int N_RODADAS = 26;

class Carta {
    string naipe;
    char posto;

public:
    Carta(string naipe, char posto) : naipe(naipe), posto(posto) {}
    string pegue_naipe() const { return naipe; }
    char pegue_posto() const { return posto; }
    int pegue_valor() const { return POSTOS.find(posto) + 2; }
};

class Baralho {
    vector<Carta> cartas;

public:
    Baralho() {
        for (const string &naipe : NAIPES) {
            for (char posto : POSTOS) {
                cartas.push_back(Carta(naipe, posto));
            }
        }
    }

    void embaralhe() {
        random_device acaso;
        shuffle(cartas.begin(), cartas.end(), mt19937(acaso()));
    }

    Carta pegue_carta() {
        Carta carta = cartas.back();
        cartas.pop_back();
        return carta;
    }
};

class Jogador {
    string nome;
    vector<Carta> monte;

public:
    Jogador(string nome) : nome(nome) {}

    void recebe_carta(Carta carta) { monte.push_back(carta); }

    Carta pegue_carta() {
        Carta carta = monte.back();
        monte.pop_back();
        return carta;
    }

    friend ostream &operator<<(ostream &saida, const Jogador &jogador) {
        saida << jogador.nome << ":";
        for (auto carta = jogador.monte.rbegin(); carta != jogador.monte.rend(); ++carta) {
            saida << " " << carta->pegue_naipe() << carta->pegue_posto();
        }
        return saida;
    }
};

int main() {
    Baralho baralho;
    baralho.embaralhe();
    Jogador sheldon("Sheldon"), leonard("Leonard");
    for (int i = 0; i < N_RODADAS; i++) {
        sheldon.recebe_carta(baralho.pegue_carta());
        leonard.recebe_carta(baralho.pegue_carta());
    }
    cout << "War entre Sheldon e Leonard\n" << sheldon << "\n" << leonard << "\n";

    int vantagem = 0;
    cout << "Venceu :";
    for (int i = 0; i < N_RODADAS; i++) {
        int de_sheldon = sheldon.pegue_carta().pegue_valor();
        int de_leonard = leonard.pegue_carta().pegue_valor();
        if (de_sheldon > de_leonard) {
            cout << " S";
            vantagem++;
        } else if (de_leonard > de_sheldon) {
            cout << " L";
            vantagem--;
        } else {
            cout << " E";
        }
    }
    cout << "\n";

    if (vantagem > 0) {
        cout << "Sheldon venceu a partida.\n";
    } else if (vantagem < 0) {
        cout << "Leonard venceu a partida.\n";
    } else {
        cout << "Sheldon e Leonard empataram a partida.\n";
    }
    return 0;
}
