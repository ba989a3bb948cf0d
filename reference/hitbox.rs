//! Reads two rectangles, and prints where they meet.

/// The part of one axis that a rectangle covers, ends included.
struct Span {
    start: i64,
    length: i64,
}

impl Span {
    fn overlap(&self, other: &Span) -> Option<Span> {
        let start = self.start.max(other.start);
        let end = (self.start + self.length).min(other.start + other.length);
        (start <= end).then_some(Span { start, length: end - start })
    }
}

fn read_rectangle() -> (Span, Span) {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).expect("a line of input");
    let numbers: Vec<i64> = line.split_whitespace().flat_map(str::parse).collect();
    let [x, y, width, height] = numbers[..] else { panic!("expected four integers") };
    (Span { start: x, length: width }, Span { start: y, length: height })
}

fn main() {
    let (first_x, first_y) = read_rectangle();
    let (second_x, second_y) = read_rectangle();
    match (first_x.overlap(&second_x), first_y.overlap(&second_y)) {
        (Some(x), Some(y)) => println!("HIT: {} {} {} {}", x.start, y.start, x.length, y.length),
        _ => println!("MISS"),
    }
}
