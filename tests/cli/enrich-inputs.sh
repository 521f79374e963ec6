#!/usr/bin/env bash
# Other tools' results and sets give what debench's own do, which tests/unit/enrich.c checks against R.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/sets.sh
source "$root/tests/support/sets.sh"

grep -v NA "$fixtures/enrich-genes.tsv" >genes.tsv
cp "$fixtures/enrich-sets.gmt" sets.gmt

# expect ARGUMENT...: what the runs after it must give, apart from the descriptions.
expect() {
    enrich "$@"
    cut -f1-7 stdout >expected
}
gives() {
    enrich "$@"
    cut -f1-7 stdout | cmp - expected
}
refuses() {
    enrich_exits 2 "${@:2}"
    has stderr "$1"
}
# table FILE HEADER CELLS: the cells are awk's, of g, lfc, z, p, fdr and score.
table() {
    {
        [[ -z $2 ]] || tr ' ' '\t' <<<"$2"
        awk -v OFS='\t' -v OFMT=%.10g \
            "NR > 1 { g = \$1; lfc = \$2; z = \$3; p = \$4; fdr = \$5; score = \$6; print $3 }" genes.tsv
    } >"$1"
}
# same_results HEADER CELLS [ARGUMENT...]
same_results() {
    table other.tsv "$1" "$2"
    gives other.tsv --sets sets.gmt "${@:3}"
}

signed_scores() {
    expect genes.tsv --sets sets.gmt
    same_results "gene logFC P.Value score" 'g, lfc, p, z < 0 ? -score : score'
    same_results "gene logFC score" 'g, lfc, z'
    same_results "gene P.Value score" 'g, p, z'
    table other.tsv "gene score" 'g, z'
    refuses "--rank-by score" other.tsv --sets sets.gmt
    gives other.tsv --sets sets.gmt --rank-by score

    expect genes.tsv --sets sets.gmt --test over-representation --score-above 1 --alternative down
    same_results "gene logFC score" 'g, lfc, z < 0 ? -score : score' \
        --test over-representation --score-above 1 --alternative down
}

log_odds() {
    expect genes.tsv --sets sets.gmt
    same_results "gene logFC P.Value score" 'g, lfc, p, z * z - 6'
    same_results "gene logFC P.Value B" 'g, lfc, p, z * z - 6' --rank-by B
    same_results "gene logFC P.Value lods" 'g, lfc, p, sprintf("%.0f", z * z - 6)' --rank-by lods
    same_results "gene logFC lods" 'g, lfc, z * z - 6' --rank-by lods
    expect genes.tsv --sets sets.gmt --alternative mixed
    same_results "gene P.Value B" 'g, p, z * z - 6' --rank-by B

    # The statistic of another comparison keeps its signs.
    table other.tsv "gene t" 'g, sin(NR)'
    expect other.tsv --sets sets.gmt --rank-by t
    same_results "gene logFC P.Value t2" 'g, lfc, p, sin(NR)' --rank-by t2
}

other_tools() {
    expect genes.tsv --sets sets.gmt
    same_results "p_val avg_log2FC pct.1 pct.2 p_val_adj" 'g, p, lfc, 0.5, 0.25, fdr'
    same_results "p_val avg_logFC p_val_adj cluster gene" 'g, p, lfc * log(2), fdr, 0, g'
    same_results "names scores logfoldchanges pvals pvals_adj" 'g, z, lfc, p, fdr'
    same_results "target_id pval qval b se_b" 'g, p, fdr, lfc * log(2), 0.3'
    same_results "primerid Pr(>Chisq) coef ci.hi ci.lo fdr" 'g, p, lfc, lfc + 1, lfc - 1, fdr'
    same_results "id baseMean foldChange pval padj" 'g, 100, 2 ^ lfc, p, fdr'
    same_results "id Fold-Change p.value" 'g, lfc < 0 ? -(2 ^ -lfc) : lfc ? 2 ^ lfc : 0, p'
    same_results "id AveExpr t P.Value" 'g, sin(NR), z, p'
    has stderr "with the signs of t"
    table cuffdiff.tsv "test_id gene status log2(fold_change) test_stat p_value q_value" \
        '"XLOC_" NR, g, "OK", lfc, z, p, fdr'
    printf 'XLOC_0\tg007\tNOTEST\t0\t-nan\t1\t1\n' >>cuffdiff.tsv
    gives cuffdiff.tsv --sets sets.gmt

    expect genes.tsv --sets sets.gmt --rank-by log2fc
    same_results "gene FC" 'g, 2 ^ lfc' --rank-by FC
    expect genes.tsv --sets sets.gmt --test over-representation --alternative up
    same_results "names logfoldchanges pvals_adj" 'g, lfc, fdr' --test over-representation --alternative up

    # Several coefficients have no one direction.
    expect genes.tsv --sets sets.gmt --alternative mixed
    same_results "gene logFC.b logFC.c PValue" 'g, lfc, sin(NR), p'
}

