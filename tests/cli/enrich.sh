#!/usr/bin/env bash
# Gene-set tests: files as users save them, identifiers, mistakes, and the same from SQL.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/sets.sh
source "$root/tests/support/sets.sh"

cp "$fixtures/enrich-genes.tsv" genes.tsv
cp "$fixtures/enrich-sets.gmt" sets.gmt
enrich genes.tsv --sets sets.gmt --output clean.tsv
has stderr "17 of 18 sets have 5 or more tested genes"
has stderr "independent"
same "$(head -1 clean.tsv | xargs)" "gene_set genes direction observed expected pvalue padj description"
same "$(sed -n 2,3p clean.tsv | cut -f1,3 | sort | xargs)" "down down up up"
enrich genes.tsv --sets sets.gmt --min-size 24 --max-size 25
same "$(awk 'NR > 1 && ($2 < 24 || $2 > 25)' stdout)" ""
has stdout "the up set, made up"

is_as_clean() {
    enrich "$@"
    cmp stdout clean.tsv
}

# The results, as spreadsheets and other packages write them.
tr '\t' , <genes.tsv | sed 's/$/\r/' | gzip >genes.csv.gz
is_as_clean genes.csv.gz --sets sets.gmt
{ printf '\xEF\xBB\xBFMy results\n\n' && tr '\t.' ';,' <genes.tsv | sed 's/NA//g'; } >european.csv
is_as_clean european.csv --sets sets.gmt
{ printf 'logFC\tt\tP.Value\tadj.P.Val\n' && tail -n +2 genes.tsv | cut -f1-5; } >limma.tsv
is_as_clean limma.tsv --sets sets.gmt

# The sets, likewise, and in two files.
{ printf '\xEF\xBB\xBF' && sed -E 's/\t(the [^\t]*)/\t"\1"/; s/\tg001/\t g001\xC2\xA0/; s/$/\t\t\r\n/' sets.gmt; } >saved.gmt
is_as_clean genes.tsv --sets saved.gmt
head -3 sets.gmt | gzip >first.gmt.gz
tail -n +4 sets.gmt >second.gmt
is_as_clean genes.tsv --sets first.gmt.gz --sets second.gmt

# Other identifiers need a map, whose columns may be in any order, with or without a header.
sed -E 's/^g([0-9]+)/ENSG00000000\1.4/' genes.tsv >ensembl.tsv
enrich_exits 2 ensembl.tsv --sets sets.gmt
has stderr "identifiers such as 'ENSG00000000001', 'ENSG00000000002', 'ENSG00000000003', and the sets such as 'g001'"
has stderr "--map"
tail -n +2 genes.tsv | sed -E 's/^g([0-9]+).*/g\1,ENSG00000000\1/' >bare.csv
is_as_clean ensembl.tsv --sets sets.gmt --map bare.csv
{ echo "type,symbol,id" && sed 's/^/coding,/' bare.csv; } >map.csv
is_as_clean ensembl.tsv --sets sets.gmt --map map.csv
has stderr "the map translates 288 from 'id' to 'symbol'"

refuses() {
    local words=$1
    shift
    enrich_exits 2 "$@"
    has stderr "$words"
}
refuses "did you mean 'symbol'?" ensembl.tsv --sets sets.gmt --map map.csv --to symbl
refuses "'type' has none of the identifiers of the sets" ensembl.tsv --sets sets.gmt --map map.csv --to type
refuses "no column with the identifiers of the results" ensembl.tsv --sets sets.gmt --map genes.tsv
refuses "no set has 400 or more tested genes" genes.tsv --sets sets.gmt --min-size 400
tr '\t' , <sets.gmt >commas.gmt
refuses "commas.gmt:1: this line has no tab" genes.tsv --sets commas.gmt
cut -f1,3 sets.gmt >pairs.tsv
refuses "third column" genes.tsv --sets pairs.tsv
refuses "no gene has a score or a pvalue" "$fixtures/counts.tsv" --sets sets.gmt
awk 'NR == 3 { $6 = "high" } 1' OFS='\t' genes.tsv >word.tsv
refuses "word.tsv:3: the score of 'g002' is 'high'" word.tsv --sets sets.gmt
awk 'NR == 1 || $5 <= 0.05' genes.tsv >called.tsv
refuses "give the whole table" called.tsv --sets sets.gmt --test over-representation
refuses "--fdr has no effect" genes.tsv --sets sets.gmt --fdr 0.1
refuses "--from has no effect" genes.tsv --sets sets.gmt --from gene
refuses "this is an input" genes.tsv --sets sets.gmt --output sets.gmt
cmp sets.gmt "$fixtures/enrich-sets.gmt"

