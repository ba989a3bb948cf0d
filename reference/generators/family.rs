//! Prints a family tree as `ag`, and someone in it as `pessoa`. Arguments: seed, size and case id.

const NAMES: &str = "ana rui eva ivo lia gil bia nuno rita hugo inês joão vera tiago sara luís olga \
    davi alice bento célia dinis elsa fábio gina heitor irene jonas lara mauro nádia óscar paula \
    quim rosa simão telma ulisses vânia xavier yara zeca";

type Person = (&'static str, usize);

struct Draws {
    state: u64,
    names: Vec<&'static str>,
    /// No two nephews are of one age, so there is one right answer.
    ages: Vec<usize>,
}

impl Draws {
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % bound
    }

    fn person(&mut self, least_age: usize) -> Person {
        let at = self.below(self.names.len());
        (self.names.remove(at), least_age + self.below(9))
    }

    fn nephew(&mut self) -> Person {
        let at = self.below(self.ages.len());
        (self.person(0).0, self.ages.remove(at))
    }

    /// An entry of the tree, with the parents in either order.
    fn household(&mut self, parents: [Person; 2], children: &[Person]) -> String {
        let first = self.below(2);
        format!("{:?}: {children:?}", (parents[first], parents[1 - first])).replace('"', "'")
    }
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let size: usize = args[2].parse().expect("a size");
    let names = NAMES.split_whitespace().collect();
    let mut draws =
        Draws { state: args[1].parse().expect("a seed"), names, ages: (2..30).collect() };

    let childless = usize::from(args[3] == "some-childless") * (1 + draws.below(2));
    let mut family: Vec<Person> =
        (0..2 + size / 34 + childless).map(|_| draws.person(55)).collect();
    let (asker, mut households) = (family[0], Vec::new());
    for &sibling in &family[1 + childless..] {
        let children: Vec<Person> = (0..=draws.below(3)).map(|_| draws.nephew()).collect();
        let partner = draws.person(55);
        households.push(draws.household([sibling, partner], &children));
    }
    // Older than every nephew: the person's own child, and a child of the partner's sibling.
    let [partner, in_law, other] = [(); 3].map(|()| draws.person(55));
    let [own, distant] = [(); 2].map(|()| draws.person(30));
    let [elders, other_elders] = [(); 2].map(|()| [draws.person(85), draws.person(85)]);
    family.sort_by_cached_key(|_| draws.below(1000));
    households.push(draws.household([asker, partner], &[own]));
    households.push(draws.household([in_law, other], &[distant]));
    households.push(draws.household(other_elders, &[in_law, partner]));
    households.push(draws.household(elders, &family));
    households.sort_by_cached_key(|_| draws.below(1000));
    println!("ag = {{{}}}\npessoa = '{}'", households.join(",\n      "), asker.0);
}
