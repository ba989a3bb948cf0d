//! The call adapter: runs each statement of a case by asking the exercise's driver.

use super::convert::FromValue;
use super::notation::{Expr, Reader, pairs, parse_value};
use super::value::Value;
use std::{any::Any, collections::HashMap, fs, io::Write, panic, sync::Mutex};

/// Answers one call, or gives `None` for a name that the program does not have.
pub type Driver = fn(&mut Call) -> Option<Value>;

/// One call: `f`, `Class`, `Class.method`, or `Class.__str__` for `str(object)`.
pub struct Call<'a> {
    pub name: &'a str,
    args: &'a mut [Value],
    receiver: &'a Value,
    objects: &'a mut Vec<Box<dyn Any>>,
}

/// While an object is in the program, its handle is `Class#index`.
fn handle(value: &Value) -> Option<(&str, usize)> {
    let Value::Object(name) = value else { return None };
    name.split_once('#').and_then(|(class, index)| Some((class, index.parse().ok()?)))
}

impl Call<'_> {
    pub fn arg<T: FromValue>(&self, index: usize) -> T {
        self.args.get(index).and_then(T::from_value).unwrap_or_else(|| raise("TypeError"))
    }

    /// Reports what a function did to an argument that it borrowed mutably.
    pub fn set_arg(&mut self, index: usize, value: impl Into<Value>) {
        self.args[index] = value.into();
    }

    /// Keeps an object for later calls, and gives its handle.
    pub fn object(&mut self, class: &str, object: impl Any) -> Value {
        self.objects.push(Box::new(object));
        Value::Object(format!("{class}#{}", self.objects.len() - 1))
    }

    /// The object that a method is called on.
    pub fn this<T: Any>(&mut self) -> &mut T {
        let object = handle(self.receiver).and_then(|(_, at)| self.objects[at].downcast_mut());
        object.unwrap_or_else(|| raise("TypeError"))
    }

    /// Moves an object argument out of the kit's keeping.
    pub fn take<T: Any>(&mut self, index: usize) -> T {
        let slot = handle(&self.args[index]).map(|(_, at)| &mut self.objects[at]);
        let object = slot.and_then(|slot| std::mem::replace(slot, Box::new(())).downcast().ok());
        *object.unwrap_or_else(|| raise("TypeError"))
    }
}

enum Stop {
    Raised(&'static str),
    Missing(String),
}

/// Ends the call as a Python exception of this class would, for instance on an `Err`.
pub fn raise(class: &'static str) -> ! {
    panic::resume_unwind(Box::new(Stop::Raised(class)))
}

struct Session {
    driver: Driver,
    results: HashMap<String, Value>,
    objects: Vec<Box<dyn Any>>,
    keeps_arguments: bool,
    channel: fs::File,
}

impl Session {
    fn send(&mut self, fields: Vec<Value>) {
        let line = format!("{}\n", without_indices(&Value::Tuple(fields)));
        self.channel.write_all(line.as_bytes()).expect("the grader is listening");
    }

    fn all(&mut self, items: &[Expr]) -> Vec<Value> {
        items.iter().map(|item| self.evaluate(item)).collect()
    }

    fn evaluate(&mut self, expr: &Expr) -> Value {
        match expr {
            Expr::Literal(value) => value.clone(),
            Expr::Name(name) => {
                self.results.get(name).cloned().unwrap_or_else(|| raise("NameError"))
            }
            Expr::List(items) => Value::List(self.all(items)),
            Expr::Tuple(items) => Value::Tuple(self.all(items)),
            Expr::Set(items) => Value::Set(self.all(items)),
            Expr::Dict(items) => Value::Dict(pairs(self.all(items))),
            Expr::Index(target, index) => item(&self.evaluate(target), &self.evaluate(index)),
            Expr::Call(name, args) => self.call(name, &Value::None, args),
            Expr::Method(target, method, args) => {
                let receiver = self.evaluate(target);
                let class = handle(&receiver).map_or(receiver.type_name(), |(class, _)| class);
                self.call(&format!("{class}.{method}"), &receiver, args)
            }
        }
    }

