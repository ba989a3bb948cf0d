#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

using namespace std;
using Matrix = vector<vector<int>>;

string kind(int) { return "int"; }
string kind(long long) { return "long"; }
string kind(double) { return "double"; }
string kind(bool) { return "bool"; }
string kind(const string &) { return "string"; }

int power(int base, int exponent = 2);

int power(int base, int exponent) {
    return exponent == 0 ? 1 : base * power(base, exponent - 1);
}

void double_it(int &number, string &text) {
    number *= 2;
    text += text;
}

void add_row(Matrix &matrix, array<int, 2> row) {
    matrix.push_back({row[0], row[1]});
}

map<char, set<int>> places(const string &text) {
    map<char, set<int>> found;
    for (size_t i = 0; i < text.size(); i++) {
        found[text[i]].insert(i);
    }
    return found;
}

optional<tuple<string, int, bool>> flip(optional<pair<int, string>> given) {
    if (!given) {
        return nullopt;
    }
    return make_tuple(given->second, given->first, true);
}

int item(vector<int> items, int position) {
    return items.at(position);
}

template <class T> T last(const vector<T> &items) {
    return items.back();
}

// This does not compile for every type that is tried.
template <class T> T rest(T a, T b) {
    return a % b;
}

// Nor does this, for any.
template <class T, int N> T first(T (&items)[N]) {
    return items[0];
}

namespace geometry {
double square(double side);
}

double geometry::square(double side) {
    return side * side;
}
