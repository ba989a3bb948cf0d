fn lecker(lista: &[i64]) -> bool {
    panic!("not written yet")
}

fn main() {
    panic!("not written yet")
}
