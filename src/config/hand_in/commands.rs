//! How to build and run a program that has no `agent.toml`.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::source::{Language, Source};
use super::tree::{Tree, depth, extension, file_name, parent};
use crate::config::{ConfigError, Program};

/// In the program's folder. Every product of a build goes here.
pub const BUILD_FOLDER: &str = ".build";
const PYTHON: &str = "python3";
const CLASS_PATH_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };
/// Files that mark the top of a project.
const PROJECT_FILES: [&str; 8] = [
    "requirements.txt",
    "pyproject.toml",
    "package.json",
    "pom.xml",
    "build.gradle",
    "Makefile",
    "makefile",
    "CMakeLists.txt",
];

struct Commands<'a> {
    /// Where they run, relative to the hand-in's folder.
    folder: &'a Path,
    build: Vec<String>,
    run: Vec<String>,
}

/// The program that starts in `main`, which is one of the `sources`.
pub fn program(
    tree: &Tree,
    sources: &[Source<'_>],
    main: &Source<'_>,
) -> Result<Program, ConfigError> {
    let Commands { folder, build, run } = match main.language {
        Language::Python => python(tree, main)?,
        Language::JavaScript => script("node", tree, main)?,
        Language::Java => java(tree, sources, main)?,
        Language::C => native(&["cc", "-x", "c"], tree, sources, main)?,
        Language::Cpp => native(&["c++", "-x", "c++", "-std=gnu++20"], tree, sources, main)?,
    };
    let program = Program { build, ..Program::new("", run, &tree.root.join(folder))? };
    if !program.build.is_empty() {
        make_build_folder(&program.folder.join(BUILD_FOLDER))?;
    }
    Ok(program)
}

fn script<'a>(
    interpreter: &str,
    tree: &Tree,
    main: &Source<'a>,
) -> Result<Commands<'a>, ConfigError> {
    let folder = project_folder(tree, parent(main.path));
    let run = vec![interpreter.into(), argument(main.path, folder)?];
    Ok(Commands { folder, build: Vec::new(), run })
}

/// A file that imports from its own package has to be run as a module.
fn python<'a>(tree: &Tree, main: &Source<'a>) -> Result<Commands<'a>, ConfigError> {
    let is_imported = |package: &&Path| main.imports(&file_name(package));
    let is_marked = |package: &&Path| tree.has(&package.join("__init__.py"));
    let folders = || main.path.ancestors().skip(1).filter(|folder| depth(folder) > 0);
    let package = if main.has_relative_imports {
        folders().take_while(is_marked).last().or_else(|| folders().next())
    } else {
        folders().take_while(is_marked).find(is_imported)
    };
    let Some(folder) = package.map(parent) else { return script(PYTHON, tree, main) };
    let module = argument(&main.path.with_extension(""), folder)?;
    let module = module.replace(std::path::is_separator, ".");
    Ok(Commands { folder, build: Vec::new(), run: vec![PYTHON.into(), "-m".into(), module] })
}

fn java<'a>(
    tree: &Tree,
    sources: &[Source<'a>],
    main: &Source<'a>,
) -> Result<Commands<'a>, ConfigError> {
    let names = &main.java;
    let package = PathBuf::from_iter(&names.package);
    let levels = if parent(main.path).ends_with(&package) { depth(&package) } else { 0 };
    let top = main.path.ancestors().nth(1 + levels).unwrap_or(parent(main.path));
    let parts = parts(sources, main, top, |it| it.language == Language::Java);
    let is_library = |path: &&PathBuf| extension(path) == "jar" && !path.starts_with("gradle");
    let jars: Vec<_> = tree.files.iter().filter(is_library).collect();
    let has_jars = |folder: &&Path| jars.iter().all(|jar| jar.starts_with(folder));
    let folder = project_folder(tree, top).ancestors().find(has_jars).unwrap_or(top);

    let mut class_path = vec![BUILD_FOLDER.to_owned()];
    class_path.extend(arguments(jars.iter().map(|jar| jar.as_path()), folder)?);
    let class_path = class_path.join(CLASS_PATH_SEPARATOR);
    let mut run = words(&["java", "-cp", &class_path]);
    // `javac` refuses a file that a download has renamed, and `java` does not.
    if parts.len() == 1 && names.public_class.as_ref().is_some_and(|it| it != main.stem()) {
        run.push(argument(main.path, folder)?);
        return Ok(Commands { folder, build: Vec::new(), run });
    }
    let class = if names.main_class.is_empty() { main.stem() } else { &names.main_class };
    run.push(names.package.iter().map(String::as_str).chain([class]).join("."));
    // Editors on Windows may not save UTF-8. Every byte is a character in the other encoding.
    let is_utf8 = sources.iter().all(|it| it.is_utf8 || !parts.contains(&it.path));
    let encoding = if is_utf8 { "UTF-8" } else { "ISO-8859-1" };
    let mut build = words(&["javac", "-encoding", encoding, "-proc:none", "-d", BUILD_FOLDER]);
    build.extend(words(&["-cp", &class_path]));
    build.extend(arguments(parts, folder)?);
    Ok(Commands { folder, build, run })
}