several_comparisons() {
    table first.tsv "gene avg_log2FC p_val cluster" 'g, lfc, p, 0'
    table second.tsv "" 'g, -lfc, p, 1'
    cat first.tsv second.tsv >both.tsv
    refuses "by its column 'cluster', it holds 2 comparisons" both.tsv --sets sets.gmt
    table pairs.tsv "gene sample_1 sample_2 p_value" 'g, "a\tb", p "\n" g, "a\tc", p "\n" g, "b\tc", p'
    refuses "3 comparisons" pairs.tsv --sets sets.gmt
    # The transcripts of a gene are no such thing.
    table transcripts.tsv "gene transcript pvalue" 'g, g ".1", p "\n" g, g ".2", p'
    enrich transcripts.tsv --sets sets.gmt
}

ranked_lists() {
    expect genes.tsv --sets sets.gmt
    for header in "" "#gene rank" "GeneName metric" "gene score" "#made-by-hand"; do
        table list.rnk "$header" 'g, z'
        gives list.rnk --sets sets.gmt
    done
    gzip <list.rnk >list.txt.gz
    gives list.txt.gz --sets sets.gmt
    expect genes.tsv --sets sets.gmt --alternative mixed
    table list.rnk "" 'g, score'
    gives list.rnk --sets sets.gmt
    table list.rnk "" 'g, p'
    refuses "no gene has a score or a pvalue" list.rnk --sets sets.gmt
    expect genes.tsv --sets sets.gmt --test over-representation --score-above 1 --alternative down
    table list.rnk "" 'g, z < 0 ? -score : score'
    gives list.rnk --sets sets.gmt --test over-representation --score-above 1 --alternative down
}

row_numbers() {
    expect genes.tsv --sets sets.gmt
    same_results "p_val avg_log2FC symbol" 'p, lfc, g'
    same_results "group names logfoldchanges pvals" '"treated", g, lfc, p'
    sed -E 's/\tg0*([0-9]+)/\t\1/g' sets.gmt >entrez.gmt
    # In order, sorted since, and filtered since; under a heading or none.
    for number in 'NR - 2' '(NR * 7) % 288 + 1' '3 * NR'; do
        for header in " ENTREZID" "X NCBI" "index locus" "eg"; do
            table other.tsv "$header logFC P.Value" "$number, substr(g, 2) + 0, lfc, p"
            gives other.tsv --sets entrez.gmt
        done
        table other.tsv " X Length GeneID logFC PValue" "NR - 1, $number, 1000 + NR * NR, substr(g, 2) + 0, lfc, p"
        gives other.tsv --sets entrez.gmt
        table other.tsv "X symbol logFC PValue" "$number, g, lfc, p"
        gives other.tsv --sets sets.gmt
        refuses "no set holds any tested gene" other.tsv --sets entrez.gmt
    done
    table other.tsv "ENTREZID logFC P.Value" '50 * NR, substr(g, 2) + 0, lfc, p'
    gives other.tsv --sets entrez.gmt
    table other.tsv "logFC P.Value" 'NR - 1, lfc, p'
    refuses "head the right one 'gene'" other.tsv --sets entrez.gmt

    # Entrez ids that come first stay the names.
    table other.tsv "logFC P.Value" 'substr(g, 2) + 0, lfc, p'
    gives other.tsv --sets entrez.gmt
    table other.tsv "ENTREZID SYMBOL logFC P.Value" 'substr(g, 2) + 0, g, lfc, p'
    gives other.tsv --sets entrez.gmt
    sed -E 's/\tg0*([0-9]+)/\t\1000/g' sets.gmt >wide.gmt
    table other.tsv "SYMBOL logFC P.Value" '1000 * substr(g, 2), g, lfc, p'
    gives other.tsv --sets wide.gmt
}

