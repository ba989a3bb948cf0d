//! Writes the glue for a C++ source. The templates of `adapter/glue.hpp` work out each type.

use super::{
    cpp_scope::Scope,
    glue::{Piece, quoted},
};
use crate::model::text::has_word;
use crate::syntax::c::{
    Interface,
    entities::{Alias, Callable, CallableKind, Class, Enum, Global},
};

pub fn pieces(interface: &Interface) -> Vec<Piece> {
    let mut writer = Writer::default();
    writer.include_what_is_needed(interface);
    // Only the compiler knows which types are beyond a session.
    writer.pieces.push(Piece::foreseeing_limits());
    for class in &interface.classes {
        for scope in Scope::all_of(&class.inside, &[]) {
            writer.add_class(class, &scope, has_printer(interface, class));
        }
    }
    for listed in &interface.enums {
        for scope in Scope::all_of(&listed.place, &[]) {
            writer.add_enum(listed, &scope);
        }
    }
    for alias in &interface.aliases {
        if alias.place.classes.is_empty() {
            writer.add_alias(alias);
        }
    }
    for global in &interface.globals {
        for scope in Scope::all_of(&global.place, &[]) {
            writer.add_global(global, &scope);
        }
    }
    for callable in &interface.callables {
        let is_operator = callable.name.starts_with("operator") && callable.name.ends_with(is_sign);
        if callable.name != "main" && (!is_operator || callable.name == "operator[]") {
            writer.add_callable(callable);
        }
    }
    writer.pieces
}

