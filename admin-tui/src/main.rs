fn main() -> std::process::ExitCode {
    recreo_admin_tui::main()
}
