//! The call adapter: runs each statement of a case by asking the exercise's driver.

use super::convert::FromValue;
use super::expr::{Expr, Step};
use super::parts::{field, item, slice, with_item};
use super::scanner::Reader;
use super::stop::{Stop, missing, raise};
use super::value::{Value, literal, parse_value};
use std::{any::Any, collections::HashMap, fs, io::Write, panic, sync::Mutex};

/// Answers one call, or gives `None` for a name that the program does not have.
pub type Driver = fn(&mut Call) -> Option<Value>;

/// One call: `f`, `Class`, `Class.method`, `Class.field`, or `Class.__str__` for `str(object)`.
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

    /// A field of an argument that is a record, such as the `x` of `Point(x=1, y=2)`.
    pub fn field<T: FromValue>(&self, index: usize, name: &str) -> T {
        T::from_value(self.arg::<Value>(index).get(name)).unwrap_or_else(|| raise("TypeError"))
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

    /// Runs a statement, and returns the value to reply with.
    fn run(&mut self, step: &Step) -> Value {
        match step {
            Step::Show(expr) => return self.evaluate(expr),
            Step::Quiet(expr) => drop(self.evaluate(expr)),
            Step::Assign { target, value } => {
                let value = self.evaluate(value);
                self.assign(target, value);
            }
        }
        Value::None
    }

    fn assign(&mut self, target: &Expr, value: Value) {
        match target {
            Expr::Name(name) => drop(self.results.insert(name.clone(), value)),
            Expr::Index(whole, index) => {
                let changed = with_item(self.evaluate(whole), self.evaluate(index), value);
                self.assign(whole, changed);
            }
            Expr::Attribute(whole, field) => {
                let receiver = self.evaluate(whole);
                if handle(&receiver).is_none() {
                    return self.assign(whole, with_item(receiver, field.as_str().into(), value));
                }
                // The driver gets the new value as the argument of `Class.field`.
                self.answer(&member_name(&receiver, field), &receiver, &mut [value]);
            }
            _ => raise("TypeError"),
        }
    }

    fn evaluate(&mut self, expr: &Expr) -> Value {
        match expr {
            Expr::Name(name) => match self.results.get(name) {
                Some(value) => value.clone(),
                None => self.call(name, &Value::None, &[]),
            },
            Expr::List(items) => Value::List(self.all(items)),
            Expr::Tuple(items) => Value::Tuple(self.all(items)),
            Expr::Set(items) => Value::Set(self.all(items)),
            Expr::Dict(pairs) => Value::Dict(
                pairs.iter().map(|(key, item)| (self.evaluate(key), self.evaluate(item))).collect(),
            ),
            Expr::Record(class, fields) => {
                Value::of_class(class, fields.iter().map(|(name, it)| (name, self.evaluate(it))))
            }
            Expr::Index(target, index) => item(&self.evaluate(target), &self.evaluate(index)),
            Expr::Slice(target, start, end) => {
                slice(&self.evaluate(target), &self.evaluate(start), &self.evaluate(end))
            }
            Expr::Call(name, args) => self.call(name, &Value::None, args),
            Expr::Method(target, name, args) => self.member(target, name, args),
            Expr::Attribute(target, name) => self.member(target, name, &[]),
            _ => literal(expr).unwrap_or_else(|| raise("TypeError")),
        }
    }

    /// Reads a record's field. Any other member is the driver's to answer.
    fn member(&mut self, target: &Expr, name: &str, args: &[Expr]) -> Value {
        match target {
            Expr::Name(class) if !self.results.contains_key(class) => {
                self.call(&format!("{class}.{name}"), &Value::None, args)
            }
            _ => {
                let receiver = self.evaluate(target);
                field(&receiver, name)
                    .unwrap_or_else(|| self.call(&member_name(&receiver, name), &receiver, args))
            }
        }
    }

    fn answer(&mut self, name: &str, receiver: &Value, args: &mut [Value]) -> Value {
        let mut call = Call { name, args, receiver, objects: &mut self.objects };
        let result = (self.driver)(&mut call).or_else(|| self.built_in(name, args));
        result.unwrap_or_else(|| missing(name))
    }

    fn call(&mut self, name: &str, receiver: &Value, exprs: &[Expr]) -> Value {
        let before = self.all(exprs);
        let mut args = before.clone();
        let result = self.answer(name, receiver, &mut args);
        for (at, (old, new)) in before.into_iter().zip(args).enumerate() {
            if self.keeps_arguments && old.to_string() != new.to_string() {
                self.send(vec!["changed".into(), (at + 1).into(), old, new.clone()]);
            }
            if let Expr::Name(name) = &exprs[at] {
                self.results.insert(name.clone(), new);
            }
        }
        result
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

fn member_name(receiver: &Value, member: &str) -> String {
    let class = handle(receiver).map(|(class, _)| class).or(receiver.record_class());
    format!("{}.{member}", class.unwrap_or(receiver.type_name()))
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
        let step = Reader::new(text).step().expect("the grader has parsed it already");
        let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| session.run(&step)));
        let reply = match outcome.map_err(|cause| cause.downcast::<Stop>().map(|stop| *stop)) {
            Ok(value) => vec!["value".into(), value],
            Err(Ok(Stop::Missing(name))) => {
                vec!["missing".into(), name.into(), Value::List(vec![]), "".into()]
            }
            Err(Ok(Stop::Raised { class, message })) => {
                let trace = format!("{class}: {message}");
                let trace = trace.trim_end_matches([':', ' ']);
                vec!["raised".into(), [class].into(), trace.into(), message.into()]
            }
            Err(Err(_)) => {
                vec!["raised".into(), ["panic"].into(), LAST_PANIC.lock().unwrap().clone().into()]
            }
        };
        session.send(reply);
    }
    // Rust's own start-up code, which would do this, is not part of this build.
    i32::from(std::io::stdout().flush().is_err())
}
