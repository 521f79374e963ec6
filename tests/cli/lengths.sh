#!/usr/bin/env bash
# A gene that only changed its effective length is not differentially expressed.
# The quoted programs are awk's.
# shellcheck disable=SC2016
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cat >study.yaml <<'END'
methods: [voom]
scenarios: [{simulator: gamma-poisson, genes: 300, mean: "uniform(500, 5000)", phi: 0.005, group_sizes: [3, 3]}]
END
debench simulate study.yaml --out plain
changed=$(sed -n 2p plain/counts.tsv | cut -f 1)

# as_tool FOLDER FILE HEADER ROW: in group B, the first gene is four times as long, with four times the reads.
as_tool() {
    local column=2 sample
    for sample in A1 A2 A3 B1 B2 B3; do
        mkdir -p "$1/$sample"
        awk -v OFS='\t' -v header="$3" -v column=$column 'NR == 1 { gsub(" ", OFS, header); print header; next }
            { times = NR == 2 && column > 4 ? 4 : 1; size = 1000 * times; reads = $column * times; print '"$4"' }' \
            plain/counts.tsv >"$1/$sample/$2"
        column=$((column + 1))
    done
}
as_tool rsem rsem.genes.results 'gene_id length effective_length expected_count' '$1, 5000, size, reads'
as_tool salmon quant.sf 'Name Length EffectiveLength TPM NumReads' '$1, 5000, size, 1.5, reads'
as_tool kallisto abundance.tsv 'target_id length eff_length est_counts tpm' '$1, 5000, size, reads, 1.5'

change() { awk -v gene="$changed" '$1 == gene { print $3 }' stdout; }
for tool in rsem salmon kallisto; do
    debench analyze $tool --samples plain/samples.tsv
    between "$(change)" -0.4 0.4
    has stderr "mean effective length"
    debench analyze $tool --samples plain/samples.tsv --ignore-lengths
    between "$(change)" 1.6 2.4
done

# The mean length is 200, so the counts become 200 and 100, and 100 and 50, before each sample gets its total back.
header=$'Name\tEffectiveLength\tNumReads'
printf '%s\ng1\t100\t100\ng2\t50\t100\ng3\t0\t0\n' "$header" >a.sf
printf '%s\ng2\t50\t50\ng1\t300\t150\ng3\t9\t0\n' "$header" >b.sf
debench normalize --method none a.sf b.sf
same "$(xargs <stdout)" "gene a b g1 133 133 g2 67 67 g3 0 0"

cut -f 1,3 b.sf >cut.sf
exits 2 normalize --method none a.sf cut.sf
has stderr "cut.sf: it has no effective lengths, but a.sf has"
debench normalize --method none a.sf cut.sf --ignore-lengths
exits 2 normalize plain/counts.tsv --ignore-lengths
has stderr "has no effect"
