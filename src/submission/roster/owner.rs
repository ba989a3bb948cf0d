//! What the name of one entry of a class says.

/// Whose an entry is, and what it is to them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Owner {
    pub name: String,
    /// The platform's id for the student or the team.
    pub id: Option<String>,
    /// If the entry is a file, the name that its student gave it.
    pub file: String,
    pub is_late: bool,
}
