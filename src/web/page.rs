//! The HTML shell of every page. JavaScript modules build the content.

use data_encoding::BASE64;
use maud::{DOCTYPE, PreEscaped, html};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::WebGame;
use super::assets::{Asset, media_type};

pub struct Page<'a> {
    pub title: &'a str,
    /// For the preview that a chat program shows with a link.
    pub description: &'a str,
    /// The specifier of the module that builds the page.
    pub main: &'a str,
    /// The modules that `main` imports, preloaded so that the browser fetches them in parallel.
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

    /// Embeds the files of `game` and the replay viewer as `data:` URLs, for a page with no host.
    pub fn embedded(game: &WebGame, source: &str) -> Self {
        let data_url = |Asset { specifier, text }| {
            let url = format!(
                "data:{};base64,{}",
                media_type(&specifier),
                BASE64.encode(text.as_bytes())
            );
            (specifier, url)
        };
        let assets = Asset::all(std::slice::from_ref(game));
        let assets = assets.filter(|asset| !asset.specifier.starts_with("playhouse/lobby/"));
        Self::new(assets.map(data_url).collect(), source, "'none'")
    }

    /// A plain script that adds the import map to its page, and then runs the module `main`.
    pub fn loader(&self, main: &str) -> String {
        format!(
            "const rules = {{ createScript: () => {} }};\n\
             const policy = globalThis.trustedTypes?.createPolicy('import-map', rules) ?? rules;\n\
             const map = {{ type: 'importmap', text: policy.createScript('') }};\n\
             document.head.append(Object.assign(document.createElement('script'), map));\n\
             import({});\n",
            json!(self.import_map),
            json!(main)
        )
    }

    /// Resolves `specifier` by the first key that equals it, or is a prefix of it that ends in `/`.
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
pub fn for_script(json: &str) -> String {
    json.replace('<', r"\u003c")
}
