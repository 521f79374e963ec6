#!/usr/bin/env bash
# A file system without locks, by way of a preloaded mock.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/processes.sh
source "$root/tests/support/processes.sh"

on_linux "preloading a library" || exit 77
"${CC:-cc}" -D_GNU_SOURCE -shared -fPIC "$fixtures/no_locks.c" -o no_locks.so -ldl
with_locks=$program
program=$scratch/without-locks
cat >"$program" <<END
#!/bin/sh
LD_PRELOAD='$scratch/no_locks.so' ASAN_OPTIONS=\$ASAN_OPTIONS:verify_asan_link_order=0 exec '$with_locks' "\$@"
END
chmod +x "$program"
trap 'jobs -p | xargs kill -KILL 2>/dev/null || true; chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
export TMPDIR=$scratch PATH=$fixtures/blank-figures:$PATH

echo "{replicates: 2, methods: wilcoxon, scenarios: [{simulator: gamma-poisson, genes: 300}]}" >e.yaml
run=(run e.yaml --no-report)
summary=(--format json --view metric_summary --out)
is_whole() {
    same "$(all_metrics "$1" | cksum) $(sql "$1" "PRAGMA integrity_check")" "$expected ok"
    same "$(find "$1" -name 'results.sqlite?*')" ""
}
"$with_locks" "${run[@]}" --out usual >stdout 2>stderr
"$with_locks" export usual "${summary[@]}" usual.json
expected=$(all_metrics usual | cksum)

debench "${run[@]}" --shard 1/2 --out 'one?#%41'
LOCK_ERROR=ENOLCK debench "${run[@]}" --shard 2/2 --out two
LOCK_ERROR=EOPNOTSUPP debench merge 'one?#%41' two --out merged --no-report
debench report merged
is_whole merged

# An older store that has used a write-ahead log.
mkdir old
sqlite3 old/results.sqlite "PRAGMA synchronous = OFF" ".read '$fixtures/store-format-1.sql'" "PRAGMA journal_mode = WAL" >stdout
"$with_locks" export old "${summary[@]}" old.json
debench export old "${summary[@]}" again.json
cmp old.json again.json
mkdir logged
sqlite3 logged/results.sqlite ".dbconfig no_ckpt_on_close on" "PRAGMA journal_mode = WAL; CREATE TABLE t (x)" >stdout
exits 1 export logged "${summary[@]}" -
has stderr "has a write-ahead log"

# Leaves a run stopped with its changes in the store, and the journal that would undo them.
stop_while_saving() {
    cp -R usual "$1"
    touch sign
    STOP_IF=sign "$program" "${run[@]}" --set seed=2 --out "$1" >/dev/null 2>&1 &
    writer=$!
    comes_to_state $writer T
}

# A second writer is turned away. Readers wait, and leave the journal alone.
LOCKS_FOLDERS=1 stop_while_saving live
exits 1 "${run[@]}" --out live
has stderr "another debench is working in live"
lacks stderr "remove"
"$program" export live "${summary[@]}" first.json 2>first.log &
first=$!
"$with_locks" export live "${summary[@]}" second.json 2>second.log &
second=$!
sleep 0.1
[[ -s live/results.sqlite-journal && ! -e first.json && ! -e second.json ]] || fail "a reader did not wait"
kill -CONT $writer
for job in $writer $first $second; do wait "$job"; done
debench "${run[@]}" --out live
is_whole live

# So is one without locks, when the first has them.
HAS_LOCKS=1 stop_while_saving mixed
exits 1 "${run[@]}" --out mixed
has stderr "another debench is working in mixed"
# Once that is killed, another host with locks can tell.
kill -KILL $writer
wait $writer 2>stderr || true
for file in mixed/results.sqlite-lock_*; do mv "$file" "mixed/results.sqlite-lock_node7_4711_1_1_0L.${file##*.}"; done
HAS_LOCKS=1 debench "${run[@]}" --out mixed
is_whole mixed

# A scheduler's other signals leave no lock file.
for signal in USR2 XCPU; do
    stop_while_saving $signal
    kill -$signal $writer
    kill -CONT $writer
    wait $writer 2>stderr || true
    same "$(find $signal -name 'results.sqlite?*')" ""
done

# What a killed run had half saved is undone, and it leaves nothing to remove.
stop_while_saving killed
kill -KILL $writer
wait $writer 2>stderr || true
cp -R killed elsewhere
debench export killed "${summary[@]}" killed.json
cmp killed.json usual.json
debench "${run[@]}" --out killed
has stderr "computed 0 of 2"
is_whole killed

# Unless it ran on another host.
for file in elsewhere/results.sqlite-lock_*; do mv "$file" "elsewhere/results.sqlite-lock_node7_4711_1_1_0.${file##*.}"; done
exits 1 "${run[@]}" --out elsewhere
has stderr "If process 4711 on node7 has ended"
has stderr "remove the files $scratch/elsewhere/results.sqlite-lock_node7_4711_*"
rm elsewhere/results.sqlite-lock_node7_4711_*
debench "${run[@]}" --out elsewhere
is_whole elsewhere

# Leaves a reader halfway through a store, with the rest to be read from descriptor 3.
mkfifo pipe
start_reading() {
    "$@" export killed --format json --out pipe 2>reader.log &
    reader=$!
    exec 3<pipe
}

# A writer waits for a reader.
"$with_locks" export killed --format json --out before.json
start_reading "$program"
"$program" "${run[@]}" --set seed=3 --out killed >/dev/null 2>&1 3<&- &
writer=$!
until compgen -G 'killed/*.saving' >/dev/null; do kill -0 $writer; done
cmp - before.json <&3
wait $reader
wait $writer

# One on another host may have been killed, so it is waited for only a minute. If it lives, it notices.
start_reading "$program"
mv killed/*.reading killed/results.sqlite-lock_node7_4711_1_1_0.reading
touch -d '2 minutes ago' killed/*.reading
debench "${run[@]}" --set seed=4 --out killed
cat <&3 >stdout
if wait $reader; then fail "the reader did not notice the change"; fi
has reader.log "changed while it was read"

# One that may not write there cannot make it wait, but does not give a mixture.
chmod a-w killed
"${as_user[@]}" "$program" export killed "${summary[@]}" killed.json
start_reading "${as_user[@]}" "$program"
chmod u+w killed
debench "${run[@]}" --out killed
cat <&3 >stdout
if wait $reader; then fail "the reader did not notice the change"; fi
has reader.log "changed while it was read"

# The temporary copy of a killed reader goes too, but not while the reader lives.
"$program" export old --format json --out pipe 2>reader.log &
exec 3<pipe
debench export old "${summary[@]}" again.json
compgen -G 'debench-*/work/results.sqlite' >stdout
kill -KILL $!
wait $! 2>stderr || true
debench export old "${summary[@]}" again.json
same "$(find . -name 'debench-*')" ""
