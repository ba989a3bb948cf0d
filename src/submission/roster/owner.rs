//! What the name of one entry of a class says.

/// The student or team that an entry belongs to, and how they handed it in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Owner {
    pub name: String,
    /// The platform's id for the student or the team.
    pub id: Option<String>,
    /// If the entry is a file, the name that its student gave it.
    pub file: String,
    pub is_late: bool,
}
