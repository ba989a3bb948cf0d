//! Tells whether a matrix is lecker: whether each row and each column has exactly one peak.

use std::io::{self, Write};

pub fn lecker(lista: &[i64]) -> bool {
    let is_peak = |&at: &usize| {
        let (before, after) = (lista[..at].last(), lista.get(at + 1));
        before.into_iter().chain(after).all(|&neighbour| lista[at] > neighbour)
    };
    lista.len() > 1 && (0..lista.len()).filter(is_peak).count() == 1
}

fn ask(prompt: &str) -> i64 {
    print!("{prompt}");
    io::stdout().flush().expect("a place to print");
    let mut line = String::new();
    io::stdin().read_line(&mut line).expect("a line of input");
    line.trim().parse().expect("an integer")
}

fn main() {
    println!("Verificador de leckerdesa");
    let height = ask("Digite o número de linhas da matriz: ") as usize;
    let width = ask("Digite o número de colunas da matriz: ") as usize;
    let read_row =
        |i| (0..width).map(|j| ask(&format!("Digite o elemento [{i}][{j}]: "))).collect();
    let rows: Vec<Vec<i64>> = (0..height).map(read_row).collect();

    println!("número de linhas = {height}");
    println!("número de colunas = {width}");
    for row in &rows {
        println!("{}", row.iter().map(i64::to_string).collect::<Vec<_>>().join(" "));
    }

    let mut columns = (0..width).map(|j| rows.iter().map(|row| row[j]).collect::<Vec<_>>());
    if rows.iter().all(|row| lecker(row)) && columns.all(|column| lecker(&column)) {
        println!("A matriz é lecker!");
    } else {
        println!("A matriz não é lecker!");
    }
}
