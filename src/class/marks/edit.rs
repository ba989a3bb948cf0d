//! Changes values in the text of `marks.toml`, and keeps its comments and its layout.

use super::{
    field::Field,
    file::{Entry, FORMAT},
};
use crate::model::{Error, Result, SubmissionReport, text::clean};
use toml_edit::{
    ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value,
};

pub struct MarksEditor(DocumentMut);

/// One student's entry, open for changes.
pub struct EntryEditor<'a> {
    table: &'a mut dyn TableLike,
    submission: &'a SubmissionReport,
    entry: Option<&'a Entry>,
}

impl MarksEditor {
    /// Takes the bytes of marks that `Marks::parse` has accepted, or none for a new file.
    pub fn new(bytes: &[u8]) -> Result<MarksEditor> {
        let mut document: DocumentMut = clean(bytes).parse().map_err(Error::machine)?;
        if !document.contains_key("format") {
            document["format"] = toml_edit::value(FORMAT as i64);
        }
        Ok(MarksEditor(document))
    }

    /// Opens the student's `entry`, or adds one if they have none.
    pub fn student<'a>(
        &'a mut self,
        submission: &'a SubmissionReport,
        entry: Option<&'a Entry>,
    ) -> Result<EntryEditor<'a>> {
        let students = self
            .0
            .entry("student")
            .or_insert(ArrayOfTables::new().into());
        let index = match entry {
            Some(entry) => entry.index,
            None => add_entry(students, submission),
        };
        let table = students.get_mut(index).and_then(Item::as_table_like_mut);
        Ok(EntryEditor {
            table: table.ok_or_else(|| Error::machine("the marks have lost an entry"))?,
            submission,
            entry,
        })
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.to_string().into()
    }
}

/// Returns the new entry's index.
fn add_entry(students: &mut Item, submission: &SubmissionReport) -> usize {
    let mut who = Value::from(submission.id.as_ref().unwrap_or(&submission.name));
    if let Some(inline) = students.as_array_mut() {
        inline.push(InlineTable::from_iter([("who", who)]));
        return inline.len() - 1;
    }
    if submission.id.is_some() {
        let name = submission.name.replace(char::is_control, " ");
        who.decor_mut().set_suffix(format!("  # {name}"));
    }
    students.as_array_of_tables_mut().map_or(0, |tables| {
        tables.push(Table::from_iter([("who", who)]));
        tables.len() - 1
    })
}

impl EntryEditor<'_> {
    /// Sets a field to a text that `Field::normalised` gave. An empty one removes it.
    pub fn set(&mut self, field: &Field, text: &str) {
        if text.is_empty() {
            return self.remove(field);
        }
        let number = text.parse().ok().filter(|_| field.is_a_number());
        self.write(field, number.unwrap_or_else(|| text.into()));
        for exercise in &self.submission.exercises {
            let seen = Field::Seen(exercise.id.clone());
            // Earlier decisions on older code stay flagged until the teacher says otherwise.
            let code = exercise
                .marked_on
                .as_ref()
                .map_or(&exercise.digest, |it| &it.code);
            if field.concerns(exercise) && !code.is_empty() && seen.text_in(self.entry) != *code {
                self.write(&seen, code.into());
            }
        }
    }

    fn write(&mut self, field: &Field, mut value: Value) {
        let Some((table, key)) = self.place_of(field) else {
            return;
        };
        match table.get_mut(key).and_then(Item::as_value_mut) {
            Some(old) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            None => drop(table.insert(key, value.into())),
        }
    }

    /// The comments above the value and beside it stay in the entry, under its `who`.
    fn remove(&mut self, field: &Field) {
        let Some((table, key)) = self.place_of(field) else {
            return;
        };
        let above = raw_text(table.key(key).and_then(|it| it.leaf_decor().prefix()));
        let removed = table.remove(key);
        let beside = raw_text(
            removed
                .as_ref()
                .and_then(|it| it.as_value()?.decor().suffix()),
        );
        let Some(who) = self.table.get_mut("who").and_then(Item::as_value_mut) else {
            return;
        };
        let mut after_who = raw_text(who.decor().suffix());
        for comment in above
            .lines()
            .chain([&*beside])
            .filter(|it| it.contains('#'))
        {
            after_who += &format!("\n{}", comment.trim());
        }
        who.decor_mut().set_suffix(after_who);
    }

    /// Returns the table that holds the field, which is made if need be, and its key in there.
    fn place_of<'a>(&mut self, field: &'a Field) -> Option<(&mut dyn TableLike, &'a str)> {
        let (outer, Some(inner)) = field.keys() else {
            return Some((self.table, field.keys().0));
        };
        if !self.table.contains_key(outer) {
            let mut dotted = InlineTable::new();
            dotted.set_dotted(true);
            self.table.insert(outer, toml_edit::value(dotted));
        }
        Some((self.table.get_mut(outer)?.as_table_like_mut()?, inner))
    }
}

fn raw_text(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str).unwrap_or("").into()
}

#[cfg(test)]
mod tests {
    use super::{Field, MarksEditor, SubmissionReport};
    use crate::class::Marks;

    /// Sets a mark of Ana's, whose entry is the first if there is any.
    fn marked(before: &str, name: &str, text: &str) -> String {
        let marks = Marks::parse("marks.toml", before.as_bytes()).unwrap();
        let ana = SubmissionReport {
            name: "Ana".into(),
            id: Some("7".into()),
            ..SubmissionReport::default()
        };
        let mut editor = MarksEditor::new(before.as_bytes()).unwrap();
        let mut entry = editor.student(&ana, marks.entries.first()).unwrap();
        entry.set(&Field::Mark(name.into()), text);
        String::from_utf8(editor.bytes()).unwrap()
    }

    const COMMENTED: &str =
        "format = 1 # top\n[[student]]\nwho = 7\n# above\nmarks.\"a/b\"  = 1 # beside\n# end\n";

    #[test]
    fn a_new_entry_is_named_by_its_id() {
        assert_eq!(
            marked("", "a/b", "0.5"),
            "format = 1\n\n[[student]]\nwho = \"7\"  # Ana\nmarks.\"a/b\" = 0.5\n"
        );
    }

    #[test]
    fn a_change_keeps_every_other_byte() {
        assert_eq!(
            marked(COMMENTED, "a/b", "0.5"),
            COMMENTED.replace("= 1 # b", "= 0.5 # b")
        );
    }

    #[test]
    fn a_removal_keeps_the_comments() {
        assert_eq!(
            marked(COMMENTED, "a/b", ""),
            "format = 1 # top\n[[student]]\nwho = 7\n# above\n# beside\n# end\n"
        );
    }

    #[test]
    fn any_way_to_write_the_tables_can_be_added_to() {
        for before in [
            "student = []",
            "student = [{ who = 7 }]",
            "[[student]]\nwho = 7\nmarks = { 'a/c' = 1 }",
            "[[student]]\nwho = 7\n[student.marks]\n'a/c' = 1",
        ] {
            let after = marked(before, "a/b", "0.5");
            let marks = Marks::parse("marks.toml", after.as_bytes()).unwrap();
            assert_eq!(
                Field::Mark("a/b".into()).text_in(marks.entries.first()),
                "0.5"
            );
        }
    }
}
