//! The HTML around every page. The modules build all that is seen.

use data_encoding::BASE64;
use maud::{DOCTYPE, PreEscaped, html};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub struct Page<'a> {
    pub title: &'a str,
    /// For the preview that a chat program shows with a link.
    pub description: &'a str,
    /// The specifier of the module that builds the page.
    pub main: &'a str,
    /// Modules that it imports, to fetch at once and not level by level.
    pub preloads: &'a [String],
    /// The id of the script that holds the page's data, and that data in JSON.
    pub data: (&'a str, &'a str),
    pub imports: &'a Imports,
}

/// Where a page finds its files, and the content security policy that allows only those.
pub struct Imports {
    /// From specifiers, or their prefixes, to URLs.
    urls: Value,
    import_map: String,
    pub policy: String,
}

impl Imports {
    /// `source` is where the policy lets files come from, and `connect` what scripts may reach.
    pub fn new(urls: Value, source: &str, connect: &str) -> Self {
        let import_map = for_script(&json!({"imports": urls}).to_string());
        let hash = BASE64.encode(&Sha256::digest(&import_map));
        let policy = format!(
            "default-src 'none'; script-src {source} 'sha256-{hash}'; style-src {source}; \
             img-src {source}; connect-src {connect}; base-uri 'none'; form-action 'none'; \
             require-trusted-types-for 'script'"
        );
        Self { urls, import_map, policy }
    }

    /// As the browser resolves it: the key that is the specifier, or else a prefix of it.
    fn url(&self, specifier: &str) -> Option<String> {
        self.urls.as_object()?.iter().find_map(|(key, url)| {
            let rest =
                specifier.strip_prefix(key).filter(|it| it.is_empty() || key.ends_with('/'))?;
            Some(format!("{}{rest}", url.as_str()?))
        })
    }
}

impl Page<'_> {
    pub fn render(&self) -> String {
        let Self { title, description, main, preloads, data: (data_id, data), imports } = *self;
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(imports.policy);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) }
                    meta name="description" content=(description);
                    meta property="og:title" content=(title);
                    meta property="og:description" content=(description);
                    link rel="icon" href=[imports.url("playhouse/icon.svg")];
                    link rel="stylesheet" href=[imports.url("playhouse/base.css")];
                    script type="importmap" { (PreEscaped(&imports.import_map)) }
                    script type="module" src=[imports.url(main)] {}
                    @for specifier in preloads {
                        link rel="modulepreload" href=[imports.url(specifier)];
                    }
                }
                body {
                    div #app {}
                    noscript { "Playhouse needs JavaScript. Turn it on, and reload this page." }
                    script id=(data_id) type="application/json" { (PreEscaped(for_script(data))) }
                }
            }
        };
        page.into_string()
    }
}

/// The same JSON, with nothing that could end its script element. A `<` occurs only in strings.
fn for_script(json: &str) -> String {
    json.replace('<', r"\u003c")
}
