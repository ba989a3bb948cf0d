//! Sessions that were written for Python, answered in the styles that beginners write Java in.

use super::program;
use crate::support::*;

const FUNCTIONS: &str = "
>>> (is_even(2), calc_BMI(8, 2))
(True, 2.0)
>>> numbers = [1, 2, 3]
>>> drop_first(numbers)
[2, 3]
>>> numbers
[1, 2, 3]
>>> drop_first([])
raises ValueError
>>> is_even('two')
raises TypeError
";

const NUMBERS: &str = "public class Numbers {
    private static boolean isEven(long n) { return n % 2 == 0; }
    public Double calcBMI(Integer mass, float height) { return 1.0 * mass / height / height; }
}";

const WITH_ARRAYS: &str = "public class Lists {
    static int[] dropFirst(int[] all) { return java.util.Arrays.copyOfRange(all, 1, all.length); }
}";

const WITH_LISTS: &str = "import java.util.*;
public class Lists {
    static Scanner keyboard = new Scanner(System.in);

    static List<Long> dropFirst(ArrayList<Long> all) {
        if (all.isEmpty()) throw new IllegalArgumentException();
        return all.subList(1, all.size());
    }
}";

#[test]
fn functions_in_camel_case_are_found_in_any_file() {
    if has_program("javac") {
        let desk = Desk::sessions(&[FUNCTIONS]);
        let in_place = WITH_LISTS.replace(
            "return all.subList(1, all.size())",
            "all.remove(0); return all",
        );
        for (lists, verdict) in [
            (WITH_ARRAYS, "pass"),
            (WITH_LISTS, "pass"),
            (&in_place, "wrong"),
        ] {
            desk.grade_files(&[("Numbers.java", NUMBERS), ("Lists.java", lists)])
                .gives(verdict);
        }
    }
}

const PROPERTIES: &str = "
>>> wallet = Wallet(owner_name='Ana', amount=2.5)
>>> (wallet.amount, wallet.is_empty, len(wallet), Wallet.count_made)
(2.5, False, 250, 1)
>>> wallet.owner_name = ''
raises ValueError
>>> wallet.amount = 9.0
raises AttributeError
>>> wallet.pay(3)
raises NoFundsError
>>> wallet.owner_name = 'Bia'
>>> richest([Wallet('Eva', 1), wallet])
Wallet(owner_name='Bia', amount=2.5)
>>> (richest([wallet]).owner_name, richest([]))
('Bia', None)
";

#[test]
fn getters_and_setters_answer_for_properties() {
    if has_program("javac") {
        let desk = Desk::sessions(&[PROPERTIES]);
        let bank = "package model;
            import java.util.*;
            public class Bank {
                static Optional<Wallet> richest(List<Wallet> all) {
                    return all.stream().max(Comparator.comparing(Wallet::getAmount));
                }
            }";
        let main = "package app;
            import model.*;
            public class Main { public static void main(String[] a) { new Bank(); } }";
        let right = program("Wallet");
        let unchecked = right.replace("name.isEmpty()", "false");
        let writable = right.replace("private long amount", "long amount");
        for (wallet, verdict) in [(right, "pass"), (unchecked, "wrong"), (writable, "wrong")] {
            desk.grade_files(&[
                ("src/app/Main.java", main),
                ("src/model/Bank.java", bank),
                ("src/model/Wallet.java", &wallet),
            ])
            .gives(verdict);
        }
    }
}

#[test]
fn a_record_goes_through_whichever_constructor_the_class_has() {
    if has_program("javac") {
        let classes = [
            "Swapped", "Lettered", "Bean", "Hidden", "Doubled", "Mistaken",
        ];
        let sessions = classes.map(|class| {
            let width = if class == "Doubled" { 4 } else { 2 };
            format!(">>> {class}(height=3, width=2)\n{class}(width={width}, height=3)\n")
        });
        Desk::sessions(&Vec::from_iter(sessions.iter().map(String::as_str)))
            .grade_files(&[("Ex.java", &program("Rectangles"))])
            .gives("pass pass pass pass pass wrong");
    }
}
