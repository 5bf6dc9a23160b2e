//! What holds for any game. Registering a game puts it through all of this.

mod play;
mod promises;
mod secrets;

use futures_util::future::LocalBoxFuture;
use recreo_games::{Game, GameVisitor, for_each_game};

macro_rules! for_every_game {
    ($($module:ident::$check:ident,)*) => {$(
        #[tokio::test]
        async fn $check() {
            struct Runs(Vec<LocalBoxFuture<'static, ()>>);

            impl GameVisitor for Runs {
                fn visit<G: Game>(&mut self) {
                    self.0.push(Box::pin(async {
                        println!("the game is {}", G::KIND);
                        $module::$check::<G>().await;
                    }));
                }
            }

            let mut runs = Runs(Vec::new());
            for_each_game(&mut runs);
            for run in runs.0 {
                run.await;
            }
        }
    )*};
}

for_every_game! {
    promises::the_documented_examples_work_as_they_stand,
    promises::any_frame_of_a_replay_is_what_the_player_saw_then,
    promises::a_refused_command_changes_nothing,
    promises::rebuilt_read_models_equal_the_live_ones,
    promises::a_retry_applies_once_for_a_day_and_across_a_restart,
    promises::of_two_commands_racing_from_one_version_one_wins,
    promises::a_socket_shows_the_match_and_each_change_and_takes_commands,
    promises::a_link_shows_a_finished_match_to_anyone_until_it_is_withdrawn,
    promises::a_guests_match_goes_after_seven_idle_days_unless_it_is_shared,
    secrets::no_reply_frame_replay_or_error_gives_a_secret_away,
}
