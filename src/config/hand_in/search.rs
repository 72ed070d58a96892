//! From a hand-in's folder to its program, or to the reason why it has none.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::source::Source;
use super::tree::{Tree, depth, extension, file_name, parent};
use super::{HandInConfig, HandInError, cache, commands, entry_point};
use crate::config::program::AGENT_FILE;
use crate::config::{ConfigError, Program};

pub const WHAT_TO_SEND: &str =
    "hand in a program in Python, JavaScript, Java, C or C++, or a folder with an agent.toml";
const MAX_LEVELS: usize = 16;
/// How many zips may lie one inside another, within the hand-in's folder.
const MAX_NESTED_ZIPS: usize = 2;
const MAX_LISTED: usize = 4;

enum Found {
    Program(Box<Program>),
    Zip(PathBuf),
}

/// `owner` is the name of the hand-in's entry.
pub fn find_program(
    owner: &str,
    folder: &Path,
    config: &HandInConfig,
) -> Result<Program, HandInError> {
    let mut found = search(folder, config)?;
    for _ in 0..MAX_NESTED_ZIPS {
        if let Found::Zip(zip) = &found {
            found = search(&cache::unzip(owner, zip)?, config)?;
        }
    }
    match found {
        Found::Program(program) => Ok(*program),
        Found::Zip(_) => {
            let error = ConfigError::new("it holds only zips inside zips");
            Err(error.help("zip the program's folder once").into())
        }
    }
}

fn search(folder: &Path, config: &HandInConfig) -> Result<Found, ConfigError> {
    let top = Tree::read(folder, 1)?;
    if let Some(link) = top.special.iter().find(|path| is_agent_file(path)) {
        return Err(not_plain(link));
    }
    if let Some(file) = agent_files(&top).first() {
        return of_agent_file(&top, file, config);
    }
    let tree = Tree::read(folder, MAX_LEVELS)?;
    let sources = Source::read_all(&tree)?;
    let mains = entry_point::candidates(&sources);
    let mut agent_files = agent_files(&tree);
    // One that lies below the student's own agent is an example's.
    agent_files
        .retain(|file| !mains.iter().any(|it| it.says_hello && depth(it.path) < depth(file)));
    if let Some(file) = only(&agent_files, "agents")? {
        return of_agent_file(&tree, file, config);
    }
    let zips = tree.files.iter().filter(|path| extension(path) == "zip");
    let zips: Vec<_> = zips.map(PathBuf::as_path).collect();
    if let Some(command) = &config.command {
        let named = only(&folders_with_named_file(&tree, config), "folders with the program")?;
        // A command such as `make` names no file.
        if let Some(folder) = named.or_else(|| inner_folder(&tree).filter(|_| zips.is_empty())) {
            let program = Program::new("", command.clone(), &tree.root.join(folder))?;
            return Ok(Found::Program(Program { build: config.build.clone(), ..program }.into()));
        }
    } else if let [main] = mains[..] {
        if main.is_blank {
            let error = ConfigError::new(format!("{} is empty", main.path.display()));
            return Err(error.help("save the program, and hand it in again"));
        }
        return Ok(Found::Program(commands::program(&tree, &sources, main)?.into()));
    } else if !mains.is_empty() {
        let error = several(&mains.iter().map(|it| it.path).collect_vec(), "programs");
        return Err(error.or_else("add an agent.toml with the command"));
    }
    let zip = only(&zips, "zips")?.ok_or_else(|| why_none(&tree, &sources))?;
    Ok(Found::Zip(tree.root.join(zip)))
}

/// Windows hides the `.txt` that Notepad adds.
fn is_agent_file(path: &Path) -> bool {
    file_name(path).to_lowercase().trim_end_matches(".txt") == AGENT_FILE
}

/// The shallowest, with one for each folder. The exact name goes before other spellings.
fn agent_files(tree: &Tree) -> Vec<&Path> {
    let all = tree.files.iter().map(PathBuf::as_path).filter(|path| is_agent_file(path));
    let mut files = all.min_set_by_key(|path| depth(path));
    files.sort_by_key(|path| !path.ends_with(AGENT_FILE));
    files.into_iter().unique_by(|path| parent(path)).collect()
}

