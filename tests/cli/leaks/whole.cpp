// Does what the word on its input names, and prints `ok`.
#include <iostream>
#include <locale>
#include <map>
#include <memory>
#include <vector>
using namespace std;

struct Owner {
    int *items = new int[3];
    ~Owner() { delete[] items; }
} global;

struct Comma : numpunct<char> {
    char do_decimal_point() const override { return ','; }
};

struct Base {};
struct Derived : Base {
    vector<int> items;
};

int main() {
    ios::sync_with_stdio(false);
    string word;
    cin >> word;
    cout << "ok" << endl;
    static map<string, shared_ptr<Owner>> owners;
    owners[string(100, 'a')] = make_shared<Owner>();
    vector<Owner> locals(2);
    if (word == "exit") {
        exit(0);
    } else if (word == "facet") {
        cout.imbue(locale(cout.getloc(), new Comma));
    } else if (word == "array") {
        int *items = new int[5];
        items[0] = 1;
    } else if (word == "member") {
        Derived *derived = new Derived;
        derived->items.resize(100);
        delete static_cast<Base *>(derived);
    }
}
