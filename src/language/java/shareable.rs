//! Whether a program's runs can share a JVM, judged by what its class files name.
//!
//! Only what is listed here is allowed: the parts of the library that keep no state of their own,
//! start no thread, open no file, and give the same answer every time.

use super::class_file::{References, references_in};
use crate::model::{Files, text::is_match};

const ALLOWED_CLASS: &str = r"(?x-u)^java/(?:
      (?:lang|util|io|text)/\w*Exception
    | lang/(?: Object | String | StringBuilder | StringBuffer | CharSequence | Character | Boolean
        | Byte | Short | Integer | Long | Float | Double | Number | Math | StrictMath | Enum | Record
        | Iterable | Comparable | AutoCloseable | Runnable | Cloneable | Throwable
        | AssertionError | NoSuchFieldError | IncompatibleClassChangeError )
    # What javac calls for `+`, lambdas, records and patterns.
    | lang/invoke/(?: StringConcatFactory | LambdaMetafactory )
    | lang/runtime/(?: ObjectMethods | SwitchBootstraps )
    | math/\w+
    | util/(?: Scanner | StringTokenizer | StringJoiner | Locale | Locale\$Category | Objects
        | Optional\w* | \w+SummaryStatistics | Arrays | Collections | Comparator | (?:List)?Iterator
        | Collection | (?:Array|Linked)?List | Vector | Stack | (?:Priority)?Queue | (?:Array)?Deque
        | (?:Hash|LinkedHash|Tree|Sorted|Navigable)?(?:Set|Map) | Map\$Entry | BitSet )
    | util/(?:function|regex)/\w+
    | util/stream/(?: (?:Int|Long|Double)?Stream | Collectors? )
    | text/(?: NumberFormat | DecimalFormat | DecimalFormatSymbols )
    | io/(?: (?:Buffered)?InputStream | (?:Buffered|InputStream)?Reader | StreamTokenizer
        | PrintStream | BufferedOutputStream | (?:Print|Buffered|OutputStream)?Writer | Serializable )
    | nio/charset/StandardCharsets
)$";

/// The classes of which a program may use only the members below.
const RESTRICTED_CLASS: &str = r"^java/lang/(?:System|Class|invoke/MethodHandles(?:\$Lookup)?)$";
/// `exit` ends the shared JVM, and a fresh one then decides.
const ALLOWED_MEMBER: &str = r"(?x)^java/lang/(?:
      System\.(?: in | out | err | exit | arraycopy | lineSeparator )
    | Class\.(?: getName | getSimpleName | desiredAssertionStatus )
):";

/// The exceptions within the allowed classes. Those that can be inherited match under any class.
const FORBIDDEN_MEMBER: &str = r"(?x)
      \.(?: parallel\w* | intern | getStackTrace ):
    | ^java/io/Print(?:Stream|Writer)\.<init>:\(Ljava/lang/String;
    # Whether this is flushed depends on the JVM's own buffer.
    | ^java/io/PrintStream\.write:
    # Chance, and the collections whose order each JVM draws anew.
    | ^java/.*\.(?: random | shuffle | toUnmodifiableSet | toUnmodifiableMap ):
    | ^java/util/(?:Set|Map)\.(?: of | ofEntries | copyOf ):";

const HASHING_MEMBER: &str = r"(?x)
      ^java/util/Hash(?:Map|Set)\.
    | ^java/util/stream/Collectors\.(?: grouping\w+ | to\w*Map | toSet ):
    | \.(?: hash | hashCode ):";
/// A `switch` on a string calls this.
const STRINGS_HASH: &str = "java/lang/String.hashCode:()I";

/// `built` are the files of the program's build.
pub fn is_shareable(built: &Files) -> bool {
    let mut all = References::default();
    for class_file in built.values() {
        let Some(references) = references_in(class_file) else {
            return false;
        };
        all.classes.extend(references.classes);
        all.members.extend(references.members);
        all.texts.extend(references.texts);
    }
    // A finaliser would run during some later case.
    !all.texts.iter().any(|text| text == "finalize")
        && all.classes.iter().all(|it| is_allowed_class(it, built))
        && all.members.iter().all(|it| is_allowed_member(it))
        && !may_hash_by_identity(&all, built)
}

fn is_allowed_class(class: &str, built: &Files) -> bool {
    is_an_array(class)
        || is_own(class, built)
        || is_match(ALLOWED_CLASS, class)
        || is_match(RESTRICTED_CLASS, class)
}

fn is_allowed_member(member: &str) -> bool {
    if is_match(RESTRICTED_CLASS, class_of(member)) {
        return is_match(ALLOWED_MEMBER, member);
    }
    !is_match(FORBIDDEN_MEMBER, member)
}

/// Whether an array, or an object of the program's, may be hashed. Its number, and so the order of
/// a `HashMap`, depends on what the JVM did before.
fn may_hash_by_identity(all: &References, built: &Files) -> bool {
    let mut members = all.members.iter();
    let hashes = members.any(|it| it != STRINGS_HASH && is_match(HASHING_MEMBER, it));
    let mut constructors = all.members.iter().filter(|it| it.contains(".<init>:"));
    let has_objects = constructors.any(|it| is_own(class_of(it), built));
    hashes && (has_objects || all.classes.iter().any(|class| is_an_array(class)))
}

fn class_of(member: &str) -> &str {
    member.split_once('.').map_or(member, |(class, _)| class)
}

fn is_an_array(class: &str) -> bool {
    class.starts_with('[')
}

fn is_own(class: &str, built: &Files) -> bool {
    built.contains_key(&format!("{class}.class"))
}
