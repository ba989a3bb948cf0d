#include <stdexcept>
#include <string>

class Account {
public:
    Account(const std::string &owner, long balance) : owner(owner), balance(balance) {}

    void deposit(long amount) { balance += amount; }

    long withdraw(long amount) {
        if (amount > balance) throw std::invalid_argument("not enough money");
        return balance -= amount;
    }

    void transfer(Account &other, long amount) {
        withdraw(amount);
        other.deposit(amount);
    }

private:
    std::string owner;
    long balance;
};
