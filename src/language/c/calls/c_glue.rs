//! Writes the glue for a C source. What it calls is declared in `adapter/glue.h`.

use super::glue::{Piece, quoted};
use crate::syntax::c::{
    Declarations,
    types::{Body, Definition, Function, Type, Variable},
};
use itertools::Itertools;

/// `unit` tells this source's structs from another's with the same tag.
pub fn pieces(declarations: &Declarations, unit: usize) -> Vec<Piece> {
    let mut writer = Writer {
        unit,
        pieces: Vec::new(),
    };
    for definition in &declarations.definitions {
        writer.add_definition(definition);
    }
    for named in &declarations.type_names {
        let tagged = writer.tagged(&named.spelling);
        let statement = format!("gabarito_name_type({tagged}, {});", quoted(&named.name));
        writer.add(&named.name, statement);
    }
    for variable in &declarations.variables {
        writer.add_variable(variable);
    }
    for function in &declarations.functions {
        if function.name != "main" {
            writer.add_function(function);
        }
    }
    let mut parameters = declarations.functions.iter().flat_map(|it| &it.parameters);
    if parameters.any(|parameter| is_beyond_a_session(&parameter.of_type)) {
        writer.pieces.push(Piece::foreseeing_limits());
    }
    writer.pieces
}

fn is_beyond_a_session(of_type: &Type) -> bool {
    match of_type {
        Type::Pointer(target) | Type::Array(target, _) => is_beyond_a_session(target),
        Type::Function(_) => true,
        Type::Basic(name) => name == "FILE",
        Type::Tagged(_) => false,
    }
}

struct Writer {
    unit: usize,
    pieces: Vec<Piece>,
}

impl Writer {
    fn add(&mut self, name: &str, statement: String) {
        let piece = Piece::about(name, String::new(), statement);
        self.pieces.push(piece);
    }

    fn add_definition(&mut self, Definition { spelling, body }: &Definition) {
        let tagged = self.tagged(spelling);
        let form = match body {
            Body::Enum { .. } => "GABARITO_ENUM",
            Body::Record { .. } => "GABARITO_RECORD",
        };
        let is_open = matches!(body, Body::Record { has_overlaps, .. } if !has_overlaps);
        let is_open = u8::from(is_open);
        let statement =
            format!("gabarito_define({tagged}, {form}, sizeof({spelling}), {is_open});");
        self.add(spelling, statement);
        match body {
            Body::Record { fields, .. } => {
                for field in fields {
                    self.add_field(spelling, field);
                }
                let count = fields.len();
                self.add(
                    spelling,
                    format!("gabarito_expect_fields({tagged}, {count});"),
                );
            }
            Body::Enum { constants } => {
                for name in constants {
                    let arguments = format!("{tagged}, {}, {name}", quoted(name));
                    self.add(name, format!("gabarito_add_constant({arguments});"));
                }
            }
        }
    }

    fn add_field(&mut self, spelling: &str, Variable { name, of_type }: &Variable) {
        let field = format!("{}, {}", self.tagged(spelling), quoted(name));
        let offset = format!("__builtin_offsetof({spelling}, {name})");
        let of_type = self.described(of_type, &[]);
        let statement = format!("gabarito_add_field({field}, {offset}, {of_type});");
        self.add(name, statement);
    }

    fn add_variable(&mut self, Variable { name, of_type }: &Variable) {
        let mut of_type = of_type.clone();
        // Its value may be what gives an array its length.
        if let Type::Array(_, length) = &mut of_type {
            *length = format!("sizeof {name} / sizeof {name}[0]");
        }
        let of_type = self.described(&of_type, &[]);
        let arguments = format!("\"\", {}, {of_type}, (void *)&{name}", quoted(name));
        self.add(name, format!("gabarito_add_variable({arguments});"));
    }

    fn add_function(&mut self, function: &Function) {
        let invoker = format!("gabarito_invoke_{}", self.pieces.len());
        let name = quoted(&function.name);
        let signature = quoted(&function.signature);
        let result = self.described(&function.result, &[]);
        let mut statement = format!("gabarito_add_function(\"\", {name}, {signature}); ");
        statement += &format!("gabarito_set_invoker({invoker}, {result}, GABARITO_BY_VALUE);");
        for parameter in &function.parameters {
            let of_type = self.described(&parameter.of_type, &function.parameters);
            statement += &format!(" gabarito_add_parameter({of_type}, GABARITO_BY_VALUE);");
        }
        let definition = invoker_of(function, &invoker);
        let piece = Piece::about(&function.name, definition, statement);
        self.pieces.push(piece);
    }

    /// Writes an expression for the description of a type. An array's length may be one of the
    /// `parameters`.
    fn described(&self, of_type: &Type, parameters: &[Variable]) -> String {
        match of_type {
            Type::Basic(name) => format!("GABARITO_BASIC({name})"),
            Type::Tagged(spelling) => self.tagged(spelling),
            Type::Function(_) => "gabarito_new_type(GABARITO_OPAQUE, 0)".into(),
            Type::Pointer(target) => {
                format!("gabarito_pointer({})", self.described(target, parameters))
            }
            Type::Array(item, length) => {
                let item = self.described(item, parameters);
                match parameters.iter().position(|it| it.name == *length) {
                    Some(position) => format!("gabarito_array({item}, 0, {})", position + 1),
                    None if length.is_empty() => format!("gabarito_array({item}, 0, 0)"),
                    None => format!("gabarito_array({item}, ({length}), 0)"),
                }
            }
        }
    }

    fn tagged(&self, spelling: &str) -> String {
        format!("gabarito_tagged({}, {})", self.unit, quoted(spelling))
    }
}

/// Writes the function that the adapter calls one of the student's through.
fn invoker_of(function: &Function, invoker: &str) -> String {
    let name = &function.name;
    let parameters = function.parameters.iter().enumerate();
    let arguments = parameters
        .map(|(position, parameter)| argument(position, &parameter.of_type))
        .join(", ");
    let call = format!("{name}({arguments})");
    let body = if function.result.is_void() {
        call
    } else {
        format!("GABARITO_RETURN({call})")
    };
    let mut text = format!("GABARITO_INVOKER({invoker}) {{ {body}; }}");
    if function.is_only_inline {
        // This has it emitted, here and in any other source that sees it.
        text += &format!(" extern __typeof__({name}) {name} __attribute__((weak));");
    }
    text
}

fn argument(position: usize, of_type: &Type) -> String {
    let spelling = match of_type {
        Type::Basic(spelling) | Type::Tagged(spelling) => spelling,
        _ => "void *",
    };
    format!("*({spelling} *)gabarito_arguments[{position}]")
}
