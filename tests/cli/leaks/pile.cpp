// A stack whose `drop` leaks, and functions that leave memory with their caller.
#include <memory>
#include <vector>

class Pile {
    struct Node {
        int value;
        Node *next;
    };
    Node *top = nullptr;

  public:
    void push(int value) { top = new Node{value, top}; }
    void drop() { top = top->next; }
};

void refill(Pile &pile) {
    pile.push(0);
}

void grow(std::vector<int> &items) {
    items.push_back(7);
}

std::vector<int> grown(std::vector<int> items) {
    grow(items);
    return items;
}

std::unique_ptr<int> boxed(int value) {
    return std::make_unique<int>(value);
}
