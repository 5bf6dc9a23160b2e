//! A list of any length, of which only the pages that have been scrolled to are fetched.

use std::{sync::Arc, time::Duration};

use futures_util::{FutureExt, future::BoxFuture};
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::Line,
    widgets::{Block, Widget},
};
use recreo_openapi::{Client, Page, PageQuery, Result};

use super::Reading;
use crate::{
    Cx, Keys, theme,
    widgets::{self, Column, Cursor},
};

const PAGE: usize = 100;
const REFRESH_EVERY: Duration = Duration::from_secs(3);

type Fetch<T> = Arc<dyn Fn(Client, PageQuery) -> BoxFuture<'static, Result<Page<T>>> + Send + Sync>;

pub struct Paged<T> {
    fetch: Fetch<T>,
    /// Whether two readings are of one thing: the selection follows it as the list changes.
    is_same: fn(&T, &T) -> bool,
    items: Vec<T>,
    /// Where each page starts in `items` and on the server. One more follows them unless the list has ended.
    starts: Vec<(usize, PageQuery)>,
    has_ended: bool,
    /// The first page that was asked for, and the pages from there on.
    reading: Reading<(usize, Vec<Page<T>>)>,
    /// The items answer an earlier question, and stay only so that the screen does not flicker.
    is_outdated: bool,
    pub cursor: Cursor,
}

impl<T: Send + 'static> Paged<T> {
    pub fn new<F>(
        is_same: fn(&T, &T) -> bool,
        fetch: impl FnOnce(Client, PageQuery) -> F + Clone + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Result<Page<T>>> + Send + 'static,
    {
        let mut reading = Reading::default();
        reading.interval = Some(REFRESH_EVERY);
        Self {
            fetch: Arc::new(move |client, page| fetch.clone()(client, page).boxed()),
            is_same,
            items: Vec::new(),
            starts: vec![(0, PageQuery::first(PAGE))],
            has_ended: false,
            reading,
            is_outdated: true,
            cursor: Cursor::default(),
        }
    }

    /// Becomes another list, such as that of a new search.
    pub fn replace(&mut self, other: Self) {
        *self = Self { items: std::mem::take(&mut self.items), ..other };
    }

    pub fn refresh(&mut self) {
        self.reading.hasten();
    }

    pub fn selected(&self) -> Option<&T> {
        self.items.get(self.cursor.selected()).filter(|_| !self.is_outdated)
    }

    pub fn update(&mut self, cx: &Cx) {
        if let Some((first, pages)) = self.reading.take(cx.now) {
            self.accept(first, pages);
        }
        if self.is_outdated && self.reading.failure.is_some() {
            self.items.clear();
        }
        let last = self.starts.len() - 1;
        if self.reading.is_due(cx.now) {
            // What is in sight starts in one page, and may run into the next.
            let first = self.starts.partition_point(|(start, _)| *start <= self.cursor.top()) - 1;
            self.read(first, (last - first + usize::from(self.has_ended)).clamp(1, 2), cx);
        } else if !self.has_ended && self.reading.is_idle() && self.cursor.is_near_end(self.items.len()) {
            self.read(last, 1, cx);
        }
    }

    fn read(&mut self, first: usize, count: usize, cx: &Cx) {
        let (fetch, mut query) = (self.fetch.clone(), Some(self.starts[first].1.clone()));
        self.reading.request = cx.link.read(async move |client| {
            let mut pages = Vec::new();
            while let Some(asked) = query.take().filter(|_| pages.len() < count) {
                let page = fetch(client.clone(), asked.clone()).await?;
                query = asked.after(&page);
                pages.push(page);
            }
            Ok((first, pages))
        });
    }

    fn accept(&mut self, first: usize, pages: Vec<Page<T>>) {
        let start = self.starts[first].0;
        let replaced = self.items.split_off(start);
        self.starts.truncate(first + 1);
        for Page { items, next } in pages {
            self.items.extend(items);
            self.has_ended = next.is_none();
            self.starts.extend(
                next.map(|next| (self.items.len(), PageQuery { limit: Some(PAGE), cursor: Some(next) })),
            );
        }
        let was_selected = self.cursor.selected().checked_sub(start).and_then(|index| replaced.get(index));
        let found =
            was_selected.and_then(|old| self.items[start..].iter().position(|new| (self.is_same)(old, new)));
        let kept = found.filter(|_| !self.is_outdated).map_or(self.cursor.selected(), |index| start + index);
        self.cursor.select(kept, self.items.len());
        self.is_outdated = false;
    }

    pub fn keys(&mut self, keys: &mut Keys) {
        self.cursor.keys(keys, self.items.len());
    }

    /// `empty` is said when there is nothing to list.
    pub fn draw<const N: usize>(
        &mut self,
        (block, empty): (Block, &str),
        columns: [Column; N],
        cells: impl Fn(&T) -> [Line<'static>; N],
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let more = if self.has_ended { "" } else { "+" };
        let place =
            self.selected().map(|_| format!(" {}/{}{more} ", self.cursor.selected() + 1, self.items.len()));
        let block = block.title_bottom(Line::styled(place.unwrap_or_default(), theme::MUTED).right_aligned());
        let inside = block.inner(area);
        block.render(area, buffer);
        self.cursor.draw_table(columns, &self.items, cells, inside, buffer);
        if self.items.is_empty() {
            let text = if self.is_outdated { &self.reading.excuse() } else { empty };
            widgets::notice(text, inside, buffer);
        }
    }
}
