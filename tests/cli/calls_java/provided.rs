//! The teacher's provided classes, in a student's Java project.

use crate::support::*;

const SHAPE: &str = "public interface Shape { int area(); default int sides() { return 4; } }";
const SQUARE: &str = "class Square implements Shape { public int area() { return 9; } }";

fn shapes() -> Desk {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'calls'\ncalls = \">>> (Square().area(), Square().sides())\\n(9, 4)\"\n\
         [[criterion.case]]\nid = 'code'\nstdout = \"9\\n\"\n\
         code = 'Shape shape = new Square(); System.out.println(shape.area());'",
    );
    desk.write("cases/ex/support/provided/Shape.java", SHAPE);
    desk
}

#[test]
fn a_provided_type_joins_the_package_that_the_student_has_it_in() {
    if has_program("javac") {
        let desk = shapes();
        let square = format!("package aula; public class Ex {{}} {SQUARE}");
        let copy = format!("package aula; {SHAPE}");
        desk.grade_files(&[
            ("src/aula/Ex.java", &square),
            ("src/aula/Shape.java", &copy),
        ])
        .gives("pass pass");

        let main = "package app; import model.*;
            public class Ex { public static void main(String[] a) { Shape s = new Square(); } }";
        desk.grade_files(&[
            ("src/app/Ex.java", main),
            (
                "src/model/Square.java",
                &format!("package model; public {SQUARE}"),
            ),
            ("src/model/Shape.java", &format!("package model; {SHAPE}")),
        ])
        .gives("pass pass");
    }
}

#[test]
fn a_provided_type_takes_the_place_of_a_pasted_copy() {
    if has_program("javac") {
        let altered = SHAPE.replace('4', "5");
        for package in ["", "package aula;"] {
            let text = format!("{package}\n{altered}\nclass Ex {{}}\n{SQUARE}");
            shapes()
                .grade_files(&[("Ex.java", &text)])
                .gives("pass pass");
        }
    }
}

#[test]
fn a_provided_main_sees_the_classes_of_the_students_package() {
    if has_program("javac") {
        let desk = Desk::with("[[criterion.case]]\nid = 'a'\nstdout = \"3\\n\"");
        let main = "public class Main {
            public static void main(String[] a) { System.out.println(Ex.ONE + Other.TWO); }
        }";
        desk.write("cases/ex/support/provided/Main.java", main);
        desk.grade_files(&[
            (
                "aula/Ex.java",
                "package aula; class Ex { static int ONE = 1; }",
            ),
            (
                "aula/Other.java",
                "package aula; class Other { static int TWO = 2; }",
            ),
        ])
        .gives("pass");
    }
}
