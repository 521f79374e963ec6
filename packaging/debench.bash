# shellcheck shell=bash
# Bash completion. The words come from the program's own help, so they cannot fall behind it.

_debench_listed() {
    "$1" list | awk -v heading="$2" '$0 == heading { on = 1; next } !NF { on = 0 } on { print $1 }'
}

_debench() {
    local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]} words=
    if ((COMP_CWORD == 1)); then
        words=$("$program" --help | awk '/^Commands/ { on = 1; next } !NF { on = 0 } on { print $1 }')
    elif [[ $current == -* ]]; then
        words="--help $("$program" "$command" --help 2>/dev/null | awk '/^  --/ { print $1 }')"
    else
        case $command,$previous in
        analyze,--method) words=$(_debench_listed "$program" Methods:) ;;
        *,--*)
            words=$("$program" "$command" --help 2>/dev/null | sed -n "s/^  $previous .* \[\(.*\)\]$/\1/p" | tr -d ,)
            ;;
        list,list) words="$(_debench_listed "$program" Methods:) $(_debench_listed "$program" Simulators:)" ;;
        run,run | check,check | simulate,simulate)
            words=$(_debench_listed "$program" Experiments:)
            compopt -o filenames 2>/dev/null
            mapfile -t COMPREPLY < <(compgen -f -W "$words" -- "$current")
            return
            ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _debench debench
