//! Lines of styled text, which every format is made from. Whatever is put in becomes harmless text.

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Strong,
    Dim,
    Good,
    Bad,
    Warning,
    Expected,
    /// The very words that differ.
    ExpectedWord,
    Actual,
    ActualWord,
    Typed,
}

impl Tone {
    fn style(self) -> Style {
        match self {
            Tone::Plain => Style::new(),
            Tone::Strong => Style::new().bold(),
            Tone::Dim => Style::new().dimmed(),
            Tone::Good => AnsiColor::Green.on_default().bold(),
            Tone::Bad => AnsiColor::Red.on_default().bold(),
            Tone::Warning => AnsiColor::Yellow.on_default().bold(),
            Tone::Expected => AnsiColor::Green.on_default(),
            Tone::ExpectedWord => AnsiColor::Green.on_default().invert(),
            Tone::Actual => AnsiColor::Red.on_default(),
            Tone::ActualWord => AnsiColor::Red.on_default().invert(),
            Tone::Typed => AnsiColor::Cyan.on_default().bold(),
        }
    }
}

/// A picture of a character that would otherwise act, hide, or pass for a plain space.
pub fn picture(c: char) -> Option<String> {
    let is_mark = unicode_normalization::char::is_combining_mark(c);
    match c {
        '\t' => Some("→".into()),
        '\r' => Some("␍".into()),
        '\n' => Some("⏎".into()),
        ' ' => None,
        c if c.is_ascii_control() => Some(format!("\\x{:02x}", u32::from(c))),
        c if c.is_control()
            || c.is_whitespace()
            || (c.width() == Some(0) && !is_mark)
            || "\u{fffe}\u{ffff}".contains(c) =>
        {
            Some(code_point(c))
        }
        _ => None,
    }
}

pub fn code_point(c: char) -> String {
    format!("<U+{:04X}>", u32::from(c))
}

pub fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// One line of harmless text.
pub fn visible(text: &str) -> String {
    Line::of(Tone::Plain, text).text()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub spans: Vec<(Tone, String)>,
    hashes: usize,
    has_ink: bool,
}

impl Line {
    pub fn of(tone: Tone, text: impl AsRef<str>) -> Line {
        Line::default().and(tone, text)
    }

    pub fn and(mut self, tone: Tone, text: impl AsRef<str>) -> Line {
        if self.spans.last().is_none_or(|(last, _)| *last != tone) {
            self.spans.push((tone, String::new()));
        }
        let Some((_, span)) = self.spans.last_mut() else {
            return self;
        };
        for c in text.as_ref().chars() {
            // GitHub's runner obeys `##[` anywhere in a log, and `::` at the start of a line.
            if (c == '[' && self.hashes >= 2) || (c == ':' && !self.has_ink) {
                span.push('\\');
            }
            match picture(c) {
                Some(picture) => span.push_str(&picture),
                None => span.push(c),
            }
            self.hashes = if c == '#' { self.hashes + 1 } else { 0 };
            self.has_ink |= c != ' ';
        }
        self
    }

    pub fn then(self, other: &Line) -> Line {
        other
            .spans
            .iter()
            .fold(self, |line, (tone, text)| line.and(*tone, text))
    }

    pub fn width(&self) -> usize {
        self.spans.iter().map(|(_, text)| text.width()).sum()
    }

    pub fn padded(self, width: usize) -> Line {
        let gap = width.saturating_sub(self.width());
        self.and(Tone::Plain, " ".repeat(gap))
    }

    pub fn text(&self) -> String {
        self.spans.iter().map(|(_, text)| text.as_str()).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Page {
    pub lines: Vec<Line>,
    pub width: usize,
}

impl Page {
    pub fn new(width: usize) -> Page {
        Page {
            lines: Vec::new(),
            width: width.max(40),
        }
    }

    pub fn push(&mut self, line: Line) {
        self.lines.push(line);
    }

    /// An empty line, unless there is one already.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| !line.spans.is_empty()) {
            self.push(Line::default());
        }
    }

    /// Wraps a sentence to the page, hanging under a lead such as `Hint: `.
    pub fn prose(&mut self, lead: Line, tone: Tone, text: &str) {
        let indent = lead.width().min(self.width / 4);
        let (first, rest) = (" ".repeat(lead.width()), " ".repeat(indent));
        let options = textwrap::Options::new(self.width)
            .initial_indent(&first)
            .subsequent_indent(&rest);
        let safe = text.lines().map(visible).collect::<Vec<_>>().join("\n");
        let mut lead = Some(lead);
        for part in textwrap::wrap(
            &safe,
            options.word_splitter(textwrap::WordSplitter::NoHyphenation),
        ) {
            let content = part
                .strip_prefix(if lead.is_some() { &first } else { &rest })
                .unwrap_or("");
            self.push(
                lead.take()
                    .unwrap_or_else(|| Line::of(Tone::Plain, &rest))
                    .and(tone, content),
            );
        }
    }

    pub fn say(&mut self, tone: Tone, text: &str) {
        self.prose(Line::default(), tone, text);
    }

    pub fn text(&self) -> String {
        self.lines
            .iter()
            .map(|line| format!("{}\n", line.text().trim_end()))
            .collect()
    }

    /// For a `<pre>`: each tone is a class of the page's style sheet.
    pub fn html(&self) -> String {
        let span = |(tone, text): &(Tone, String)| match tone {
            _ if *tone == Tone::Plain || text.is_empty() => escape_html(text),
            tone => format!("<span class={tone:?}>{}</span>", escape_html(text)),
        };
        let line = |line: &Line| line.spans.iter().map(span).collect::<String>();
        self.lines.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    pub fn ansi(&self) -> String {
        let span = |(tone, text): &(Tone, String)| format!("{0}{text}{0:#}", tone.style());
        let line = |line: &Line| {
            line.spans
                .iter()
                .filter(|(_, text)| !text.is_empty())
                .map(span)
                .collect::<String>()
        };
        self.lines
            .iter()
            .map(|each| format!("{}\n", line(each).trim_end()))
            .collect()
    }
}
