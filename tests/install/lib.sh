# shellcheck shell=bash
# What the tests of installing share. Source it after setup.sh.

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# check WHAT COMMAND...
check() { "${@:2}" >/dev/null || { echo "Failed: $1" >&2 && exit 1; }; }

# film_every_toy OPTIONS COMMAND...: a film of each toy that the help lists, in the present folder.
film_every_toy() {
    local toy toys options
    read -ra options <<<"$1"
    mapfile -t toys < <("${@:2}" --help | sed -n '/^Toys:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    check "the help lists toys" test "${#toys[@]}" -gt 0
    for toy in "${toys[@]}"; do check "a film of $toy" "${@:2}" render "$toy" --quiet "${options[@]}" -o "$toy.mp4"; done
}
