# Sourced by ci/run and ci/test. Everything here writes to standard error, which leaves standard output to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export EKA_CACHE=${EKA_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/eka}
# Relative paths in the cache's keys, so that a fresh clone hits.
export CCACHE_DIR=$EKA_CACHE/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

# install_packages LIST...: installs what is missing of the Debian packages in ci/packages/LIST.txt.
install_packages() {
    local list package missing=() as_root=()
    for list in "$@"; do
        for package in $(sed 's/#.*//' "$root/ci/packages/$list.txt"); do
            dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
                missing+=("$package")
        done
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
} </dev/null >&2

# build FOLDER [MESON_OPTION]...
build() {
    local folder=$root/$1
    shift
    [[ -f $folder/build.ninja ]] || CXX='ccache g++' CXX_LD=mold meson setup "$folder" "$root" "$@"
    ninja -C "$folder" -j "$(nproc)"
} </dev/null >&2
