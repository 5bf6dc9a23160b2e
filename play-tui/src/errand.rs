//! A request that stands between two screens.

use ratatui::{buffer::Buffer, layout::Rect};
use recreo_tui_kit::{Cx, Keys, Presence, Screen, net::Request, t, widgets};

type Finish<T> = Box<dyn FnOnce(T, &mut Cx)>;

/// While it lasts, the key that began it cannot begin another.
pub struct Errand<T>(Request<T>, Option<Finish<T>>);

impl<T: 'static> Errand<T> {
    pub fn run(request: Request<T>, cx: &mut Cx, finish: impl FnOnce(T, &mut Cx) + 'static) {
        cx.open(Self(request, Some(Box::new(finish))));
    }
}

impl<T> Screen for Errand<T> {
    fn title(&self) -> String {
        t!("tui.working")
    }

    fn presence(&self) -> Presence {
        Presence::Dialog
    }

    fn update(&mut self, cx: &mut Cx) {
        let Some(outcome) = self.0.take() else { return };
        cx.close();
        if let Some((value, finish)) = cx.report(outcome).zip(self.1.take()) {
            finish(value, cx);
        }
    }

    fn keys(&mut self, _: &mut Keys, _: &mut Cx) {}

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, _: &Cx) {
        widgets::notice(&self.title(), widgets::popup("", (20, 1), area, buffer), buffer);
    }
}
