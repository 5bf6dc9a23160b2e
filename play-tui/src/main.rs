fn main() -> std::process::ExitCode {
    recreo_play_tui::main()
}
