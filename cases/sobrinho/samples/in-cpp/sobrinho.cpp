#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

using namespace std;

typedef pair<string, int> Pessoa;
typedef map<pair<Pessoa, Pessoa>, vector<Pessoa>> Arvore;

set<string> irmaos_de(const Arvore &ag, const string &pessoa) {
    for (const auto &[casal, filhos] : ag) {
        set<string> nomes;
        for (const Pessoa &filho : filhos) {
            nomes.insert(filho.first);
        }
        if (nomes.erase(pessoa) > 0) {
            return nomes;
        }
    }
    return {};
}

string sob_mais_velho(const Arvore &ag, const string &pessoa) {
    set<string> irmaos = irmaos_de(ag, pessoa);
    Pessoa mais_velho("", -1);
    for (const auto &[casal, filhos] : ag) {
        if (irmaos.count(casal.first.first) == 0 && irmaos.count(casal.second.first) == 0) {
            continue;
        }
        for (const Pessoa &sobrinho : filhos) {
            if (sobrinho.second > mais_velho.second) {
                mais_velho = sobrinho;
            }
        }
    }
    return mais_velho.first;
}
