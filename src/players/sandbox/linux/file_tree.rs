//! Which of the host's files a sandbox has. Each keeps its path, so that nothing needs changing.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

/// As many as the kernel follows.
const MAX_LINKS: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// The host's file, or its folder with all that is in it.
    ReadOnly,
    Writable,
    /// A symbolic link, with its target.
    Link(PathBuf),
    /// An empty folder in the place of the host's.
    Hidden,
}

/// By path. No path passes through a link, so its ancestors tell what it lies in.
#[derive(Default)]
pub struct FileTree(BTreeMap<PathBuf, Entry>);

impl FileTree {
    /// Adds an absolute path and the links that lead to it, if it exists.
    pub fn show(&mut self, path: &Path) {
        self.add(path, Entry::ReadOnly);
    }

    pub fn show_writable(&mut self, path: &Path) {
        self.add(path, Entry::Writable);
    }

    /// Hides a folder that lies in one that is shown. What is shown inside it stays.
    pub fn hide(&mut self, folder: &Path) {
        if let Some(folder) = folder.canonicalize().ok().filter(|it| it.is_dir()) {
            self.0.insert(folder, Entry::Hidden);
        }
    }

    /// The entries that change what is seen, each after those that it lies in.
    pub fn entries(&self) -> impl Iterator<Item = (&Path, &Entry)> {
        let is_needed = |(path, entry): &(&Path, &Entry)| {
            let parent = path.ancestors().skip(1).find_map(|ancestor| self.0.get(ancestor));
            let is_shown = matches!(parent, Some(Entry::ReadOnly | Entry::Writable));
            match entry {
                Entry::Writable => true,
                Entry::Hidden => is_shown,
                Entry::ReadOnly | Entry::Link(_) => !is_shown,
            }
        };
        self.0.iter().map(|(path, entry)| (path.as_path(), entry)).filter(is_needed)
    }

    fn add(&mut self, path: &Path, entry: Entry) {
        let mut links = Vec::new();
        if let Some(real) = resolve(PathBuf::from("/"), path, &mut links) {
            self.0.extend(links);
            self.0.insert(real, entry);
        }
    }
}

/// As `canonicalize` from the folder `at`, but it also gives the `links` on the way.
fn resolve(mut at: PathBuf, path: &Path, links: &mut Vec<(PathBuf, Entry)>) -> Option<PathBuf> {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(at.pop()),
            Component::RootDir | Component::Prefix(_) => at.push(component),
            Component::Normal(name) => {
                let next = at.join(name);
                at = if !next.symlink_metadata().ok()?.is_symlink() {
                    next
                } else if links.len() < MAX_LINKS {
                    let target = next.read_link().ok()?;
                    links.push((next, Entry::Link(target.clone())));
                    resolve(at, &target, links)?
                } else {
                    return None;
                };
            }
        }
    }
    Some(at)
}
