//! The locales that this machine can give a program.

use std::ffi::CString;

pub fn has_locale(name: &str) -> bool {
    let Ok(name) = CString::new(name) else {
        return false;
    };
    let no_base = std::ptr::null_mut();
    // SAFETY: the name outlives the call, and the base may be null.
    let locale = unsafe { libc::newlocale(libc::LC_NUMERIC_MASK, name.as_ptr(), no_base) };
    if locale.is_null() {
        return false;
    }
    // SAFETY: the locale was just made, and is not used again.
    unsafe { libc::freelocale(locale) };
    true
}
