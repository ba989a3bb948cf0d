//! One TOML file being read, and the mistakes found in it so far.

use super::advice::syntax_mistake;
use crate::model::{Error, Mistake, Place, Result, text};
use std::{mem, ops::Range, sync::Arc};
use toml::{
    Spanned,
    de::{DeTable, DeValue, Error as TomlError},
};

/// A value as it was parsed, with where it stands in the file.
pub type TomlValue<'a> = Spanned<DeValue<'a>>;

pub trait FromToml: Sized {
    /// Reads a value, or returns `None` after reporting why it cannot. A table or a list reports
    /// its wrong parts, and is read without them.
    fn from_toml(value: &TomlValue, document: &mut Document) -> Option<Self>;
}

pub struct Document {
    /// The file's name, as it is shown.
    file: Arc<str>,
    source: Arc<str>,
    mistakes: Vec<Mistake>,
}

impl Document {
    pub fn new(file: &str, bytes: &[u8]) -> Self {
        Document {
            file: file.into(),
            source: text::clean(bytes).into(),
            mistakes: Vec::new(),
        }
    }

    /// Reads the file as a `T`. Fails at once if it is not TOML; any other mistake waits for
    /// `finish`.
    pub fn read<T: FromToml>(&mut self) -> Result<T> {
        let source = self.source.clone();
        let (table, errors) = DeTable::parse_recoverable(&source);
        for error in &errors {
            self.report_syntax(error);
        }
        // A key that the whole file lacks is reported at its start.
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        if !self.has_mistakes()
            && let Some(value) = T::from_toml(&root, self)
        {
            return Ok(value);
        }
        Err(Error::Pack(mem::take(&mut self.mistakes)))
    }

    /// Ends the reading. If any mistakes were noted, fails with them all, in the order of the file.
    pub fn finish(mut self) -> Result<()> {
        if !self.has_mistakes() {
            return Ok(());
        }
        self.mistakes.sort_by_key(start_of);
        self.mistakes.dedup();
        Err(Error::Pack(self.mistakes))
    }

    /// Notes a mistake at this stretch of the file.
    pub fn report(&mut self, span: Range<usize>, mut mistake: Mistake) {
        mistake.place = Some(self.place(span));
        self.report_placed(mistake);
    }

    /// Notes a mistake that has its place already.
    pub fn report_placed(&mut self, mistake: Mistake) {
        self.mistakes.push(mistake);
    }

    pub fn has_mistakes(&self) -> bool {
        !self.mistakes.is_empty()
    }

    pub fn place(&self, span: Range<usize>) -> Place {
        Place {
            file: self.file.clone(),
            source: self.source.clone(),
            span,
        }
    }

    /// Returns the value's text, just as its author wrote it.
    pub fn text_of(&self, value: &TomlValue) -> Option<&str> {
        self.source.get(value.span())
    }

    /// Notes a syntax error, unless its line has one already: the parser tends to report one slip
    /// several times over.
    fn report_syntax(&mut self, error: &TomlError) {
        let span = error.span().unwrap_or(0..0);
        let line = self.lines_before(span.start);
        let previous = self.mistakes.last().and_then(start_of);
        if previous.is_some_and(|start| self.lines_before(start) == line) {
            return;
        }
        let text = self.source.lines().nth(line).unwrap_or("");
        self.report(span, syntax_mistake(error, text));
    }

    fn lines_before(&self, offset: usize) -> usize {
        let before = self.source.bytes().take(offset);
        before.filter(|&byte| byte == b'\n').count()
    }
}

fn start_of(mistake: &Mistake) -> Option<usize> {
    Some(mistake.place.as_ref()?.span.start)
}
