//! Strings, decimals, dates and attributes, on their way into Java and out of it.

use super::{grade, program};
use crate::support::*;

#[test]
fn equal_string_arguments_are_not_the_same_object() {
    if has_program("javac") {
        let desk = Desk::sessions(&[
            ">>> (has(['a', 'b'], 'b'), has([''], ''))\n(True, True)\n",
            ">>> has_the_same(['a', 'b'], 'b')\nTrue\n",
            ">>> is_yes('yes')\nTrue\n",
        ]);
        grade(&desk, "Values").gives("pass wrong wrong");
    }
}

const DECIMALS: &str = "
>>> add(Decimal('12345678901234567.01'), 0.01)
Decimal('12345678901234567.02')
>>> (add(0.1, 0.2), str(add(Decimal('1.50'), Decimal(1))), half(Decimal('1.5')))
(0.3, '2.50', 0.75)
";

const DATES: &str = "
>>> day = next_day(date(2024, 2, 28))
>>> (day, day.year, day.month, day.day, str(day))
(date(2024, 2, 29), 2024, 2, 29, '2024-02-29')
>>> [later(time(8, 29), 60), later(time(8, 30), 5), later(time(8, 30, 0, 7), 0)]
[time(8, 30), time(8, 30, 5), time(8, 30, 0, 7)]
>>> (noon(day), str(noon(day)), in_brazil(datetime(2026, 3, 1)))
(datetime(2024, 2, 29, 12, 0), '2024-02-29 12:00:00', datetime(2026, 3, 1, 0, 0, '-0300'))
>>> between(time(8, 0), time(7, 0))
timedelta(days=-1, seconds=82800)
";

#[test]
fn decimals_and_dates_are_compared_by_content() {
    if has_program("javac") {
        let desk = Desk::sessions(&[
            DECIMALS,
            DATES,
            ">>> add(12345678901234567, 0.01)\nDecimal('12345678901234567.02')\n",
            ">>> next_day(date(2024, 2, 28))\ndate(2024, 3, 1)\n",
        ]);
        grade(&desk, "Values").gives("pass pass wrong wrong");
    }
}

#[test]
fn bless_records_the_decimals_and_dates_of_a_java_reference() {
    if has_program("javac") {
        let desk =
            Desk::sessions(&[">>> (add(1, Decimal('0.10')), next_day(date(2026, 2, 28)))\n"]);
        desk.write("reference/ex.java", program("Values"));
        desk.run("bless").exits(0);
        let golden = desk.tree("cases/ex/golden");
        let wanted = b"(Decimal('1.10'), date(2026, 3, 1))\n";
        assert!(golden.iter().any(|(_, text)| text.ends_with(wanted)));
    }
}

#[test]
fn an_attribute_is_what_the_class_shows_to_its_users() {
    if has_program("javac") {
        let classes = [
            "InCents",
            "Accessor",
            "Rounded",
            "Open",
            "Hidden",
            "WrongGetter",
        ];
        let mut sessions = Vec::new();
        for class in classes {
            sessions.push(format!(">>> {class}(2).balance\n2\n"));
            sessions.push(format!(">>> {class}(2)\n{class}(balance=2)\n"));
        }
        let desk = Desk::sessions(&Vec::from_iter(sessions.iter().map(String::as_str)));
        grade(&desk, "Values").gives(&format!("{}wrong wrong", "pass ".repeat(10)));
    }
}
