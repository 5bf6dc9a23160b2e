//! A question or a form, and the request that it leads to.

use crossterm::event::KeyCode;
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    macros::vertical,
    text::{Line, Text},
    widgets::Widget,
};
use recreo_openapi::{Client, Result};

use super::{Form, Objection, popup, wrap};
use crate::{Cx, Keys, Presence, Screen, net::Request, t, theme};

const WIDTH: u16 = 58;

/// What accepting a dialog does.
pub enum Outcome<T> {
    Sent(Request<T>),
    /// It needed no server.
    Done(T),
}

type Submit<T> = Box<dyn FnMut(&Form, &mut Cx) -> std::result::Result<Outcome<T>, Objection>>;
type Finish<T> = Box<dyn FnOnce(T, &mut Cx)>;

/// It stays open until its request succeeds, and shows a refusal beside the field at fault.
pub struct Dialog<T> {
    title: String,
    text: String,
    form: Form,
    /// What accepting it is called.
    action: String,
    submit: Submit<T>,
    finish: Option<Finish<T>>,
    request: Request<T>,
    presence: Presence,
}

impl<T: Send + 'static> Dialog<T> {
    pub fn new(
        title: impl Into<String>,
        form: Form,
        action: impl Into<String>,
        submit: impl FnMut(&Form, &mut Cx) -> std::result::Result<Outcome<T>, Objection> + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            text: String::new(),
            form,
            action: action.into(),
            submit: Box::new(submit),
            finish: None,
            request: Request::default(),
            presence: Presence::Dialog,
        }
    }

    /// Asks before a request that cannot be undone. Enter does not accept it: only its own key does.
    pub fn confirm<F>(
        question: impl Into<String>,
        consequence: impl Into<String>,
        request: impl FnOnce(Client) -> F + Clone + 'static,
    ) -> Self
    where
        F: Future<Output = Result<T>> + Send + 'static,
    {
        let submit = move |_: &Form, cx: &mut Cx| Ok(Outcome::Sent(cx.link.send(request.clone())));
        Self::new(question, Form::default(), t!("tui.do.yes"), submit).saying(consequence)
    }

    pub fn saying(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// What follows a success, once the dialog has closed.
    pub fn then(self, finish: impl FnOnce(T, &mut Cx) + 'static) -> Self {
        Self { finish: Some(Box::new(finish)), ..self }
    }

    /// As a tab of its own, with nothing to go back to.
    pub fn alone(self) -> Self {
        Self { presence: Presence::Engrossing, ..self }
    }

    fn succeed(&mut self, value: T, cx: &mut Cx) {
        cx.close();
        if let Some(finish) = self.finish.take() {
            finish(value, cx);
        }
    }

    fn is_accepted(&mut self, keys: &mut Keys, cx: &mut Cx) -> bool {
        if !self.form.is_empty() {
            let is_accepted = keys.on(KeyCode::Enter, &self.action);
            self.form.keys(keys);
            return is_accepted;
        }
        let is_accepted = keys.on(yes(), &self.action);
        if keys.on('n', t!("tui.do.no")) {
            cx.close();
        }
        is_accepted
    }
}

fn yes() -> char {
    t!("tui.do.yes").to_lowercase().chars().next().unwrap_or('y')
}

impl<T: Send + 'static> Screen for Dialog<T> {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn presence(&self) -> Presence {
        self.presence
    }

    fn update(&mut self, cx: &mut Cx) {
        match self.request.take() {
            Some(Ok(value)) => self.succeed(value, cx),
            Some(Err(error)) => self.form.object(error.into()),
            None => {}
        }
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Cx) {
        if self.request.is_pending() {
            // The reply may hold passwords that are given only once, so Esc does not abandon it.
            keys.also(KeyCode::Esc, t!("tui.working"));
        } else if self.is_accepted(keys, cx) {
            match (self.submit)(&self.form, cx) {
                Ok(Outcome::Sent(request)) => self.request = request,
                Ok(Outcome::Done(value)) => self.succeed(value, cx),
                Err(objection) => self.form.object(objection),
            }
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, _: &Cx) {
        let mut text = if self.text.is_empty() { vec![] } else { wrap(&self.text, WIDTH, theme::PLAIN) };
        let form_height = self.form.height(WIDTH);
        text.extend((!text.is_empty() && form_height > 0).then(Line::default));
        let inside = popup(&self.title, (WIDTH, text.len() + form_height + 2), area, buffer);
        let [above, form, button] = inside.layout(&vertical![*=1, ==form_height as u16 + 1, ==1]);
        Text::from(text).render(above, buffer);
        self.form.draw(form, buffer);
        let prompt = match (self.request.is_pending(), self.form.is_empty()) {
            (true, _) => t!("tui.working"),
            (_, true) => format!("{}: {}   n: {}", yes(), self.action, t!("tui.do.no")),
            (_, false) => format!("{}: {}", t!("tui.key.enter"), self.action),
        };
        Line::styled(prompt, theme::ACCENT).right_aligned().render(button, buffer);
    }
}