fn native<'a>(
    compiler: &[&str],
    tree: &Tree,
    sources: &[Source<'a>],
    main: &Source<'a>,
) -> Result<Commands<'a>, ConfigError> {
    let top = parent(main.path);
    let folder = project_folder(tree, if top.ends_with("src") { parent(top) } else { top });
    let parts = parts(sources, main, folder, |it| {
        let is_included = sources.iter().any(|other| other.imports(&file_name(it.path)));
        [Language::C, main.language].contains(&it.language) && !it.can_start && !is_included
    });
    let headers = tree.files.iter().filter(|path| ["h", "hpp", "hh"].contains(&&*extension(path)));
    let header_folders = headers.flat_map(|path| path.ancestors().skip(1));
    let header_folders = header_folders.filter(|it| it.starts_with(folder)).unique();

    let binary = format!("{BUILD_FOLDER}/agent{EXE_SUFFIX}");
    let mut build = words(&[compiler, &["-O2", "-pthread", "-o", &binary]].concat());
    // After the system's folders, so that a student's `time.h` hides nothing.
    build.extend(arguments(header_folders, folder)?.iter().map(|it| format!("-idirafter{it}")));
    build.extend(arguments(parts, folder)?);
    build.push("-lm".into());
    Ok(Commands { folder, build, run: vec![format!("./{binary}")] })
}

/// `main` and the files in `folder` to compile with it, without tests and copies in other folders.
fn parts<'a>(
    sources: &[Source<'a>],
    main: &Source<'a>,
    folder: &Path,
    belongs: impl Fn(&Source<'_>) -> bool,
) -> Vec<&'a Path> {
    let others = sources.iter().filter(|it| it.path.starts_with(folder) && belongs(it));
    let all = [main].into_iter().chain(others.filter(|it| main.is_test || !it.is_test));
    all.unique_by(|it| (it.path.file_name(), &it.java.package)).map(|it| it.path).collect()
}

/// The nearest folder, from `start` up, that is the top of a project. Otherwise `start`.
fn project_folder<'a>(tree: &Tree, start: &'a Path) -> &'a Path {
    let is_top = |folder: &&Path| PROJECT_FILES.iter().any(|name| tree.has(&folder.join(name)));
    start.ancestors().find(is_top).unwrap_or(start)
}

fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.into()).collect()
}

/// `path` as seen from `folder`, written so that no tool takes it for an option.
fn argument(path: &Path, folder: &Path) -> Result<String, ConfigError> {
    let text = path.strip_prefix(folder).unwrap_or(path).to_str().ok_or_else(|| {
        ConfigError::new(format!("the name of {path:?} is not UTF-8")).help("rename it")
    })?;
    // The command is part of an agent's version, which is the same on every system.
    let text = text.replace(std::path::is_separator, "/");
    let is_plain = text.starts_with(|first: char| first.is_alphanumeric() || first == '_');
    Ok(if is_plain { text } else { format!("./{text}") })
}

fn arguments<'a>(
    paths: impl IntoIterator<Item = &'a Path>,
    folder: &Path,
) -> Result<Vec<String>, ConfigError> {
    paths.into_iter().map(|path| argument(path, folder)).collect()
}

/// A link in its place is refused, since the compiler would write through it.
fn make_build_folder(path: &Path) -> Result<(), ConfigError> {
    fs::create_dir(path).or_else(|error| {
        if path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
            return Ok(());
        }
        Err(ConfigError::new(format!("cannot make the folder {}: {error}", path.display()))
            .help("remove what has that name, or allow writing there"))
    })
}
