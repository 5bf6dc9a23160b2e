//! The three games, each one key away.

use std::time::Duration;

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    macros::{horizontal, line, vertical},
    text::{Line, Span, Text},
    widgets::Widget,
};
use recreo_openapi::games::{
    GameKind,
    duel::Duel,
    lingo::{self, Lingo, Mark},
    race::{self, Race},
};
use recreo_tui_kit::{
    Cx, KeyCode, Keys, Screen,
    boards::{self, race::OBSTACLES},
    messages::named,
    net::Remote,
    t, theme,
    widgets::{self, framed, wrap},
    with_game,
};
use strum::VariantArray;

use super::{account_key, sign_in};
use crate::{
    games::{
        Table,
        duel::{SetUp, presets::Preset},
        lingo::challenge,
        show_how_to_play,
    },
    guests::Guests,
};

pub struct Home {
    guests: Guests,
    /// Read again and again, so that it also tells whether there is a server.
    levels: Remote<race::Info>,
    game: usize,
    choice: usize,
}

#[derive(Clone, Copy)]
enum Choice {
    Training,
    Challenge,
    Race(race::Difficulty),
    Duel(Preset),
    SetUp,
}

impl Choice {
    fn of(game: GameKind) -> Vec<Self> {
        match game {
            GameKind::Lingo => vec![Self::Training, Self::Challenge],
            GameKind::Race => race::Difficulty::VARIANTS.iter().copied().map(Self::Race).collect(),
            GameKind::Duel => Preset::VARIANTS.iter().copied().map(Self::Duel).chain([Self::SetUp]).collect(),
        }
    }

    fn name(self) -> String {
        match self {
            Self::Training => t!("lingo.training"),
            Self::Challenge => t!("lingo.versus"),
            Self::Race(difficulty) => named("difficulty", difficulty),
            Self::Duel(preset) => preset.name(),
            Self::SetUp => format!("{}…", t!("duel.setup")),
        }
    }
}

impl Home {
    pub fn new(guests: Guests) -> Self {
        let levels = Remote::new(async |client| client.game::<Race>().await).every(Duration::from_secs(5));
        Self { guests, levels, game: 0, choice: 0 }
    }

    fn choices(&self) -> Vec<Choice> {
        Choice::of(GameKind::VARIANTS[self.game])
    }

    fn play(&self, cx: &mut Cx) {
        match self.choices()[self.choice] {
            Choice::Training => Table::<Lingo>::start(lingo::Setup::training(), &self.guests, cx),
            Choice::Challenge if cx.user.is_none() => sign_in(t!("account.needed"), cx),
            Choice::Challenge => cx.open(challenge("", self.guests.clone())),
            Choice::Race(difficulty) => Table::<Race>::start(race::Setup { difficulty }, &self.guests, cx),
            Choice::Duel(preset) => Table::<Duel>::start(preset.setup(), &self.guests, cx),
            Choice::SetUp => cx.open(SetUp::new(self.guests.clone())),
        }
    }

    fn blurb(&self) -> String {
        match self.choices()[self.choice] {
            Choice::Training => t!("lingo.training.blurb"),
            Choice::Challenge => t!("tui.challenge_blurb"),
            Choice::Race(difficulty) => {
                let level = self
                    .levels
                    .get()
                    .and_then(|info| info.difficulties.iter().find(|level| level.difficulty == difficulty));
                level
                    .map(|level| {
                        t!(
                            "race.level",
                            obstacles = level.obstacles,
                            hidden = level.hidden,
                            runs = level.retries + 1
                        )
                    })
                    .unwrap_or_default()
            }
            Choice::Duel(preset) => preset.blurb(),
            Choice::SetUp => t!("tui.setup_blurb"),
        }
    }

    fn draw_card(&self, index: usize, area: Rect, buffer: &mut Buffer) {
        let (game, has_focus) = (GameKind::VARIANTS[index], index == self.game);
        let block = theme::focusable_panel(named("game", game), has_focus);
        let [_, art, blurb, choices] = framed(block, area, buffer).layout(&vertical![==1, ==4, ==4, *=1]);
        Text::from_iter(picture(game)).centered().render(art, buffer);
        Text::from(wrap(&t!(format!("game.{game}.blurb")), blurb.width, theme::MUTED))
            .centered()
            .render(blurb, buffer);
        for ((place, choice), row) in Choice::of(game).into_iter().enumerate().zip(choices.rows()) {
            let (mark, style) = if has_focus && place == self.choice {
                ('▸', theme::SELECTED)
            } else {
                (' ', theme::PLAIN)
            };
            Line::styled(format!("{mark} {}", choice.name()), style).render(row, buffer);
        }
    }
}

