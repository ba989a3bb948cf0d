//! Says what a name stands for: a variable, functions of the student's, or something of a library's.

use super::inventory::{Function, FunctionKind, Inventory, Mention, Receiver, TOP_LEVEL, Usage};
use crate::model::Grammar;
use crate::model::text::is_among;

/// The types that say nothing of whose methods a variable has. An empty one is not known either.
const OPEN_TYPES: &str = "auto var unique_ptr shared_ptr Box Option Rc Optional";
const CONSTRUCTOR: &str = "__init__";

/// Whether each argument that is cast has the type of its parameter.
fn takes(function: &Function, casts: &[String]) -> bool {
    let mut pairs = function.parameters.iter().flatten().zip(casts);
    pairs.all(|(parameter, cast)| cast.is_empty() || cast == parameter)
}

impl Inventory {
    /// Returns the name as it was before any `import ... as`.
    pub(super) fn original_name<'a>(&'a self, mention: &'a Mention) -> &'a str {
        match self.aliases.get(&mention.name) {
            Some(original) if mention.receiver == Receiver::None => original,
            _ => &mention.name,
        }
    }

    /// Whether the name is a variable of this function, or of one around it.
    pub(super) fn is_local(&self, mention: &Mention, mut function: usize) -> bool {
        // Java keeps methods apart from variables.
        let is_a_method = self.grammar == Grammar::Java && mention.usage != Usage::Read;
        if mention.receiver != Receiver::None || is_a_method {
            return false;
        }
        while function != TOP_LEVEL {
            if self.functions[function].variables.contains(&mention.name) {
                return true;
            }
            function = self.functions[function].parent;
        }
        false
    }

    /// Lists the student's functions that a name in the function `user` may stand for.
    pub(super) fn targets(&self, mention: &Mention, user: usize) -> Vec<usize> {
        if self.is_local(mention, user) || !self.may_be_a_function(mention) {
            return Vec::new();
        }
        let name = self.original_name(mention);
        let mut found = Vec::from_iter(1..self.functions.len());
        found.retain(|&index| {
            let function = &self.functions[index];
            let is_its_constructor = function.name == CONSTRUCTOR && function.class == name;
            is_its_constructor || (function.name == name && self.fits(&mention.receiver, function))
        });
        let own_class = &self.functions[user].class;
        match &mention.receiver {
            Receiver::Super => found.retain(|&it| self.functions[it].class != *own_class),
            Receiver::None | Receiver::Itself => {
                self.prefer(&mut found, |it| it.class == *own_class)
            }
            Receiver::Named(owner) => self.prefer(&mut found, |it| self.is_of(owner, &it.class)),
        }
        if let Usage::Called(count @ Some(_)) = mention.usage {
            self.prefer(&mut found, |it| {
                it.parameters.as_ref().map(Vec::len) == count
            });
            self.prefer(&mut found, |it| takes(it, &mention.casts));
        }
        found
    }

    /// Whether the name is a use of a function that the student did not define.
    pub(super) fn is_foreign(&self, mention: &Mention, user: usize) -> bool {
        let is_bare = mention.receiver == Receiver::None;
        let is_a_variable = self.functions[TOP_LEVEL].variables.contains(&mention.name)
            || self.fields.contains(&mention.name);
        let may_be_foreign = match mention.usage {
            Usage::Called(_) => !(is_bare && self.is_a_class(&mention.name)),
            // Rust's patterns bind names in too many ways to tell, but it imports by a path.
            _ if is_bare && self.grammar == Grammar::Rust => false,
            _ => self.may_be_a_function(mention) && !is_a_variable,
        };
        may_be_foreign && !self.is_local(mention, user) && self.targets(mention, user).is_empty()
    }

    fn is_a_class(&self, name: &str) -> bool {
        name.starts_with(char::is_uppercase) && self.owners.contains(name)
    }

    fn may_be_a_function(&self, mention: &Mention) -> bool {
        match mention.usage {
            Usage::Called(_) => true,
            Usage::Opened | Usage::Changed => false,
            Usage::Read if self.grammar == Grammar::Java => false,
            Usage::Read => {
                mention.receiver == Receiver::None || !self.fields.contains(&mention.name)
            }
        }
    }

    fn fits(&self, receiver: &Receiver, function: &Function) -> bool {
        let is_a_method = function.kind == FunctionKind::Method;
        match receiver {
            Receiver::None => !is_a_method || matches!(self.grammar, Grammar::Cpp | Grammar::Java),
            Receiver::Itself | Receiver::Super => !function.class.is_empty(),
            Receiver::Named(owner)
                if self.owners.contains(owner) && !self.types.contains_key(owner) =>
            {
                true
            }
            Receiver::Named(owner) => is_a_method && !self.is_a_librarys(owner),
        }
    }

    /// Whether the name is a library's module or class, or a variable of a library's type.
    fn is_a_librarys(&self, owner: &str) -> bool {
        if let Some(types) = self.types.get(owner) {
            let mut types = types.iter();
            return types.all(|it| {
                !it.is_empty() && !is_among(OPEN_TYPES, it) && !self.owners.contains(it)
            });
        }
        let mut imported = self.imports.iter().flat_map(|(words, _)| words);
        owner == "std"
            || owner.starts_with(char::is_uppercase)
            || self.aliases.contains_key(owner)
            || imported.any(|word| word == owner)
    }

    /// Whether the name is this class, or a variable of it.
    fn is_of(&self, owner: &str, class: &str) -> bool {
        owner == class
            || self
                .types
                .get(owner)
                .is_some_and(|types| types.contains(class))
    }

    /// Keeps only the functions that pass the test, if any does.
    fn prefer(&self, found: &mut Vec<usize>, test: impl Fn(&Function) -> bool) {
        if found.iter().any(|&index| test(&self.functions[index])) {
            found.retain(|&index| test(&self.functions[index]));
        }
    }
}
