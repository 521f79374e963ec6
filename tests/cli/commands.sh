#!/usr/bin/env bash
# Help, usage errors, and the commands that take a count table.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

debench --help
mapfile -t commands < <(awk '/^Commands:/ { on = 1; next } !NF { on = 0 } on { print $1 }' stdout)
between "${#commands[@]}" 7 20
for command in "${commands[@]}"; do
    debench "$command" --help
    has stdout "Usage: debench $command"
    has stdout "  debench $command"
done
exits 2
exits 2 anlyze
has stderr "did you mean 'analyze'?"
exits 2 run quickstart
has stderr "needs --out"
exits 2 run quickstrat --out out
has stderr "did you mean 'quickstart'?"
exits 2 run quickstart --out out --thread 2
has stderr "did you mean '--threads'?"
exits 2 run quickstart --out out --set scenarios.shapes.genes=0
[[ ! -e out ]] || fail "work began before the whole experiment was checked"
debench list
has stdout quickstart
debench list pt
has stdout "own implementation, following tweeDEseq 1.53.0"
has stdout "default: tmm"

cp "$fixtures/counts.tsv" "$fixtures/samples.tsv" .
analyze=(analyze counts.tsv --samples samples.tsv --design '~ group' --method pt)
debench "${analyze[@]}" --output clean.tsv
has stderr "log2fc is b over a"
same "$(head -1 clean.tsv | cut -f1-8 | xargs)" "gene mean log2fc statistic pvalue padj score status"
same "$(cut -f1 clean.tsv | cksum)" "$(cut -f1 counts.tsv | cksum)"
same "$(sed -n 2p clean.tsv | cut -f5,8 | xargs)" "NA filtered"
debench "${analyze[@]}" --baseline group=b
same "$(sed -n 3p stdout | cut -f3)" "-$(sed -n 3p clean.tsv | cut -f3)"
exits 2 "${analyze[@]}" --output counts.tsv
cmp counts.tsv "$fixtures/counts.tsv"
exits 2 "${analyze[@]}" --option scal=log
has stderr "did you mean 'scale'?"
if on_linux "writing to /dev/full"; then
    exits 1 "${analyze[@]}" --output /dev/full
    has stderr "No space left"
fi

tr '\t' , <counts.tsv | sed 's/$/\r/' | gzip >counts.csv.gz
debench analyze counts.csv.gz "${analyze[@]:2}" --threads 1
cmp stdout clean.tsv
head -c 3000 counts.csv.gz >cut.csv.gz
exits 2 fit cut.csv.gz
has stderr "cut.csv.gz: cannot read it: the gzip data is cut short"

# The default method, and its page.
mkdir temporary
TMPDIR=$PWD/temporary debench analyze counts.tsv --samples samples.tsv --design '~ batch + group' --report page.html
has stderr "voom tests group"
model="model is ~ batch + group; batch: x (baseline, 4 samples), y (4), z (4); group: a (baseline, 7 samples), b (5)"
has stderr "$model"
has page.html "$model"
same "$(grep -c 'src="data:image/svg' page.html)" 6
has page.html "<td>$(sort -g -k5,5 stdout | awk '$8 == "ok" { print $1; exit }')</td>"
same "$(ls temporary)" ""

# Counts and log values are not taken for each other.
awk 'NR > 1 { for (i = 2; i <= NF; i++) $i = log($i + 1) / log(2) } 1' OFS='\t' counts.tsv >logs.tsv
debench analyze logs.tsv --samples samples.tsv --method limma --report page.html
exits 2 analyze logs.tsv --samples samples.tsv
has stderr "on a log scale"
exits 2 analyze counts.tsv --samples samples.tsv --method limma
has stderr "not on a log scale"
exits 2 "${analyze[@]}" --option normalization=cqn
has stderr "give --genes"

# A column of measurements is not taken for a factor.
exits 2 analyze counts.tsv --samples samples.tsv --design '~ age + group'
has stderr "numeric(age) to fit a slope, or factor(age)"

# Input that would have no effect is refused.
has_no_effect() {
    exits 2 "$@"
    has stderr "no effect"
}
printf 'gene\tlength\tgc\ng002\t1000\t0.5\n' >traits.tsv
by_group=(analyze counts.tsv --samples samples.tsv --method)
has_no_effect "${by_group[@]}" voom --genes traits.tsv
has_no_effect fit counts.tsv --genes traits.tsv
has_no_effect normalize counts.tsv --genes traits.tsv
has_no_effect "${by_group[@]}" edger-fit --contrast 'group[b]'
has_no_effect "${by_group[@]}" edger-lrt --option dispersion=common --option trend=bins
has_no_effect "${by_group[@]}" edger-exact --option dispersion=common --option prior_df=5
has_no_effect "${by_group[@]}" deseq --option sharing=gene-est-only --option fit=local
has_no_effect "${by_group[@]}" deseq2 --option independent_filtering=false --option alpha=0.05
has_no_effect "${by_group[@]}" voom --seed 2
debench "${by_group[@]}" dss --output first-seed.tsv
debench "${by_group[@]}" dss --seed 2
if cmp -s stdout first-seed.tsv; then fail "the seed changed nothing"; fi
exits 2 "${by_group[@]}" voom --baseline group=a --baseline Group=b
has stderr "two baselines"

# Fitting normalised counts as they are is fitting the raw ones with normalisation.
debench normalize counts.tsv --method rle --output rle.tsv
debench fit rle.tsv --option normalization=none --output fits.tsv
debench fit counts.tsv --option normalization=rle
cmp stdout fits.tsv
same "$(head -2 fits.tsv | xargs)" "gene mean dispersion shape loglik gof_statistic gof_pvalue status g001 0 NA NA NA NA NA all-zero"
