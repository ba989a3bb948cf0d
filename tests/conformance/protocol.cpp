#include <cctype>
#include <cstdlib>
#include <iostream>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

using namespace std;

struct Point {
    int x;
    int y;
};

class Counter {
    int count;

public:
    explicit Counter(int count) : count(count) {}

    int step() {
        return ++count;
    }

    friend ostream &operator<<(ostream &out, const Counter &counter) {
        return out << "at " << counter.count;
    }
};

long long add(long long a, long long b) {
    return a + b;
}

double half(double number) {
    return number / 2;
}

bool is_even(int number) {
    return number % 2 == 0;
}

string same_text(string text) {
    return text;
}

char initial(const string &text) {
    return text[0];
}

void clear(vector<int> &items, int count) {
    for (int i = 0; i < count; i++) {
        items[i] = 0;
    }
}

Point mirror(const Point &point) {
    return {point.y, point.x};
}

void shout() {
    string line;
    getline(cin, line);
    for (char &letter : line) {
        letter = toupper(letter);
    }
    cout << line << endl;
}

void leave() {
    exit(0);
}

map<string, size_t> lengths(const set<string> &words) {
    map<string, size_t> found;
    for (const string &word : words) {
        found[word] = word.size();
    }
    return found;
}

void refuse() {
    throw invalid_argument("not today");
}

void grow(vector<int> &items) {
    items.push_back(0);
}
