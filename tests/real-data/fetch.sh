#!/usr/bin/env bash
# fetch-data, with the upstream files as its mirror, gives the tables that they came with.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

needs_real_data
if ! command -v Rscript >/dev/null || [[ ! -d $DEBENCH_DATA/upstream ]]; then
    echo "Skipped: this needs R, and the upstream files in DEBENCH_DATA/upstream."
    exit 77
fi

"$root/scripts/fetch-data" "my data" --mirror "$DEBENCH_DATA/upstream"
compared=0
for table in "my data"/*/*.tsv* "my data"/*/*.mtx.gz; do
    cmp <(gzip -dcf "$table") <(gzip -dcf "$DEBENCH_DATA/${table#my data/}")
    compared=$((compared + 1))
done
same "$compared" 40
curated=genesets/c2.v3.entrez.gmt.gz
cmp <(gzip -dc "my data/$curated") <(gzip -dc "$DEBENCH_DATA/$curated")

# The ontology is that of the installed packages, whose version may be any.
if Rscript -e 'library(GO.db); library(org.Hs.eg.db)' &>/dev/null; then
    gzip -dc "my data/genesets/go.entrez.gmt.gz" >go.gmt
    between "$(wc -l <go.gmt)" 10000 20000
    same "$(awk -F '\t' 'NF < 7' go.gmt)" ""
    grep -P '^GO:0008009\tchemokine activity\t.*\b6347\b' go.gmt >/dev/null # CCL2
else
    [[ ! -e "my data/genesets/go.entrez.gmt.gz" ]] || fail "there is an ontology without its packages"
fi

mkdir altered
echo "something else" >altered/annotEnsembl63.rda
if "$root/scripts/fetch-data" refused --mirror altered 2>stderr; then fail "an altered file passed"; fi
has stderr "SHA-256"
same "$(find refused -type f)" ""
