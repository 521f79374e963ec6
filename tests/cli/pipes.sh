#!/usr/bin/env bash
# Pipes carry what files do, and one signal ends any wait on them.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

awk -v OFS='\t' 'NR == 1; NR > 1 { for (i = 0; i < 50; i++) { $1 = "g" NR "." i; print } }' "$fixtures/counts.tsv" >long.tsv
echo "{replicates: 1, methods: voom, scenarios: [{simulator: gamma-poisson, genes: 5000}]}" >e.yaml
debench run e.yaml --out out --no-report
debench normalize long.tsv --output expected.tsv
mkfifo pipe

# gzip's members may follow one another, and be padded.
pieces() {
    head -n 100 long.tsv | gzip
    sleep 0.2
    tail -n +101 long.tsv | gzip
    head -c 10 /dev/zero
}
pieces | "$program" normalize /dev/stdin 2>stderr | cmp expected.tsv
(sleep 0.3 && cat long.tsv >pipe) &
debench normalize pipe
cmp expected.tsv stdout
(sleep 0.3 && cat pipe >through.tsv) &
debench normalize long.tsv --output pipe
wait
cmp expected.tsv through.tsv
gzip <long.tsv >whole.gz
head -c 5000 whole.gz | exits 2 normalize /dev/stdin
has stderr "the gzip data is cut short"

# ends ARGUMENT...: debench waits, and one signal ends it, well before the SIGKILL that would follow.
ends() {
    local signal status
    for signal in INT TERM; do
        status=0
        timeout --foreground --preserve-status --signal=$signal --kill-after=10 1 \
            env --default-signal=INT "$program" "$@" || status=$?
        [[ $status == $((128 + $(kill -l $signal))) ]] || fail "after $signal, debench $* exited with $status" 2>&4
    done
}
exec 4>&2
{
    # Nobody is at the other end.
    ends normalize pipe
    ends run pipe --out never
    ends normalize long.tsv --output pipe
    ends export out --format json --out pipe

    # Somebody is, but neither writes nor reads.
    exec 3<>pipe
    ends normalize /dev/stdin <&3
    ends analyze long.tsv --samples pipe
    ends normalize long.tsv --output pipe
    # The pipe is full from here on.
    ends normalize long.tsv >&3
    ends export out --format json --out - >&3
    ends run e.yaml --out out --no-report >&3
    ends list >&3
    ends run e.yaml --out out --no-report 2>&3 >stdout
} 2>stderr
has stderr interrupted
