//! What a C++ source defines. Types stay as they are written, since only a compiler can read them.

/// Where something is declared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    /// From the outside in. An unnamed namespace is empty.
    pub namespaces: Vec<String>,
    /// From the outside in.
    pub classes: Vec<ClassName>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClassName {
    pub name: String,
    /// The parameters that have to be given, if it is a template.
    pub template_parameters: Vec<String>,
    /// Whether a class can derive from it. None can from a union or a `final` class.
    pub can_be_a_base: bool,
}

impl Place {
    pub fn is_in_a_template(&self) -> bool {
        let mut classes = self.classes.iter();
        classes.any(|class| !class.template_parameters.is_empty())
    }

    /// Returns the name of the innermost class or namespace; empty for none.
    pub fn owner(&self) -> &str {
        match self.classes.last() {
            Some(class) => class.name.rsplit("::").next().unwrap_or(&class.name),
            None => self.namespaces.last().map_or("", String::as_str),
        }
    }
}

#[derive(Debug)]
pub struct Class {
    /// The place of its members, whose last class is itself.
    pub inside: Place,
    pub bases: Vec<Part>,
    pub fields: Vec<Part>,
    /// Whether its fields are all public, and none overlaps another.
    pub is_open: bool,
}

/// A base or a field of a class.
#[derive(Debug)]
pub struct Part {
    pub name: String,
    pub is_public: bool,
}

#[derive(Debug)]
pub struct Enum {
    pub place: Place,
    /// Empty if it has none.
    pub name: String,
    pub constants: Vec<String>,
}

/// Another name for a type.
#[derive(Debug)]
pub struct Alias {
    pub place: Place,
    pub name: String,
}

/// A global variable, or a static member.
#[derive(Debug)]
pub struct Global {
    pub place: Place,
    pub name: String,
    /// Whether it may have no address, as `static const int SIZE = 9;` in a class has none.
    pub is_only_a_value: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CallableKind {
    /// A free function, or a static method.
    Function,
    /// A function that is defined inside the class that it is a friend of.
    Friend,
    Method,
    Constructor,
}

#[derive(Clone, Debug)]
pub struct Callable {
    pub place: Place,
    pub kind: CallableKind,
    pub name: String,
    /// Whether code outside its class may call it.
    pub is_public: bool,
    /// Its head, as a person would read it.
    pub signature: String,
    /// The declaration of each parameter, without its default value.
    pub parameters: Vec<String>,
    /// How many of the parameters have no default value.
    pub required: usize,
    /// The parameters that have to be given, if it is a template.
    pub template_parameters: Vec<String>,
    /// Whether a parameter of its template may stand for a whole container.
    pub may_take_container: bool,
    /// The types of its parameters, by which a definition is matched with its prototype.
    pub(super) overload: String,
}
