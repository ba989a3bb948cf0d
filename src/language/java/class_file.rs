//! Reads a class file's constant pool, which names all that its code can reach without reflection.

/// The magic number and the version.
const HEADER_BYTES: usize = 8;

/// What a class file names.
#[derive(Default)]
pub struct References {
    /// As in `java/util/Scanner`, or `[I` for an array.
    pub classes: Vec<String>,
    /// Fields and methods, as in `java/util/Scanner.nextInt:()I`.
    pub members: Vec<String>,
    /// Every name and literal, including the names of the class's own methods.
    pub texts: Vec<String>,
}

/// One entry of the pool. Each number is the index of another.
enum Constant {
    Text(String),
    Class {
        name: usize,
    },
    Member {
        class: usize,
        name_and_type: usize,
    },
    NameAndType {
        name: usize,
        descriptor: usize,
    },
    /// A `long` or a `double`, which takes two indexes.
    Wide,
    Other,
}

/// Returns `None` if the file is cut short, or has a kind of constant that is newer than this code.
pub fn references_in(class_file: &[u8]) -> Option<References> {
    let pool = read_pool(&mut Bytes(class_file))?;
    let mut references = References::default();
    for (index, constant) in pool.iter().enumerate() {
        match constant {
            Constant::Text(text) => references.texts.push(text.clone()),
            Constant::Class { .. } => references.classes.push(class_at(&pool, index)?.into()),
            Constant::Member {
                class,
                name_and_type,
            } => {
                let class = class_at(&pool, *class)?;
                let member = name_and_type_at(&pool, *name_and_type)?;
                references.members.push(format!("{class}.{member}"));
            }
            _ => {}
        }
    }
    Some(references)
}

fn read_pool(bytes: &mut Bytes) -> Option<Vec<Constant>> {
    bytes.take(HEADER_BYTES)?;
    let length = bytes.number()?;
    // The indexes start at 1.
    let mut pool = vec![Constant::Other];
    while pool.len() < length {
        match read_constant(bytes)? {
            Constant::Wide => pool.extend([Constant::Wide, Constant::Other]),
            constant => pool.push(constant),
        }
    }
    Some(pool)
}

/// The tags are those of section 4.4 of the JVM's specification.
fn read_constant(bytes: &mut Bytes) -> Option<Constant> {
    match bytes.take(1)?[0] {
        1 => {
            let length = bytes.number()?;
            let text = String::from_utf8_lossy(bytes.take(length)?);
            Some(Constant::Text(text.into()))
        }
        7 => Some(Constant::Class {
            name: bytes.number()?,
        }),
        9..=11 => Some(Constant::Member {
            class: bytes.number()?,
            name_and_type: bytes.number()?,
        }),
        12 => Some(Constant::NameAndType {
            name: bytes.number()?,
            descriptor: bytes.number()?,
        }),
        5 | 6 => bytes.take(8).map(|_| Constant::Wide),
        8 | 16 | 19 | 20 => bytes.take(2).map(|_| Constant::Other),
        15 => bytes.take(3).map(|_| Constant::Other),
        3 | 4 | 17 | 18 => bytes.take(4).map(|_| Constant::Other),
        _ => None,
    }
}

fn text_at(pool: &[Constant], index: usize) -> Option<&str> {
    match pool.get(index)? {
        Constant::Text(text) => Some(text),
        _ => None,
    }
}

fn class_at(pool: &[Constant], index: usize) -> Option<&str> {
    match pool.get(index)? {
        Constant::Class { name } => text_at(pool, *name),
        _ => None,
    }
}

fn name_and_type_at(pool: &[Constant], index: usize) -> Option<String> {
    let Constant::NameAndType { name, descriptor } = pool.get(index)? else {
        return None;
    };
    let name = text_at(pool, *name)?;
    let descriptor = text_at(pool, *descriptor)?;
    Some(format!("{name}:{descriptor}"))
}

/// The part of a file that has not been read yet.
struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn number(&mut self) -> Option<usize> {
        let pair = self.take(2)?.try_into().ok()?;
        Some(u16::from_be_bytes(pair).into())
    }
}

#[cfg(test)]
mod tests {
    use super::references_in;

    const POOL: &[u8] = b"\xca\xfe\xba\xbe\0\0\0\x3d\0\x09\
        \x0a\0\x02\0\x03\x07\0\x06\x0c\0\x07\0\x08\x05longlong\x01\0\x01A\x01\0\x01f\x01\0\x03()V";

    #[test]
    fn a_member_is_put_together_across_a_constant_of_two_indexes() {
        let references = references_in(POOL).unwrap();
        assert_eq!(references.classes, ["A"]);
        assert_eq!(references.members, ["A.f:()V"]);
    }

    #[test]
    fn a_file_that_is_cut_short_is_not_read() {
        for length in 0..POOL.len() {
            assert!(references_in(&POOL[..length]).is_none());
        }
    }
}