fn is_sign(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

fn has_printer(interface: &Interface, class: &Class) -> bool {
    let mut printers = interface.printers.iter();
    printers.any(|printed| has_word(printed, class.inside.owner()))
}

#[derive(Default)]
struct Writer {
    pieces: Vec<Piece>,
}

impl Writer {
    fn include_what_is_needed(&mut self, interface: &Interface) {
        if interface.has_templates() {
            self.include("string");
        }
        if interface.callables.iter().any(|it| it.may_take_container) {
            self.include("vector");
        }
        if !interface.printers.is_empty() {
            self.include("iosfwd");
        }
    }

    fn include(&mut self, header: &str) {
        self.pieces.push(Piece {
            definition: format!("#include <{header}>"),
            ..Piece::default()
        });
    }

    /// Adds a piece about `name`, whose struct has `members` and registers itself by `statements`.
    fn add(&mut self, scope: &Scope, name: Option<&str>, members: &str, statements: &str) {
        let own_name = format!("gabarito_piece_{}", self.pieces.len());
        let members = format!("{members} static void gabarito_add() {{ {statements} }}");
        self.pieces.push(Piece {
            definition: scope.struct_with(&own_name, &members),
            statement: format!("{}::gabarito_add();", scope.path_of_struct(&own_name)),
            name: name.map(String::from),
            is_a_try: scope.is_template(),
            ..Piece::default()
        });
    }

    fn add_class(&mut self, class: &Class, scope: &Scope, has_printer: bool) {
        let name = class.inside.owner();
        let arguments = format!(
            "{}, {}, {}",
            quoted(name),
            class.is_open,
            scope.argument_kind()
        );
        let statement = format!("gabarito_glue::add_class<gabarito_self>({arguments});");
        self.add(scope, Some(name), "", &statement);
        // A class may claim that it can be copied, and yet fail to be.
        let statement = "gabarito_glue::allow_copies<gabarito_self>(0);";
        self.add(scope, None, "", statement);
        for base in &class.bases {
            let types = format!("gabarito_self, {}", base.name);
            let statement = format!("gabarito_glue::add_base<{types} >({});", base.is_public);
            self.add(scope, Some(name), "", &statement);
        }
        for field in &class.fields {
            let name = quoted(&field.name);
            let mut statements = format!("GABARITO_FIELD({}, {name});", field.name);
            if !field.is_public {
                statements += &format!(" gabarito_hide_field(GABARITO_OWN_TYPE, {name});");
            }
            self.add(scope, Some(&field.name), "", &statements);
        }
        let count = class.fields.len();
        let statement = format!("gabarito_expect_fields(GABARITO_OWN_TYPE, {count});");
        self.add(scope, None, "", &statement);
        if has_printer {
            self.add(
                scope,
                Some("str"),
                "GABARITO_PRINTER",
                "GABARITO_ADD_PRINTER;",
            );
        }
    }

    fn add_enum(&mut self, listed: &Enum, scope: &Scope) {
        let mut prefix = format!("{}::", scope.path());
        let mut name = "enum";
        if !listed.name.is_empty() {
            name = &listed.name;
            prefix += &format!("{name}::");
        }
        for constant in &listed.constants {
            let names = format!("{}, {}", quoted(name), quoted(constant));
            let statement = format!("gabarito_glue::add_constant({names}, {prefix}{constant});");
            self.add(scope, Some(constant), "", &statement);
        }
    }

    fn add_alias(&mut self, alias: &Alias) {
        let name = &alias.name;
        let described = format!("gabarito_glue::type<{name}>()");
        let statement = format!("gabarito_add_alias({described}, {});", quoted(name));
        for scope in Scope::all_of(&alias.place, &[]) {
            self.add(&scope, None, "", &statement);
        }
    }

    fn add_global(&mut self, global: &Global, scope: &Scope) {
        let mut path = global.name.rsplit("::");
        let name = path.next().unwrap_or_default();
        let owner = path.next().unwrap_or(global.place.owner());
        let adder = if global.is_only_a_value {
            "add_value"
        } else {
            "add_variable"
        };
        let variable = format!("{}::{}", scope.path(), global.name);
        let arguments = format!("{}, {}, {variable}", quoted(owner), quoted(name));
        let statement = format!("gabarito_glue::{adder}({arguments});");
        self.add(scope, Some(name), "", &statement);
    }

    fn add_callable(&mut self, callable: &Callable) {
        // A session calls these two by their names alone.
        let owner = match callable.kind {
            CallableKind::Constructor | CallableKind::Friend => "",
            CallableKind::Function | CallableKind::Method => callable.place.owner(),
        };
        if !callable.is_public {
            self.add_hidden(owner, callable);
            return;
        }
        let names = [owner, &callable.name, &callable.signature];
        let names = names.map(quoted).join(", ");
        for scope in &Scope::all_of_callable(callable) {
            for count in callable.required..=callable.parameters.len() {
                let members = call_of(callable, scope, count);
                let mut statement = match callable.kind {
                    CallableKind::Method => format!("GABARITO_ADD_METHOD({names});"),
                    CallableKind::Constructor => format!("GABARITO_ADD_CONSTRUCTOR({names});"),
                    _ => format!("GABARITO_ADD_FUNCTION({names});"),
                };
                if scope.is_template() {
                    statement += " gabarito_mark_template();";
                }
                self.add(scope, Some(&callable.name), &members, &statement);
            }
        }
    }

    /// Adds a member that cannot be called, so that the student is told why.
    fn add_hidden(&mut self, owner: &str, callable: &Callable) {
        let signature = format!("/* not public */ {}", callable.signature);
        let names = [owner, &callable.name, &signature].map(quoted).join(", ");
        let mut statement = format!("gabarito_add_function({names});");
        if callable.kind == CallableKind::Method {
            statement += " gabarito_set_receiver(gabarito_new_type(GABARITO_OPAQUE, 0));";
        }
        self.pieces.push(Piece {
            statement,
            ..Piece::default()
        });
    }
}

/// Writes the members that say how to call a function with its first `count` parameters.
fn call_of(callable: &Callable, scope: &Scope, count: usize) -> String {
    let mut parameters = callable.parameters[..count].to_vec();
    let mut name = callable.name.clone();
    if !callable.template_parameters.is_empty() {
        name += &format!("<{}>", callable.template_parameters.join(", "));
    }
    let call = match callable.kind {
        CallableKind::Function => format!("GABARITO_CALL({}::{name})", scope.path()),
        CallableKind::Friend => format!("GABARITO_CALL({})", callable.name),
        CallableKind::Constructor => String::new(),
        CallableKind::Method => {
            parameters.insert(0, "gabarito_self &".into());
            format!("GABARITO_CALL_METHOD({name})")
        }
    };
    let parameters = parameters.join(", ");
    format!("typedef void gabarito_parameters({parameters}); {call}")
}