fn picture(game: GameKind) -> [Line<'static>; 3] {
    let word = |letters: &str, marks: [Mark; 5]| {
        Line::from_iter(
            letters.chars().zip(marks).map(|(letter, mark)| boards::lingo::small_tile(letter, mark)),
        )
    };
    let track = |kinds: [usize; 4]| {
        Line::from_iter(
            kinds
                .into_iter()
                .flat_map(|kind| [boards::race::small_tile(OBSTACLES[kind]), " ".into()])
                .chain(["▚▚".into()]),
        )
    };
    let floor = |tiles: usize| Span::styled("· ".repeat(tiles), theme::FAINT);
    let (yes, near, no) = (Mark::Correct, Mark::Present, Mark::Absent);
    match game {
        GameKind::Lingo => [
            word("PLAYA", [yes, no, near, no, no]),
            word("PARTO", [yes, yes, no, near, yes]),
            word("PATIO", [yes; 5]),
        ],
        GameKind::Race => {
            [track([0, 0, 2, 1]), Line::styled("┄".repeat(18), theme::FAINT), track([1, 2, 2, 0])]
        }
        GameKind::Duel => [
            line![floor(2), Span::styled("!!", theme::filled(theme::YELLOW)), floor(6)],
            line![
                floor(1),
                Span::styled("@▸", theme::SELECTED),
                Span::styled("••••••••••", theme::VIOLET),
                Span::styled("◂M", theme::filled(theme::RED)),
                floor(1)
            ],
            line![floor(9)],
        ],
    }
}

fn draw_no_server(area: Rect, buffer: &mut Buffer, cx: &Cx) {
    let command = |text: &str| Line::styled(format!("    {text}"), theme::ACCENT);
    let mut lines = wrap(&t!("tui.no_server.start", url = cx.link.client().url()), 64, theme::PLAIN);
    lines.extend([Line::default(), command("recreo serve"), Line::default()]);
    lines.extend(wrap(&t!("tui.no_server.elsewhere"), 64, theme::PLAIN));
    lines.extend([Line::default(), command("recreo-play --url http://…:8080")]);
    let inside = widgets::popup(&t!("tui.no_server.title"), (64, lines.len()), area, buffer);
    Text::from(lines).render(inside, buffer);
}

impl Screen for Home {
    fn title(&self) -> String {
        t!("app.home")
    }

    fn update(&mut self, cx: &mut Cx) {
        self.levels.update(cx);
    }

    fn resume(&mut self, _: &mut Cx) {
        self.levels.refresh();
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Cx) {
        if cx.link.is_away() {
            return;
        }
        if keys.on(KeyCode::Enter, t!("action.play")) {
            self.play(cx);
        }
        keys.hint_in_help("←↑↓→", t!("tui.do.choose"));
        let turn = |place: usize, count: usize, [back, on]: [KeyCode; 2], keys: &mut Keys| {
            (place + count + usize::from(keys.pressed(on)) - usize::from(keys.pressed(back))) % count
        };
        let game = turn(self.game, GameKind::VARIANTS.len(), [KeyCode::Left, KeyCode::Right], keys);
        if game != self.game {
            (self.game, self.choice) = (game, 0);
        }
        self.choice = turn(self.choice, self.choices().len(), [KeyCode::Up, KeyCode::Down], keys);
        if keys.on('h', t!("action.help")) {
            with_game!(GameKind::VARIANTS[self.game], G => show_how_to_play::<G>(cx));
        }
        account_key(keys, cx);
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, cx: &Cx) {
        if cx.link.is_away() {
            return draw_no_server(area, buffer, cx);
        }
        let area = area.centered(Constraint::Max(108), Constraint::Max(21));
        let [tagline, cards, blurb] = area.layout(&vertical![==3, ==16, ==2]);
        let [_, tagline] = tagline.layout(&vertical![==1, ==1]);
        Line::styled(t!("app.tagline"), theme::STRONG).centered().render(tagline, buffer);
        for (index, card) in cards.layout::<3>(&horizontal![*=1, *=1, *=1]).into_iter().enumerate() {
            self.draw_card(index, card, buffer);
        }
        Text::from(wrap(&self.blurb(), blurb.width, theme::PLAIN)).centered().render(blurb, buffer);
    }
}
