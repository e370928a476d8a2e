//! Imports run one way: no module of these crates reaches itself through others.
#![allow(clippy::unwrap_used, reason = "the helpers of a test may panic as it does")]

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use syn::visit::{self, Visit};

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The first names after `crate::`.
#[derive(Default)]
struct FromCrate(BTreeSet<String>);

impl FromCrate {
    fn add(&mut self, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(path) => _ = self.0.insert(path.ident.to_string()),
            syn::UseTree::Name(name) => _ = self.0.insert(name.ident.to_string()),
            syn::UseTree::Group(group) => group.items.iter().for_each(|item| self.add(item)),
            syn::UseTree::Rename(_) | syn::UseTree::Glob(_) => {}
        }
    }
}

impl Visit<'_> for FromCrate {
    fn visit_use_path(&mut self, path: &syn::UsePath) {
        if path.ident == "crate" {
            self.add(&path.tree);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 && path.segments[0].ident == "crate" {
            self.0.insert(path.segments[1].ident.to_string());
        }
        visit::visit_path(self, path);
    }
}

fn gather(path: &Path, found: &mut FromCrate) {
    match fs::read_dir(path) {
        Ok(entries) => entries.for_each(|entry| gather(&entry.unwrap().path(), found)),
        Err(_) => found.visit_file(&syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap()),
    }
}

/// What each top module of a crate names directly after `crate::`.
fn imports(source: &str) -> Imports {
    let module = |entry: std::io::Result<fs::DirEntry>| {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let mut found = FromCrate::default();
        gather(&path, &mut found);
        found.0.remove(&name);
        (name, found.0)
    };
    fs::read_dir(source).unwrap().map(module).collect()
}

fn reaches(imports: &Imports, from: &str, to: &str) -> bool {
    let mut seen = BTreeSet::new();
    let mut open = vec![from];
    while let Some(module) = open.pop() {
        let next = imports.get(module).into_iter().flatten().map(String::as_str);
        open.extend(next.filter(|&next| seen.insert(next)));
    }
    seen.contains(to)
}

#[test]
fn the_studies_modules_form_no_circle() {
    let imports = imports("src");
    assert!(reaches(&imports, "present", "options"));
    for (module, named) in &imports {
        assert!(!reaches(&imports, module, module), "{module} reaches itself");
        // A name from the crate's root would hide the module that it comes from.
        assert!(named.iter().all(|name| imports.contains_key(name)), "{module}: {named:?}");
    }
}

#[test]
fn the_calendar_model_does_not_import_auto() {
    let imports = imports("../models/src");
    assert!(reaches(&imports, "auto", "calendar"));
    assert!(!reaches(&imports, "calendar", "auto"));
}
