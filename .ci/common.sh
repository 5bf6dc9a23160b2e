# What the stages that talk to a running server share. Source it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
export RECREO_ADMIN_PASSWORD=the-owners-password

# Starts the program that `cargo test --workspace` built, on empty data and with these flags. Sets $url.
start_server() {
    local folder
    folder=$(mktemp -d -p "$scratch")
    touch "$folder/greeting"
    target/debug/recreo-under-test --listen 127.0.0.1:0 --data "$folder/data" --log-level warn "$@" >"$folder/greeting" &
    until grep -q 'listening on' "$folder/greeting"; do
        kill -0 $!
        sleep 0.1
    done
    url=http://$(sed -n 's/.*listening on //p' "$folder/greeting")
}
