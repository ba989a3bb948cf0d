pub fn echo<T>(value: T) -> T {
    value
}

pub fn add(a: i64, b: i64) -> i64 {
    a + b
}

pub fn refuse() -> Result<i64, String> {
    Err("no".into())
}

pub fn grow(items: &mut Vec<i64>) {
    items.push(0);
}

pub fn shout() {
    print!("{}", std::io::read_to_string(std::io::stdin()).unwrap().to_uppercase());
}

pub fn leave() -> ! {
    std::process::exit(0);
}

pub struct Counter(pub i64);

impl Counter {
    pub fn step(&mut self) -> i64 {
        self.0 += 1;
        self.0
    }
}
