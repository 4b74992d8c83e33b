# shellcheck shell=bash
# What the scripts share. Source it, name each package with `need`, then call `install_missing`.

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
missing=()

has_program() { command -v -- "$1" >/dev/null; }
has_library() { pkg-config --exists "$1" 2>/dev/null; }
has_header() { "${2:-cc}" -E -x c -include "$1" /dev/null >/dev/null 2>&1; }

# need DEBIAN_PACKAGE TEST...: the package is missing unless the test succeeds.
need() {
    local package=$1
    shift
    [[ " ${missing[*]} " == *" $package "* ]] || "$@" || missing+=("$package")
}

install_missing() {
    ((${#missing[@]})) || return 0
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    if ! has_program apt-get || ! has_program "${apt[0]}"; then
        echo "Install these (named as Debian names them), then run this again: ${missing[*]}" >&2
        exit 2
    fi
    echo "Installing with apt: ${missing[*]}" >&2
    "${apt[@]}" update >&2
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
    missing=()
}

# All that build/gummy needs.
need_program_packages() {
    need gcc has_program cc
    need libc6-dev has_header stdio.h
    need make has_program make
    need cmake has_program cmake
    need pkg-config has_program pkg-config
    local library
    for library in libavformat libavcodec libavutil libpng; do
        need "$library-dev" has_library "$library"
    done
    need libjansson-dev has_library jansson
    need zlib1g-dev has_library zlib
    need libstb-dev has_header stb/stb_image_write.h
}

need_test_packages() {
    need_program_packages
    need libcmocka-dev has_library cmocka
    local PATH=$PATH:/usr/sbin
    need munge has_program munged
    need slurmctld has_program slurmctld
    need slurmd has_program slurmd
    need slurm-client has_program sbatch
}

need_clang() {
    need clang has_program clang
    need libomp-dev has_header omp.h clang
}

need_lint_packages() {
    need_program_packages
    need_clang
    need libcmocka-dev has_library cmocka
    local tool
    for tool in git clang-format clang-tidy shellcheck; do need "$tool" has_program "$tool"; done
}

need_cross_packages() {
    need gcc-aarch64-linux-gnu has_program aarch64-linux-gnu-gcc
    need libc6-dev-arm64-cross has_header stdio.h aarch64-linux-gnu-gcc
    need qemu-user has_program qemu-aarch64
}

# configure FOLDER [CMAKE_OPTION...]; the folder is relative to the project.
configure() {
    local folder=$1
    shift
    # `compile` would drop make's progress, and each line of it costs a process.
    cmake -S "$root" -B "$root/$folder" --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF "$@" >/dev/null
}

# One build serves both the matrix of exact bits and the fuzzers.
configure_clang() {
    configure build/clang -DGUMMY_WERROR=ON -DGUMMY_FUZZERS=ON -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS='-O3 -march=native'
}

# compile FOLDER [TARGET...]. It prints only warnings and errors.
compile() {
    local folder=$1 log
    shift
    echo "Building $folder" >&2
    if ! log=$(cmake --build "$root/$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${@:-all}"); then
        echo "$log" >&2
        return 1
    fi
}

# Where programs run side by side, an OpenMP thread that spins while it waits takes a core from another.
share_cores() { export OMP_WAIT_POLICY=passive; }

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
    share_cores
    (cd "$root/$1" && ctest --output-on-failure --no-tests=error --parallel "$(getconf _NPROCESSORS_ONLN)" "${@:2}")
}

build_program() {
    need_program_packages
    install_missing
    configure build
    compile build gummy
}
