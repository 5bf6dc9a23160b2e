//! Which administrator did what, and when.

use ratatui::{buffer::Buffer, layout::Rect, text::Line};
use recreo_openapi::{AuditAction, AuditEntry};
use recreo_tui_kit::{Cx, Keys, Screen, net::Paged, theme, widgets::Column};

pub struct Audit(Paged<AuditEntry>);

impl Audit {
    pub fn new() -> Self {
        Self(Paged::new(|a, b| a.id == b.id, async |client, page| client.audit(&page).await))
    }
}

fn deed(AuditEntry { action, target, .. }: &AuditEntry) -> String {
    match action {
        AuditAction::UserAdded => format!("Added {target}"),
        AuditAction::UsersImported => format!("Imported a class list of {target}"),
        AuditAction::PasswordReset => format!("Reset the password of {target}"),
        AuditAction::UserSuspended => format!("Suspended {target}"),
        AuditAction::UserReinstated => format!("Reinstated {target}"),
        AuditAction::UserPromoted => format!("Made {target} an administrator"),
        AuditAction::UserDemoted => format!("Made {target} a player"),
        AuditAction::UserRemoved => format!("Removed {target}"),
        AuditAction::UserErased => "Erased a user".to_owned(),
        AuditAction::BackupTaken => "Took a backup".to_owned(),
        AuditAction::SettingsChanged => format!("Changed the {target} settings"),
        AuditAction::FileLoaded => format!("Loaded a {target} file"),
        AuditAction::MatchCancelled => format!("Cancelled the match {target}"),
    }
}

impl Screen for Audit {
    fn title(&self) -> String {
        "Audit".into()
    }

    fn update(&mut self, cx: &mut Cx) {
        self.0.update(cx);
    }

    fn resume(&mut self, _: &mut Cx) {
        self.0.refresh();
    }

    fn keys(&mut self, keys: &mut Keys, _: &mut Cx) {
        self.0.keys(keys);
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, cx: &Cx) {
        let columns =
            [Column::text("When", 16), Column::text("Administrator", area.width / 6), Column::wide("What")];
        let cells = |entry: &AuditEntry| {
            [cx.moment(entry.at), entry.admin.clone().unwrap_or_else(|| "(the owner)".into()), deed(entry)]
                .map(Line::from)
        };
        self.0.draw(
            (theme::panel("Newest first"), "Nothing has been done yet."),
            columns,
            cells,
            area,
            buffer,
        );
    }
}
