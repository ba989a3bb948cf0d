//! Tells Cargo what the binary embeds, and picks the sandbox for the target.

fn main() {
    for path in ["cases", "reference", "src"] {
        println!("cargo::rerun-if-changed={path}");
    }
    // Setting this on Linux builds the layer that macOS gets, so that CI can exercise it.
    println!("cargo::rerun-if-env-changed=GABARITO_PORTABLE");
    let var = |name: &str| std::env::var(name).unwrap_or_default();
    if var("CARGO_CFG_TARGET_OS") == "linux"
        && ["x86_64", "aarch64"].contains(&var("CARGO_CFG_TARGET_ARCH").as_str())
        && var("GABARITO_PORTABLE").is_empty()
    {
        println!("cargo::rustc-cfg=full_sandbox");
    }
}