fn of_agent_file(tree: &Tree, file: &Path, config: &HandInConfig) -> Result<Found, ConfigError> {
    let mut program = Program::read(&tree.root.join(file), config.command.clone())
        .map_err(|error| error.with_place(&file_name(file)))?;
    if config.command.is_some() {
        program.build.clone_from(&config.build);
    }
    Ok(Found::Program(program.into()))
}

/// The shallowest folders in which a word of the tournament's command names a file.
fn folders_with_named_file<'a>(tree: &'a Tree, config: &HandInConfig) -> Vec<&'a Path> {
    let pairs = config.words().filter(|word| depth(word) > 0).cartesian_product(&tree.files);
    let pairs = pairs.filter(|(word, file)| file.ends_with(word));
    let folders = pairs.filter_map(|(word, file)| file.ancestors().nth(depth(word)));
    folders.unique().min_set_by_key(|folder| depth(folder))
}

/// The deepest folder that holds every file.
fn inner_folder(tree: &Tree) -> Option<&Path> {
    let mut folders = parent(tree.files.first()?).ancestors();
    folders.find(|folder| tree.files.iter().all(|file| file.starts_with(folder)))
}

fn only<'a>(paths: &[&'a Path], kind: &str) -> Result<Option<&'a Path>, ConfigError> {
    if paths.len() > 1 { Err(several(paths, kind)) } else { Ok(paths.first().copied()) }
}

fn several(paths: &[&Path], kind: &str) -> ConfigError {
    ConfigError::new(format!("it holds several {kind}: {}", listed(paths))).help("keep only one")
}

fn listed(paths: &[impl AsRef<Path>]) -> String {
    let first = paths.iter().take(MAX_LISTED).map(|path| path.as_ref().display()).join(", ");
    match paths.len().saturating_sub(MAX_LISTED) {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

fn why_none(tree: &Tree, sources: &[Source<'_>]) -> ConfigError {
    if !sources.is_empty() {
        let paths = listed(&sources.iter().map(|it| it.path).collect_vec());
        let error = ConfigError::new(format!("there is no `main` function in {paths}"));
        error.help("add one, or an agent.toml with the command")
    } else if let Some(file) = tree.files.iter().find(|file| known_mistake(file).is_some()) {
        not_a_program(file)
    } else if let Some(link) = tree.special.first() {
        not_plain(link)
    } else if tree.files.is_empty() {
        ConfigError::new("it is empty").help(WHAT_TO_SEND)
    } else {
        let error = ConfigError::new(format!("it holds no program, only {}", listed(&tree.files)));
        error.help(WHAT_TO_SEND)
    }
}

fn not_plain(path: &Path) -> ConfigError {
    ConfigError::new(format!("{} is a link or a special file, which is not read", path.display()))
        .help("put the file itself there")
}

pub fn not_a_program(file: &Path) -> ConfigError {
    let unknown = ("not a program in a known language", WHAT_TO_SEND);
    let (what, fix) = known_mistake(file).unwrap_or(unknown);
    ConfigError::new(format!("{} is {what}", file_name(file))).help(fix)
}

/// What a file is, and the fix.
fn known_mistake(file: &Path) -> Option<(&'static str, &'static str)> {
    Some(match extension(file).as_str() {
        "rar" | "7z" | "tar" | "gz" | "tgz" | "bz2" | "xz" | "zst" => {
            ("an archive, but not a zip", "unpack it, or hand in a .zip")
        }
        "ipynb" => ("a notebook", "export it as a .py file"),
        "txt" if super::Language::of(&file.with_extension("")).is_some() => {
            ("saved as text", "remove `.txt` from its name")
        }
        "jar" | "class" | "exe" | "pyc" => {
            ("compiled", "hand in the source, or a folder with an agent.toml")
        }
        _ => return None,
    })
}