letter_case() {
    expect genes.tsv --sets sets.gmt
    sed -E 's/\tg(0[0-4])/\tG\1/g' sets.gmt >some.gmt
    gives genes.tsv --sets some.gmt
    has stderr "47 of them in another letter case"
    table map.tsv "symbol entrez" 'toupper(g), substr(g, 2) + 0'
    sed -E 's/\tg0*([0-9]+)/\t\1/g' sets.gmt >entrez.gmt
    gives genes.tsv --sets entrez.gmt --map map.tsv

    # Where case tells two genes apart, it still does.
    sed 's/^g300/G001/' genes.tsv >fly.tsv
    sed 's/g300/G001/' sets.gmt >fly.gmt
    gives fly.tsv --sets fly.gmt
    table orthologues.tsv "human mouse" '"G" substr(g, 2) (NR % 2 ? "" : "X"), g'
    sed -E 's/\tg([0-9]+)/\tG\1/g' sets.gmt >upper.gmt
    enrich genes.tsv --sets upper.gmt --map orthologues.tsv
    has stderr "from 'mouse' to 'human'"
}

apostrophes() {
    debench analyze "$fixtures/counts.tsv" --samples "$fixtures/samples.tsv" --output plain.tsv
    expect plain.tsv --sets sets.gmt
    sed 's/^g00/-g00/; s/^g01/@g01/' "$fixtures/counts.tsv" >counts.tsv
    sed 's/\tg00/\t-g00/g; s/\tg01/\t@g01/g' sets.gmt >marked.gmt
    debench analyze counts.tsv --samples "$fixtures/samples.tsv" --output marked.tsv
    has marked.tsv "'-g00"
    gives marked.tsv --sets marked.gmt
}

weights() {
    expect genes.tsv --sets sets.gmt
    sed -E 's/\t(g[0-9]+)/\t\1,0.75/g; s/absent/absent, -1e-3\t/' sets.gmt >weighted.gmt
    gives genes.tsv --sets weighted.gmt
    has stderr "weights"
    cut -f1,3- weighted.gmt >other.gmt
    gives genes.tsv --sets other.gmt
}

descriptions() {
    # Each set of the fixture lists its first gene again, last but one.
    awk -F'\t' -v OFS='\t' '{ NF -= 2 } 1' sets.gmt >once.gmt
    expect genes.tsv --sets once.gmt
    cut -f1,3- once.gmt >bare.gmt
    gives genes.tsv --sets bare.gmt
    has stderr "bare.gmt has no descriptions"
    head -2 bare.gmt >first.gmt
    tail -n +3 once.gmt >second.gmt
    gives genes.tsv --sets first.gmt --sets second.gmt
    table map.tsv "symbol entrez" 'g, substr(g, 2) + 0'
    sed -E 's/\tg0*([0-9]+)/\t\1/g' bare.gmt >entrez.gmt
    gives genes.tsv --sets entrez.gmt --map map.tsv
    # A set's size is no gene.
    awk -F'\t' -v OFS='\t' '{ $1 = $1 "\t" NF - 1 } 1' entrez.gmt >sizes.gmt
    gives genes.tsv --sets sizes.gmt --map map.tsv
}

repeated_names() {
    expect genes.tsv --sets sets.gmt
    gives genes.tsv --sets sets.gmt --sets sets.gmt
    has stderr "tested once: up, down"
    sed 's/^down/up (2)/; s/^both/up (3)/' sets.gmt >numbered.gmt
    expect genes.tsv --sets numbered.gmt
    sed 's/^down/up/; s/^both/up/' sets.gmt >namesakes.gmt
    gives genes.tsv --sets namesakes.gmt
    has stderr "gets a number: up (2), up (3)"
}

comments() {
    enrich genes.tsv --sets sets.gmt
    cut -f1-7 stdout | sed 's/^up/#1/; s/^down/# 2/' >expected
    printf '# My sets\n#version\t2\n# off\tnot wanted\tg001\tg002\tg003\tg004\tg005\n' >marked.gmt
    sed -E 's/^up/#1/; s/^down\t[^\t]*/# 2\t/' sets.gmt >>marked.gmt
    gives genes.tsv --sets marked.gmt
    has stderr "17 of 18 sets"
}

parts=(signed_scores log_odds other_tools several_comparisons ranked_lists letter_case apostrophes
    row_numbers weights descriptions repeated_names comments)
for part in ${2:-${parts[@]}}; do
    "$part"
done
