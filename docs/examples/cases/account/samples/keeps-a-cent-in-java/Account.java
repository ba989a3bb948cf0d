public class Account {
    private final String owner;
    private int balance;

    public Account(String owner, int balance) {
        this.owner = owner;
        this.balance = balance;
    }

    public void deposit(int amount) {
        balance += amount;
    }

    public int withdraw(int amount) {
        if (amount >= balance) {
            throw new IllegalArgumentException("not enough money");
        }
        balance -= amount;
        return balance;
    }

    public void transfer(Account other, int amount) {
        withdraw(amount);
        other.deposit(amount);
    }
}
