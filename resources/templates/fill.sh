[[ $# == 1 && -f $1 ]] || { echo "Usage: fill.sh FILE" >&2; exit 2; }
text=$(grep -v '^#' "$1")

# fill NAME FINDER
fill() {
    [[ $text == *'$'"{$1}"* ]] || return 0
    local value=${!1:-}
    [[ -n $value ]] || value=$(sed -n "s/^$1=//p" "$here/outputs.env" 2>/dev/null) || true
    [[ -n $value ]] || { printf 'Set %s first. Find it with:\n  %s\n' "$1" "$2" >&2; exit 2; }
    [[ $value =~ ^[A-Za-z0-9/:._,=+-]+$ ]] || { echo "$1 holds a character that no such value has." >&2; exit 2; }
    text=${text//'$'"{$1}"/$value}
}
%each placeholders
fill {{variable}} {{finder}}
%end
printf '%s\n' "$text"
