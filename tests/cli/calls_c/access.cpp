#include <functional>
#include <string>
#include <vector>

class Closed {
    Closed(int) {}
};

class Purse {
    int euros;
    int secret() const { return 1; }

public:
    Purse(int euros) : euros(100 * euros) {}
    int getEuros() const { return euros / 100; }
};

class Wallet : Purse {
public:
    Wallet() : Purse(1) {}
};

struct Unset {
    int count;
    Unset(int) {}
};

struct Node {
    int value;
    std::string label;
    Node *next;
    Node(int value) : value(value), next(nullptr) {}
};

int length(Node *node) { return node ? 1 + node->label.size() + length(node->next) : 0; }

struct Row : std::vector<int> {
    void put(int item) { push_back(item); }
};

template <class C> typename C::value_type last(const C &items) { return items.back(); }
template <class A, class B> B second(A, B b) { return b; }
int call(std::function<int(int)> function, int n) { return function(n); }
