use std::collections::BTreeMap;

type Person = (String, u32);
type Tree = BTreeMap<(Person, Person), Vec<Person>>;

fn sob_mais_velho(ag: &Tree, pessoa: &str) -> Option<String> {
    panic!("not written yet")
}
