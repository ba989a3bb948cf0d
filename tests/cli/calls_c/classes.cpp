#include <memory>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

struct NoFunds : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Account {
    std::string owner;
    int cents;

public:
    static int opened;

    Account(std::string owner, int cents = 0) : owner(owner), cents(cents) { opened++; }
    virtual ~Account() = default;
    virtual int fee() const { return 1; }
    int getBalance() const { return cents; }
    void pay(Account &other, int amount);
    void close();
    friend std::ostream &operator<<(std::ostream &, const Account &);
};

int Account::opened = 0;

void Account::pay(Account &other, int amount) {
    if (amount < 0) {
        throw std::invalid_argument("negative");
    }
    if (amount > cents) {
        throw NoFunds("too much");
    }
    cents -= amount + fee();
    other.cents += amount;
}

std::ostream &operator<<(std::ostream &out, const Account &account) {
    return out << account.owner << ": " << account.cents;
}

class Savings final : public Account {
public:
    using Account::Account;
    int fee() const override { return 0; }
};

std::unique_ptr<Account> openSavings() {
    return std::make_unique<Savings>("Bia");
}

struct Tree {
    int key;
    Tree *left = nullptr;
    Tree *right = nullptr;
    Tree(int key) : key(key) {}
};

void insert(Tree *&tree, int key) {
    if (tree) {
        insert(key < tree->key ? tree->left : tree->right, key);
    } else {
        tree = new Tree(key);
    }
}

template <class T> class Stack {
    std::vector<T> items;

public:
    void push(const T &item) { items.push_back(item); }
    T &operator[](int position) { return items[position]; }
    int size() const { return items.size(); }
};