# A table with no direction and no padj.
cut -f1,6 genes.tsv >scores.tsv
enrich genes.tsv --sets sets.gmt --alternative mixed --output clean.tsv
is_as_clean scores.tsv --sets sets.gmt
refuses "can only be mixed" scores.tsv --sets sets.gmt --alternative up
refuses "--score-above" scores.tsv --sets sets.gmt --test over-representation

# An experiment's queries get what the command gives on analyze's table.
cp "$fixtures/counts.tsv" "$fixtures/samples.tsv" .
sed -E 's/\tg0*([0-9]+)/\t\1/g' sets.gmt >entrez.gmt
{ echo "gene,entrez" && tail -n +2 counts.tsv | sed -E 's/^(g0*([0-9]+)).*/\1,\2/'; } >ids.csv
experiment() {
    cat >experiment.yaml <<YAML
tables: {sets: sets.gmt, entrez: entrez.gmt, ids: ids.csv}
scenarios:
  - &study {name: study, simulator: table, counts: counts.tsv, samples: samples.tsv, filter: expressed}
  - {<<: *study, name: arms, design: ~ arm, methods: [voom]}
  - {<<: *study, name: unknown, filter: 'total:10', methods: [dexus]}
methods: [voom, dexus]
claims: [{id: sets, description: Every row, paper: none, query: "SELECT group_concat(line, char(10)) FROM ($1)"}]
YAML
}
same_as_command() {
    local query=$1
    shift
    experiment "SELECT printf('%s %d %s %.5e', gene_set, genes, direction, padj) AS line FROM $query ORDER BY 1"
    debench run experiment.yaml --out out
    enrich de.tsv --sets sets.gmt "$@"
    between "$(wc -l <stdout)" 10 19
    same "$(sql out "SELECT measured FROM claim_results")" \
        "$(awk 'NR > 1 { printf "%s %s %s %.5e\n", $1, $2, $3, $7 }' stdout | LC_ALL=C sort)"
}
debench analyze counts.tsv --samples samples.tsv --method voom --output de.tsv
same_as_command "enrich('study', 'voom', 'sets')"
same_as_command "(SELECT label FROM plan_methods WHERE label = 'voom'), enrich('study', label, 'entrez', 'map: ids, test: over-representation, fdr: 0.2', 1)" \
    --test over-representation --fdr 0.2

# A test of several coefficients has no one direction, and dexus makes its own calls.
debench analyze counts.tsv --samples samples.tsv --method voom --design '~ arm' --output de.tsv
same_as_command "enrich('arms', 'voom', 'sets')"
has stderr "mean-rank test (mixed)"
debench analyze counts.tsv --method dexus --filter total:10 --output de.tsv
same_as_command "enrich('unknown', 'dexus', 'sets', 'test: over-representation')" --test over-representation
mv stdout own-calls.tsv
enrich de.tsv --sets sets.gmt --test over-representation --score-above 0.1
cmp stdout own-calls.tsv
refuses "no gene has a padj" de.tsv --sets sets.gmt --test over-representation --fdr 0.1

query_fails() {
    experiment "SELECT gene_set AS line FROM $2"
    exits 2 run experiment.yaml --out "$1"
    has stderr "$3"
}
query_fails early "enrich('study', 'voom', 'set')" "did you mean 'sets'?"
query_fails early "enrich('study', 'voom', 'ids')" "holds no gene sets"
query_fails early "enrich('study', 'voom', 'sets', 'tets: mean-rank')" "did you mean 'test'?"
query_fails early "enrich('study', 'voom', 'sets', 'test: fry')" "needs the counts"
query_fails early "enrich('study', 'voom')" "it takes a scenario, a method and a table"
[[ ! -e early ]] || fail "work began before the queries were checked"
query_fails out "enrich('study', 'vom', 'sets')" "did you mean 'voom'?"
query_fails out "enrich('study', 'voom', 'entrez')" "no set holds any tested gene"
