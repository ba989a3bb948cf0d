//! Turns a file as people save it into text: UTF-8, UTF-16 or Windows-1252, with any line ends.

use crate::model::blob::Blob;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A file's text, with what is needed to write it back the same way.
pub struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
    /// Whether the file starts with a byte order mark.
    pub bom: bool,
}

impl Decoded {
    pub fn new(bytes: &[u8]) -> Decoded {
        // A byte order mark overrules the encoding that `decode` is called on.
        let (text, encoding, _) = unmarked_encoding(bytes).decode(bytes);
        Decoded {
            text: text.into_owned(),
            encoding,
            bom: Encoding::for_bom(bytes).is_some(),
        }
    }

    /// Encodes another text as this one was saved: in the same encoding, with any byte order mark.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mark = if self.bom { "\u{feff}" } else { "" };
        let text = format!("{mark}{text}");
        // encoding_rs reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            let (bytes, ..) = self.encoding.encode(&text);
            bytes.into_owned()
        }
    }

    /// Returns the text with LF for its line ends. A lone CR ends a line only if there is no LF.
    pub fn clean(&self) -> String {
        if self.text.contains('\n') {
            self.text.replace("\r\r\n", "\n").replace("\r\n", "\n")
        } else {
            self.text.replace('\r', "\n")
        }
    }
}

/// Picks the encoding of a file that has no byte order mark.
///
/// The rule is fixed, since grades depend on it and goldens' fingerprints cover what was decoded.
/// Statistical detectors misread the short, accented texts of the tests below.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16, most letters have a NUL beside them, always on the same side.
    let start = &bytes[..bytes.len().min(4096)];
    let many = start.len() / 3;
    match (
        count_alternate_nuls(0, start),
        count_alternate_nuls(1, start),
    ) {
        (0, odd) if odd > many => UTF_16LE,
        (even, 0) if even > many => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// Counts the NULs among every second byte, starting at index `first`.
fn count_alternate_nuls(first: usize, bytes: &[u8]) -> usize {
    bytes
        .iter()
        .skip(first)
        .step_by(2)
        .filter(|&&byte| byte == 0)
        .count()
}

/// Decodes a file into text with LF line ends, however it was saved.
pub fn clean(bytes: &[u8]) -> String {
    Decoded::new(bytes).clean()
}

/// Undoes git's `autocrlf`, leaving every other byte alone.
pub fn without_crlf(data: &Blob) -> Blob {
    let mut kept = Vec::with_capacity(data.len());
    for &byte in data.iter() {
        if byte == b'\n' {
            kept.pop_if(|last| *last == b'\r');
        }
        kept.push(byte);
    }
    kept.into()
}

#[cfg(test)]
mod tests {
    use super::Decoded;
    use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

    const TEXTS: [&str; 5] = [
        "print(\"áéíóú\")\n",
        "VOGAIS = \"ÁÀÃÂÉÊÍÓÔÕÚ\"\n",
        "2×2,\n",
        "É\n",
        "Kauã\n",
    ];

    #[test]
    fn short_portuguese_texts_are_read_as_they_were_saved() {
        let ways = [
            (UTF_8, false),
            (UTF_8, true),
            (UTF_16LE, false),
            (UTF_16LE, true),
            (UTF_16BE, false),
            (UTF_16BE, true),
            (WINDOWS_1252, false),
        ];
        for (encoding, bom) in ways {
            let editor = Decoded {
                text: String::new(),
                encoding,
                bom,
            };
            for text in TEXTS {
                let read = Decoded::new(&editor.encode(text));
                assert_eq!(
                    (read.text.as_str(), read.encoding, read.bom),
                    (text, encoding, bom)
                );
            }
        }
    }
}
