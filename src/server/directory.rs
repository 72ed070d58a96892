use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::listing::Listing;
use super::public_matches::PublicMatches;
use crate::journal::{MatchId, TokenHash};
use crate::model::{Name, Seat, Seats};
use crate::runtime::MatchHandle;
use crate::wire::Code;
use crate::wire::from_host::{Error, Found};

/// Orders matches by when they were listed.
type Sequence = u64;

/// The list of matches, and who may enter which. It gives each free seat to one client only.
#[derive(Default)]
pub struct Directory {
    /// Boxed, since a tree that grows at one end leaves its nodes half empty.
    listings: BTreeMap<Sequence, Box<Listing>>,
    newest: Sequence,
    ids: HashMap<MatchId, Sequence>,
    tokens: HashMap<TokenHash, Sequence>,
    /// The unfinished ones that are not private. Only `reindex` changes this and `open`.
    public: PublicMatches,
    /// The public ones with a free seat.
    open: BTreeSet<Sequence>,
}

impl Directory {
    pub fn add(&mut self, mut listing: Listing) {
        if listing.is_rematch {
            listing.free = Seats::NONE;
        }
        self.newest += 1;
        self.ids.insert(listing.id.clone(), self.newest);
        self.tokens.extend(listing.tokens.iter().map(|&(_, token)| (token, self.newest)));
        self.listings.insert(self.newest, listing.into());
        self.reindex(self.newest);
    }

    /// The unfinished public matches, oldest first.
    pub fn list(&self) -> PublicMatches {
        self.public.clone()
    }

    /// Changes a listing's names, free seats or end, and keeps the lists in step with it.
    fn change<T>(&mut self, key: Sequence, change: impl FnOnce(&mut Listing) -> T) -> T {
        let result = change(self.listings.get_mut(&key).expect("every index points at a listing"));
        self.reindex(key);
        result
    }

    fn reindex(&mut self, key: Sequence) {
        let listing = &self.listings[&key];
        let is_public = !listing.has_ended && !listing.id.is_private();
        if is_public {
            self.public.insert(key, listing.listed());
        } else {
            self.public.remove(key);
        }
        if is_public && !listing.free.is_empty() {
            self.open.insert(key);
        } else {
            self.open.remove(&key);
        }
    }

    pub fn describe(&self, id: &MatchId) -> Result<Found, Error> {
        let unknown = || Code::NoSuchMatch.because(format!("there is no match {id}"));
        let listing = &self.listings[self.ids.get(id).ok_or_else(unknown)?];
        Ok(Found { listed: listing.listed(), over: listing.has_ended })
    }

    /// Gives `token` the `wanted` or the lowest free seat of match `id`, or of the oldest open match.
    pub fn reserve(
        &mut self,
        id: Option<&MatchId>,
        wanted: Option<Seat>,
        token: TokenHash,
    ) -> Result<(&Listing, Seat), Error> {
        let key = match self.open.first() {
            Some(&oldest) if id.is_none() => oldest,
            _ => self.find_unfinished(id)?,
        };
        let seat = self.listings[&key].free.iter().find(|&free| wanted.is_none_or(|it| it == free));
        let seat = seat.ok_or_else(|| match wanted {
            Some(seat) => Code::MatchFull.because(format!("seat {seat} is not free")),
            None => Code::MatchFull.because("no seat is free"),
        })?;
        self.change(key, |listing| {
            listing.free = listing.free.without(seat);
            listing.tokens.reserve_exact(1);
            listing.tokens.push((seat, token));
        });
        self.tokens.insert(token, key);
        Ok((&self.listings[&key], seat))
    }

    /// Match `id`, or the oldest unfinished one.
    pub fn find_to_watch(&self, id: Option<&MatchId>) -> Result<&Listing, Error> {
        // A match of agents may be over before its creator can ask to watch it.
        let key = id
            .and_then(|id| self.ids.get(id))
            .map_or_else(|| self.find_unfinished(id), |&key| Ok(key))?;
        Ok(&self.listings[&key])
    }

    pub fn find_by_token(&self, token: TokenHash) -> Result<(&Listing, Seat), Error> {
        let found = self.tokens.get(&token).and_then(|key| {
            let listing = &*self.listings[key];
            Some((listing, listing.tokens.iter().find(|(_, it)| *it == token)?.0))
        });
        found.ok_or_else(|| Code::BadToken.because("that token holds no seat here"))
    }

    pub fn get_mut(&mut self, id: &MatchId) -> Option<&mut Listing> {
        Some(self.listings.get_mut(self.ids.get(id)?)?)
    }

    pub fn get_finished(&mut self, id: &MatchId) -> Option<&mut Listing> {
        self.get_mut(id).filter(|listing| listing.has_ended)
    }

    fn find_unfinished(&self, id: Option<&MatchId>) -> Result<Sequence, Error> {
        let key = match id {
            Some(id) => self.ids.get(id).filter(|key| !self.listings[*key].has_ended),
            None => self.public.first_key(),
        };
        key.copied().ok_or_else(|| {
            Code::NoSuchMatch.because(match id {
                Some(id) => format!("there is no unfinished match {id}"),
                None => "there is no unfinished match".into(),
            })
        })
    }

    pub fn fill(&mut self, id: &MatchId, seat: Seat, name: Name) {
        if let Some(&key) = self.ids.get(id) {
            self.change(key, |listing| listing.names.set(seat, Some(name)));
        }
    }

    pub fn free(&mut self, id: &MatchId, seat: Seat) {
        let Ok(key) = self.find_unfinished(Some(id)) else { return };
        for token in self.change(key, |listing| listing.free_seat(seat)) {
            self.tokens.remove(&token);
        }
    }

    /// From now on only its tokens lead to the match.
    pub fn finish(&mut self, id: &MatchId) {
        if let Some(&key) = self.ids.get(id) {
            self.change(key, |listing| (listing.has_ended, listing.resources) = (true, None));
        }
    }

    /// Forgets a finished match, which stops its actors.
    pub fn remove(&mut self, id: &MatchId) {
        let listing = self.ids.remove(id).and_then(|key| self.listings.remove(&key));
        for (_, token) in listing.iter().flat_map(|listing| &listing.tokens) {
            self.tokens.remove(token);
        }
    }

    /// Stops every match that is owned here. Each future resolves when one of them has stopped.
    pub fn close_all(&mut self) -> impl Iterator<Item = impl Future<Output = ()> + use<>> {
        let handles = self.listings.values_mut().filter_map(|listing| listing.handle.take());
        handles.map(MatchHandle::close)
    }
}
