pub fn echo<T>(value: T) -> T {
    value
}

pub fn add(a: i64, b: i64) -> i64 {
    a + b
}

pub fn half(number: f64) -> f64 {
    number / 2.0
}

pub fn is_even(number: i64) -> bool {
    number % 2 == 0
}

pub fn same_text(text: String) -> String {
    text
}

pub fn initial(text: &str) -> Option<char> {
    text.chars().next()
}

pub fn clear(items: &mut [i64], count: usize) {
    items[..count].fill(0);
}

pub struct Point {
    pub x: i64,
    pub y: i64,
}

pub fn mirror(point: Point) -> Point {
    Point { x: point.y, y: point.x }
}

pub fn lengths(words: Vec<String>) -> std::collections::BTreeMap<String, usize> {
    words.iter().map(|word| (word.clone(), word.len())).collect()
}

pub fn refuse() -> Result<i64, String> {
    Err("not today".into())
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
