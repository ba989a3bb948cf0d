// A class with nothing public but its methods, which keeps its amount in cents.

package model;

public class Wallet {
    private static int countMade;
    private String name;
    private long amount;

    public Wallet(String n, double initialAmount) {
        name = n;
        amount = Math.round(100 * initialAmount);
        countMade++;
    }

    public String getOwnerName() { return name; }

    public void setOwnerName(String name) {
        if (name.isEmpty()) throw new IllegalArgumentException();
        this.name = name;
    }

    public double getAmount() { return amount / 100.0; }

    public boolean isEmpty() { return amount == 0; }

    public long length() { return amount; }

    public void pay(double price) throws NoFundsException {
        if (price > getAmount()) throw new NoFundsException();
        amount -= Math.round(100 * price);
    }
}

class NoFundsException extends Exception {}