    fn call(&mut self, name: &str, receiver: &Value, exprs: &[Expr]) -> Value {
        let before = self.all(exprs);
        let mut args = before.clone();
        let mut call = Call { name, args: &mut args, receiver, objects: &mut self.objects };
        let result = (self.driver)(&mut call).or_else(|| self.built_in(name, &before));
        for (at, (old, new)) in before.into_iter().zip(args).enumerate() {
            if self.keeps_arguments && old.to_string() != new.to_string() {
                self.send(vec!["changed".into(), (at + 1).into(), old, new.clone()]);
            }
            if let Expr::Name(name) = &exprs[at] {
                self.results.insert(name.clone(), new);
            }
        }
        result.unwrap_or_else(|| panic::resume_unwind(Box::new(Stop::Missing(name.into()))))
    }

    fn built_in(&mut self, name: &str, args: &[Value]) -> Option<Value> {
        let [arg] = args else { return None };
        Some(match (name, arg, handle(arg)) {
            ("str" | "repr" | "len", _, Some((class, _))) => {
                self.call(&format!("{class}.__{name}__"), arg, &[])
            }
            ("str", Value::Str(_), _) => arg.clone(),
            ("str" | "repr", ..) => arg.to_string().into(),
            ("len", Value::Str(text), _) => text.chars().count().into(),
            ("len", Value::Dict(pairs), _) => pairs.len().into(),
            ("len", ..) => arg.items().len().into(),
            _ => return None,
        })
    }
}

fn item(target: &Value, index: &Value) -> Value {
    if let Value::Dict(pairs) = target {
        let found = pairs.iter().find(|(key, _)| key == index);
        return found.unwrap_or_else(|| raise("KeyError")).1.clone();
    }
    let at = index.as_int().unwrap_or_else(|| raise("TypeError"));
    let at = usize::try_from(if at < 0 { at + target.items().len() as i64 } else { at });
    at.ok().and_then(|at| target.items().get(at)).unwrap_or_else(|| raise("IndexError")).clone()
}

fn without_indices(value: &Value) -> Value {
    let all = |items: &[Value]| items.iter().map(without_indices).collect();
    match value {
        Value::List(items) => Value::List(all(items)),
        Value::Tuple(items) => Value::Tuple(all(items)),
        Value::Set(items) => Value::Set(all(items)),
        Value::Dict(pairs) => Value::Dict(
            pairs.iter().map(|(k, v)| (without_indices(k), without_indices(v))).collect(),
        ),
        _ => handle(value).map_or(value.clone(), |(class, _)| Value::Object(class.into())),
    }
}

/// The `main` of a build that answers calls.
pub fn serve(driver: Driver) -> i32 {
    static LAST_PANIC: Mutex<String> = Mutex::new(String::new());
    let request = fs::read_to_string("/dev/fd/3").expect("the grader gives a request");
    let request = parse_value(&request).expect("the request is a value");
    let mut session = Session {
        driver,
        results: HashMap::new(),
        objects: Vec::new(),
        keeps_arguments: *request.get("keeps_arguments") == Value::Bool(true),
        channel: fs::OpenOptions::new().write(true).open("/dev/fd/4").expect("the grader listens"),
    };
    panic::set_hook(Box::new(|info| *LAST_PANIC.lock().unwrap() = info.to_string()));
    session.send(vec!["ready".into()]);
    for text in request.get("calls").items().iter().filter_map(Value::as_str) {
        let statement = Reader::new(text).statement().expect("the grader has parsed it already");
        let outcome =
            panic::catch_unwind(panic::AssertUnwindSafe(|| session.evaluate(&statement.expr)));
        let reply = match outcome.map_err(|cause| cause.downcast::<Stop>().map(|stop| *stop)) {
            Ok(value) => {
                session.results.extend(statement.target.map(|name| (name, value.clone())));
                vec!["value".into(), if statement.quiet { Value::None } else { value }]
            }
            Err(Ok(Stop::Missing(name))) => {
                vec!["missing".into(), name.into(), Value::List(vec![]), "".into()]
            }
            Err(Ok(Stop::Raised(class))) => vec!["raised".into(), [class].into(), class.into()],
            Err(Err(_)) => {
                vec!["raised".into(), ["panic"].into(), LAST_PANIC.lock().unwrap().clone().into()]
            }
        };
        session.send(reply);
    }
    // Rust's own start-up code, which would do this, is not part of this build.
    i32::from(std::io::stdout().flush().is_err())
}
