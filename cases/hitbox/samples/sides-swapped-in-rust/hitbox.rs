fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let n: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (x, y) = (n[0].max(n[4]), n[1].max(n[5]));
    let w = (n[0] + n[2]).min(n[4] + n[6]) - x;
    let h = (n[1] + n[3]).min(n[5] + n[7]) - y;
    if w < 0 || h < 0 {
        println!("MISS");
    } else {
        println!("HIT: {x} {y} {h} {w}");
    }
}
