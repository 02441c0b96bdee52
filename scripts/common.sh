# Shared by the scripts beside it, which run from the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Builds of contest programs stay out of the user's own cache.
export XDG_CACHE_HOME=$PWD/target/tmp/cache

# Installs whichever of those Debian packages are missing.
need_packages() {
    local missing=() package sudo=()
    for package; do
        dpkg-query -W -f='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Sets MAZESMITH to a fresh release build, unless it names a binary already.
need_mazesmith() {
    [ -n "${MAZESMITH:-}" ] || cargo build --release --quiet
    export MAZESMITH=${MAZESMITH:-$PWD/target/release/mazesmith}
}
