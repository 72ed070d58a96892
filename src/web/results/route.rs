//! Where each page is.

/// All but the first page are in this folder.
pub const FOLDER: &str = "site";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route<'a> {
    Standings,
    /// One page of the map, counted from 1.
    HeadToHead(usize),
    /// By its slug.
    Agent(&'a str),
    Match(u64),
    /// A style sheet, a script or the icon.
    File(&'a str),
}

impl<'a> Route<'a> {
    /// From the site's root.
    pub fn path(self) -> String {
        match self {
            Self::Standings => "index.html".into(),
            Self::HeadToHead(page) => format!("{FOLDER}/head-to-head/{page}.html"),
            Self::Agent(slug) => format!("{FOLDER}/agents/{slug}.html"),
            Self::Match(number) => format!("{FOLDER}/matches/{number}.html"),
            Self::File(name) => format!("{FOLDER}/{name}"),
        }
    }

    /// The reverse of [`Self::path`].
    pub fn parse(path: &'a str) -> Option<Self> {
        let parts: Vec<_> = path.splitn(3, '/').collect();
        match parts[..] {
            ["" | "index.html"] => Some(Self::Standings),
            [FOLDER, name] => Some(Self::File(name)),
            [FOLDER, kind, page] => match (kind, page.strip_suffix(".html")?) {
                ("head-to-head", page) => page.parse().ok().map(Self::HeadToHead),
                ("agents", slug) => Some(Self::Agent(slug)),
                ("matches", number) => number.parse().ok().map(Self::Match),
                _ => None,
            },
            _ => None,
        }
    }

    /// A relative URL for a link on this page, so that the site works wherever it is put.
    pub fn link_to(self, other: Route<'_>) -> String {
        let up = if self == Self::Standings { "" } else { "../../" };
        format!("{up}{}", other.path())
    }
}
