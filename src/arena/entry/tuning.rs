//! `--tune NAME.KEY=A,B`: an agent enters once for each value of a setting.

use itertools::Itertools;

use crate::config::{ConfigError, Located, Node};
use crate::model::Name;

const MAX_VARIANTS: usize = 100;
const FORM: &str = "write NAME.KEY=A,B, such as expert.depth=1,2,3";

pub struct Tuning<'a> {
    /// `NAME.KEY`. Both may hold dots, so only the agents' names tell where the one ends.
    target: &'a str,
    values: Vec<&'a str>,
    given: &'a Located<String>,
}

/// One entry of a tuned agent.
pub struct Variant {
    /// None if every setting has just one value.
    pub name: Option<Name>,
    pub settings: Node,
}

impl<'a> Tuning<'a> {
    pub fn parse(given: &'a Located<String>) -> Result<Self, ConfigError> {
        let refused = |why: &str| ConfigError::new(why).help(FORM).at(&given.origin);
        let (target, values) =
            given.value.split_once('=').ok_or_else(|| refused("it has no `=`"))?;
        let values = split_values(values);
        if !target.trim().trim_matches('.').contains('.') {
            return Err(refused("it needs both an agent's name and a setting"));
        }
        if values.iter().any(|value| value.is_empty()) {
            return Err(refused("one of its values is empty"));
        }
        if !values.iter().all_unique() {
            return Err(refused("it has the same value twice"));
        }
        Ok(Self { target: target.trim(), values, given })
    }

    /// The longest of `names` that it can be for.
    pub fn agent<'n>(&self, names: impl Iterator<Item = &'n Name>) -> Option<&'n Name> {
        names.filter(|name| self.key(name).is_some()).max_by_key(|name| name.as_str().len())
    }

    /// The name that it most likely means, for an error.
    pub fn guessed_agent(&self) -> Located<String> {
        let name = self.target.split('.').next().unwrap_or_default();
        Located { value: name.into(), origin: self.given.origin.clone() }
    }

    fn key(&self, agent: &Name) -> Option<&'a str> {
        self.target.strip_prefix(agent.as_str())?.strip_prefix('.')
    }
}

/// Every combination of the values of `tunings`, which are all for `agent`.
pub fn variants(agent: &Name, tunings: &[&Tuning<'_>]) -> Result<Vec<Variant>, ConfigError> {
    if let Some(twice) = tunings.iter().duplicates_by(|it| it.target).next() {
        let error = ConfigError::new(format!("`{}` is tuned twice", twice.target));
        return Err(error.help("give all its values at once, with commas").at(&twice.given.origin));
    }
    let choices =
        tunings.iter().map(|tuning| tuning.values.iter().map(move |value| (tuning, value)));
    let combinations = choices.multi_cartesian_product().take(MAX_VARIANTS + 1).collect_vec();
    if combinations.len() > MAX_VARIANTS {
        let error = ConfigError::new(format!("`{agent}` would enter over {MAX_VARIANTS} times"));
        return Err(error.help("try fewer values").at(&tunings[0].given.origin));
    }
    let variant = |combination: Vec<(&&Tuning<'_>, &&str)>| {
        let (mut settings, mut swept) = (Node::default(), Vec::new());
        for (tuning, value) in combination {
            let setting = format!("{}={value}", tuning.key(agent).unwrap_or_default());
            settings.overlay(Node::from_setting(&setting, tuning.given.origin.clone())?);
            swept.extend((tuning.values.len() > 1).then_some(setting));
        }
        let name = (!swept.is_empty()).then(|| format!("{agent}[{}]", swept.join(",")));
        Ok(Variant { name: name.as_deref().map(Name::shortened), settings })
    };
    combinations.into_iter().map(variant).collect()
}

/// At each comma that is outside brackets, braces and double quotes.
fn split_values(text: &str) -> Vec<&str> {
    let (mut depth, mut is_quoted) = (0_i32, false);
    let is_separator = |letter: char| {
        match letter {
            '"' => is_quoted = !is_quoted,
            '[' | '{' if !is_quoted => depth += 1,
            ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth <= 0 && !is_quoted
    };
    text.split(is_separator).map(str::trim).collect()
}
