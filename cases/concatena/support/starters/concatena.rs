fn concatena_ficheiros(a: &str, b: &str, c: &str) -> std::io::Result<()> {
    panic!("not written yet")
}
