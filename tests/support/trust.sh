# shellcheck shell=bash
# Studies with planted faults, and readers of the page that checks them. Source it after cli.sh.

# study SEED SAMPLES CHANGED [NOISY]: writes counts.tsv, of $genes genes or else 600, and samples.tsv.
# Odd samples are group a and even ones b, and neighbours are a pair. The first CHANGED genes differ
# fourfold. Sample number NOISY has six times the others' noise. The generator is the same in every awk.
study() {
    awk -v state="$1" -v samples="$2" -v changed="$3" -v noisy="${4:-0}" -v genes="${genes:-600}" '
        function uniform() { state = state * 16807 % 2147483647; return state / 2147483647 }
        function normal() { return sqrt(-2 * log(uniform())) * cos(6.283185307 * uniform()) }
        BEGIN {
            uniform(); uniform()
            printf "gene"
            print "sample\tgroup\tpair" >"samples.tsv"
            for (i = 1; i <= samples; i++) {
                printf "\ts%d", i
                print "s" i "\t" (i % 2 ? "a" : "b") "\t" int((i + 1) / 2) >"samples.tsv"
            }
            for (gene = 1; gene <= genes; gene++) {
                printf "\ng%d", gene
                level = 5.5 + normal()
                spread = 0.2 * exp(0.3 * normal())
                change = gene > changed ? 0 : gene % 2 ? log(4) : -log(4)
                for (i = 1; i <= samples; i++) {
                    mean = exp(level + (i % 2 ? 0 : change) + (i == noisy ? 6 : 1) * spread * normal())
                    count = mean + sqrt(mean) * normal()
                    printf "\t%d", (count > 0 ? count + 0.5 : 0)
                }
            }
            print ""
        }' >counts.tsv
}

# swap SHEET COLUMN SAMPLE SAMPLE: prints the sheet with two samples' cells exchanged.
swap() {
    awk -F '\t' -v OFS='\t' -v column="$2" -v first="$3" -v second="$4" '
        NR == FNR { cell[$1] = $column; next }
        $1 == first { $column = cell[second] }
        $1 == second { $column = cell[first] }
        1' "$1" "$1"
}

# report COUNTS SHEET DESIGN [FLAG...]: writes page.html, and its words to ./page with | after a cell.
report() {
    debench analyze "$1" --samples "$2" --design "$3" --report page.html "${@:4}"
    sed '/^<img/d; s/<\/td>/|/g; s/<[^>]*>//g' page.html >page
}

# The samples that the page takes for mislabelled, sorted, on one line.
mislabelled() {
    { grep -F '|looks like' page || true; } | cut -d '|' -f 1 | sort | xargs
}

warns() {
    grep -q 'Do not rely on this yet' page
}

# most_alarms STUDIES: a check may accuse one sound study in 20. This is the count that such a check
# would exceed at most once in 100 seeds.
most_alarms() {
    awk -v n="$1" 'BEGIN {
        below = chance = 0.95 ^ n
        for (k = 0; below < 0.99; k++) below += chance *= (n - k) / (k + 1) * 0.05 / 0.95
        print k }'
}
