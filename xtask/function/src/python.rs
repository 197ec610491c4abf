//! A function in Python. `hardcase.py` becomes the main file, and runs the user's.

use hardcase_exec::Listing;

use crate::layout::{Layout, Slot, Type};

/// What `hardcase.py` looks for beside itself.
const USERS_FILE: &str = "checker_function.py";

/// The checker around the user's `listing`, whose main file they call `name`.
pub fn wrap(mut listing: Listing, name: &str, layout: &Layout) -> Result<Listing, &'static str> {
    let table = |name: &str, slots: &[Slot]| {
        let each = slots.iter().map(|slot| {
            let kind = if slot.kind == Type::Real { "real" } else { "plain" };
            let extent = if slot.is_per_case { "case" } else { "file" };
            format!("({:?}, {kind:?}, {extent:?})", slot.name)
        });
        format!("{name}: list[tuple[str, str, str]] = [{}]", Vec::from_iter(each).join(", "))
    };
    let (input, output) = layout.sides();
    let runtime = include_str!("hardcase.py")
        .replacen(&table("_INPUT", &[]), &table("_INPUT", input), 1)
        .replacen(&table("_OUTPUT", &[]), &table("_OUTPUT", output), 1)
        .replacen("\"check.py\"", &serde_json::Value::from(name).to_string(), 1);
    let source = listing.files.remove(&listing.main).unwrap_or_default();
    listing.files.insert(listing.main.with_file_name(USERS_FILE), source);
    listing.main.set_file_name("hardcase.py");
    listing.files.insert(listing.main.clone(), runtime.into_bytes());
    listing.compiled = vec![listing.main.clone()];
    Ok(listing)
}
