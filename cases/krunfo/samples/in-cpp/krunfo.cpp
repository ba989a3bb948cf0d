#include <algorithm>
#include <fstream>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

using namespace std;

using Card = map<string, string>;
using Deck = vector<Card>;

const string ATTRIBUTES[] = {"intelligence", "power", "strenght", "agility", "vitality"};
mt19937 chance(random_device{}());

vector<string> cells(const string &row) {
    vector<string> found(1);
    bool quoted = false;
    for (char letter : row) {
        if (letter == '"') {
            quoted = !quoted;
        } else if (letter == ',' && !quoted) {
            found.push_back("");
        } else if (letter != '\r') {
            found.back() += letter;
        }
    }
    return found;
}

Deck list_all_super_heroes(const string &filename) {
    ifstream file(filename);
    string row;
    getline(file, row);
    vector<string> header = cells(row);
    Deck cards;
    while (getline(file, row)) {
        vector<string> values = cells(row);
        Card card;
        for (size_t i = 0; i < header.size(); i++) {
            card[header[i]] = values[i];
        }
        cards.push_back(card);
    }
    return cards;
}

optional<pair<Deck, Deck>> get_players_decks(Deck card_list) {
    if (card_list.size() % 2 == 1) {
        return nullopt;
    }
    shuffle(card_list.begin(), card_list.end(), chance);
    auto middle = card_list.begin() + card_list.size() / 2;
    return make_pair(Deck(card_list.begin(), middle), Deck(middle, card_list.end()));
}

vector<int> compare_cards(const Card &card_a, const Card &card_b, vector<int> score) {
    string attribute = ATTRIBUTES[chance() % 5];
    int a = stoi(card_a.at(attribute));
    int b = stoi(card_b.at(attribute));
    if (a > b) {
        score[0]++;
    } else if (b > a) {
        score[1]++;
    }
    return score;
}

optional<vector<int>> play(const Deck &card_list, vector<int> score) {
    auto decks = get_players_decks(card_list);
    if (!decks) {
        return nullopt;
    }
    for (size_t round = 0; round < decks->first.size(); round++) {
        score = compare_cards(decks->first[round], decks->second[round], score);
    }
    return score;
}
