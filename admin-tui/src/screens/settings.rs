//! Lingo's settings, and the files of the games that have one.

use std::time::Duration;

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    macros::{horizontal, line, vertical},
    text::{Span, Text},
    widgets::{Padding, Widget},
};
use recreo_openapi::games::{
    files::SettingsFile,
    lingo::{self, Letters, Lingo, Options, WordsEach},
    race::{self, Race},
};
use recreo_tui_kit::{
    Cx, KeyCode, Keys, Screen,
    net::Remote,
    theme,
    widgets::{Dialog, Field, Form, Outcome, Pager, facts, framed, wrap},
};

use super::{bad_lines, checked, file_named_in, new_file_named_in, warnings};

pub struct Settings {
    info: Remote<(lingo::Info, race::Info)>,
    is_on_race: bool,
}

impl Settings {
    pub fn new() -> Self {
        let info =
            Remote::new(async |client| tokio::try_join!(client.game::<Lingo>(), client.game::<Race>()));
        Self { info: info.every(Duration::from_secs(5)), is_on_race: false }
    }
}

fn edit(options: Options) -> Dialog<Options> {
    let letters = Vec::from_iter((Letters::MIN.get()..=Letters::MAX.get()).filter_map(Letters::new));
    let words = Vec::from_iter((WordsEach::MIN.get()..=WordsEach::MAX.get()).filter_map(WordsEach::new));
    let form = Form::new([
        Field::choice(
            "letters",
            "Letters",
            &letters,
            letters.partition_point(|&count| count < options.letters),
        ),
        Field::choice("words", "Words each", &words, words.partition_point(|&count| count < options.words)),
        Field::choice("first_letter", "First letter", ["hidden", "shown"], options.first_letter.into()),
    ]);
    Dialog::new("Lingo's settings", form, "Save", move |form, cx| {
        let options = Options {
            letters: letters[form.chosen("letters")],
            words: words[form.chosen("words")],
            first_letter: form.chosen("first_letter") == 1,
        };
        Ok(Outcome::Sent(cx.link.send(async move |client| client.set_lingo_settings(&options).await)))
    })
    .saying("Matches that exist keep the settings that they began with.")
    .then(|_, cx| cx.tell("Saved Lingo's settings."))
}

/// `content` is what the file replaces.
fn file_keys<G: SettingsFile>(content: &'static str, keys: &mut Keys, cx: &mut Cx) {
    if keys.on('l', "Load a file") {
        let form = Form::new([Field::text("file", "File", "")]);
        let load = Dialog::new(format!("Replace {content}?"), form, "Replace", |form, cx| {
            let file = file_named_in(form)?;
            Ok(Outcome::Sent(cx.link.send(async move |client| checked(client.load_file::<G>(&file).await))))
        });
        cx.open(load.saying("To keep what is in force, export it first.").then(
            move |loaded, cx| match loaded {
                Err(problem) => cx.open(bad_lines(&problem)),
                Ok(loaded) if loaded.warnings.is_empty() => cx.tell(format!("Replaced {content}.")),
                Ok(loaded) => {
                    cx.open(Pager::new(format!("Replaced {content}"), warnings(&loaded.warnings).collect()));
                }
            },
        ));
    }
    if keys.on('x', "Export") {
        let form = Form::new([Field::text(
            "file",
            "New file",
            &format!("{}-{}.{}", G::KIND, G::NAME, G::EXTENSION),
        )]);
        let export = Dialog::new(format!("Export {content}"), form, "Save", |form, cx| {
            let file = new_file_named_in(form)?;
            Ok(Outcome::Sent(cx.link.read(async |client| Ok(file.write(&client.export_file::<G>().await?)))))
        });
        cx.open(export.then(|saved, cx| match saved {
            Ok(path) => cx.tell(format!("Saved {}", path.display())),
            Err(error) => cx.warn(format!("{error:#}")),
        }));
    }
}

fn draw_game(
    title: &str,
    has_focus: bool,
    figures: &[(&str, String)],
    (about, example): (&str, &str),
    area: Rect,
    buffer: &mut Buffer,
) {
    let block = theme::focusable_panel(title, has_focus);
    let inside = framed(block.padding(Padding::new(2, 2, 1, 0)), area, buffer);
    let [top, below] = inside.layout(&vertical![==6, *=1]);
    facts(figures.iter().map(|(name, value)| ((*name).to_owned(), value.clone())), top, buffer);
    let example = example.lines().map(|text| line![Span::styled("│ ", theme::FAINT), text]);
    Text::from_iter(wrap(about, inside.width, theme::MUTED).into_iter().chain(example)).render(below, buffer);
}

impl Screen for Settings {
    fn title(&self) -> String {
        "Settings".into()
    }

    fn update(&mut self, cx: &mut Cx) {
        self.info.update(cx);
    }

    fn resume(&mut self, _: &mut Cx) {
        self.info.refresh();
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Cx) {
        keys.hint("←→", "Game");
        self.is_on_race ^=
            [KeyCode::Left, KeyCode::Right, KeyCode::Tab].into_iter().any(|key| keys.pressed(key));
        if self.is_on_race {
            return file_keys::<Race>("the race's roster", keys, cx);
        }
        if let Some((lingo, _)) = self.info.get()
            && keys.on(KeyCode::Enter, "Edit")
        {
            cx.open(edit(lingo.settings));
        }
        file_keys::<Lingo>("Lingo's settings and words", keys, cx);
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, _: &Cx) {
        let Some((lingo, race)) = self.info.shown(area, buffer) else { return };
        let [left, right] = area.layout(&horizontal![*=1, *=1]);
        let figures = [
            ("Letters", lingo.settings.letters.to_string()),
            ("Words each", lingo.settings.words.to_string()),
            ("First letter", if lingo.settings.first_letter { "shown" } else { "hidden" }.to_owned()),
            ("Words of 5 letters", lingo.five_letter_words.to_string()),
            ("Words of 6 letters", lingo.six_letter_words.to_string()),
        ];
        let about =
            "The file has the three settings, the words of 5 letters, a line with 6, and the words of 6:";
        draw_game(
            "Lingo",
            !self.is_on_race,
            &figures,
            (about, "5 3 yes\nárbol\ncoche\n6\nespada"),
            left,
            buffer,
        );
        let figures =
            [("Pokémon", race.roster_size.to_string()), ("At most", race.max_roster_size.to_string())];
        let about = "The file has a name and then strength, dexterity and intelligence, from 0 to 10:";
        draw_game("Race", self.is_on_race, &figures, (about, "Onix,8,5,2\nPikachu,5,10,9"), right, buffer);
    }
}
