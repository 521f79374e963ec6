#include "support/fixture.h"

#include "data/annotation.h"
#include "io/annotation_file.h"
#include "io/study_reader.h"
#include "io/truth_file.h"
#include "io/tsv.h"

#include <stdlib.h>

static const char clean_sheet[] = "sample\tgroup\nx 1\ta\ny\tb\n";

static status read_texts(const char *counts, const char *samples, study *loaded)
{
    const char *path = test_file(counts);
    return study_read(test_memory,
                      (study_files){.counts = &path,
                                    .count_files = 1,
                                    .samples = samples ? test_file(samples) : NULL},
                      loaded, test_why);
}

static void assert_reads_clean(const char *counts, const char *samples)
{
    study loaded;
    assert_ok(read_texts(counts, samples, &loaded));
    assert_int_equal(loaded.counts.genes, 2);
    assert_int_equal(loaded.counts.samples, 2);
    assert_string_equal(loaded.counts.gene_names[1], "g2");
    assert_string_equal(loaded.counts.sample_names[0], "x 1");
    assert_memory_equal(loaded.counts.values, ((const double[]){723, 0, 100000, 5e9}),
                        4 * sizeof(double));
    size_t column = 0;
    if (samples) {
        assert_ok(
            sheet_find_column(test_memory, &loaded.samples, "group", NOWHERE, &column, test_why));
        assert_string_equal(sheet_field(&loaded.samples, 0, column), "a");
        assert_string_equal(sheet_field(&loaded.samples, 1, column), "b");
    }
}

TEST(count_tables_as_they_are_saved)
{
    const char *const forms[] = {
        "gene\tx 1\ty\ng1\t723\t0\ng2\t100000\t5000000000\n",
        "\xEF\xBB\xBFgene,x 1,y\r\ng1,723,0\r\ng2,100000,5000000000",
        "gene,x 1,y\rg1,723.0,0\rg2,1e+05,5e9\r",
        "gene;x 1;y\ng1;723,0;0,0\ng2;1,0E+05;5000000000\n",
        "\"\",\"x 1\",\"y\"\n\"g1\",723,0\n\"g2\",100000,5000000000\n",
        "\"x 1\" \"y\"\n\"g1\" 723 0\n\"g2\"   100000  5000000000\n\n",
        "# made by \"a tool\nCounts,,,\n,,,\ngene, x 1 ,y,\n\ng1, 723 "
        ",0,\n,,,\ng2,100000,5000000000,\n# end\n",
        "Geneid\tChr\tStart\tEnd\tStrand\tLength\tx "
        "1\ty\ng1\t1;1\t5;9\t7;12\t+;+\t7\t723\t0\ng2\t2\t1\t3\t-\t3\t100000\t5000000000\n",
        "gene\tx "
        "1\ty\ng1\t723\xC2\xA0\t0\ng2\t100000\t5000000000\n__no_"
        "feature\t9\t9\nambiguous\t1\t1\nTotal\t1\t1\n"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_reads_clean(forms[i], NULL);
        assert_reads_clean(forms[i], clean_sheet);
    }
}

TEST(samples_match_by_name)
{
    const char *const counts = "gene,x 1,spare,y\ng1,723,text,0\ng2,100000,,5000000000\n";
    const char *const sheets[] = {
        "sample,group\ny,b\nx 1,a\n", "Group;Sample\r\nb;y\r\na;x 1\r\n",
        "\"group\"\t\"note\"\n\"y\"\t\"b\"\t\"two\nlines\"\n\"x 1\"\t\"a\"\t\"-\"\n",
        "My samples\nid,group,note\nx 1,a\ny,b,late\n"};
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        assert_reads_clean(counts, sheets[i]);
    }
}

TEST(bad_tables_are_refused_with_line_and_cause)
{
    const char *const cases[][2] = {
        {"gene,a,b\ng1,1,2\ng2,-1,2\n", ":3: the count of sample 'a' is negative"},
        {"gene,a,b\r\n\r\ng1,NA,2\r\n", ":3: the count of sample 'a' is missing"},
        {"gene,a,b\ng1,1,2\ng2,1\n", ":3: this row ends after 2 of 3"},
        {"gene,a,b\ng1,1,2,3\ng2,1,2\n", ":2: this row has 4 cells"},
        {"gene\ta\tb\ng1\t1,234\t2\n", ":2: the count of sample 'a', '1,234', is not a number"},
        {"gene;a;b\ng1;1.400;2\n", ":2: the point in '1.400' may be"},
        {"gene,a,b\ng1,0x10,2\n", "not a number"},
        {"gene,a,b\ng1,1e300,2\n", "above the limit"},
        {"gene,a,a\ng1,1,2\n", "two columns are named 'a'"},
        {"gene,a,b\n,1,2\n", ":2: this row has no gene name"},
        {"gene,a,b\ng0,1,2\n\"g1,1,2\ng2,1,2\n", ":3: a quote opens"},
        {"g1,5,6\ng2,1,2\n", ":1: this looks like a gene's counts"},
        {"gene,a,b\ng1,0,2\n", "sample 'a' is an empty library"},
        {"gene,a,b\n", "no genes"},
        {"\n", "no rows"},
        {"PK\x03\x04", "workbook"}};
    study loaded;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(read_texts(cases[i][0], NULL, &loaded), cases[i][1]);
    }
    assert_refused(read_texts("gene,x 1,yy\ng1,1,2\n", clean_sheet, &loaded),
                   ":3: sample 'y' is not a column");
    assert_refused(read_texts("gene,a,b\ng1,1,2\n", "sample,group\na,x\na,x\n", &loaded),
                   ":3: sample 'a' is also on line 2");
}

TEST(an_annotation_is_read_by_any_of_its_names_and_without_totals)
{
    const char *const forms[] = {"gene,length,gc\ng1,100,0.5\ng2,300,0.75\nTotal,400,1.25\n",
                                 "gene,length,gc\ng1,100,50\ng2,300,75\nTotal,400,125\n",
                                 ",symbol,length,gc\n0,g1,100,0.5\n1,g2,300,0.75\n",
                                 "gene_id,symbol,length,gc\nE1,g1,100,0.5\nE2,g2,300,0.75\n",
                                 "gene_id,transcript_id,length,gc\nE1,g1,100,0.5\nE1,g2,300,0.75\n",
                                 "#name,length,gc\ng1,100,0.5\ng2,300,0.75\n"};
    gene_annotation read;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_ok(annotation_read(test_memory, test_file(forms[i]), &read, test_why));
        assert_int_equal(read.table.rows, 2);
        const gene_traits *traits = annotation_find(&read, "g2");
        assert_true(traits && traits->length == 300 && traits->gc == 0.75);
    }
    assert_refused(annotation_read(test_memory,
                                   test_file("gene,length,gc\ng1,1,0.5\ng2,3,0.75\nall,4,1.25\n"),
                                   &read, test_why),
                   ":4: 'all' has a gc of 1.25");
    assert_refused(annotation_read(test_memory, test_file("gene,length,gc\ng1,1,0.5\ng1,3,0.5\n"),
                                   &read, test_why),
                   ":3: gene 'g1' has other values on line 2");
}

static status read_truth(const char *contents, gene_truth *truth)
{
    const count_table counts = {.genes = 4,
                                .gene_names = (const char *const[]){"g1", "g2", "g3", "g4"}};
    return truth_read(test_memory, test_file(contents), &counts, NULL, truth, test_why);
}

TEST(the_truth_is_a_list_or_a_table)
{
    const char *const forms[] = {"g2\ng4\n",
                                 "# spiked\ng2\ng4\ng9\n",
                                 "\"\",\"x\"\n\"1\",\"g2\"\n\"2\",\"g4\"\n",
                                 "chr,gene\n7,g2\nX,g4\n",
                                 "gene,spiked\ng1,0\ng2,1\ng3,0\ng4,1\n",
                                 "g9\t0\ng2\t1\ng3\t0\ng4\t1\n",
                                 "g2\tTRUE\ng1\tFALSE\ng4\tTRUE\n",
                                 ",changed\ng2,True\ng1,False\ng4,True\n",
                                 "changed\ng2 TRUE\ng1 FALSE\ng4 TRUE\n",
                                 "gene_id;symbol;flag\nE1;g1;0,0\nE2;g2;1,0\nE4;g4;1,0\n",
                                 "gene,up,DE\ng1,0,0\ng2,0,1\ng4,1,1\n"};
    gene_truth truth;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_ok(read_truth(forms[i], &truth));
        assert_memory_equal(truth.is_de, ((const bool[]){false, true, false, true}),
                            4 * sizeof(bool));
        assert_true(truth.log2fc[0] == 0 && isnan(truth.log2fc[1]));
    }
    assert_ok(read_truth("gene\tde\tlog2fc\ng1\t0\t0\ng2\t1\t-1.5\ng3\t0\t0\ng4\t1\tNA\n", &truth));
    assert_true(!truth.is_de[0] && truth.log2fc[1] == -1.5 && isnan(truth.log2fc[3]));
    assert_ok(read_truth("gene\tde\tlog2fc\ng1\tNA\tNA\ng2\tNA\tNA\n", &truth));
    assert_null(truth.is_de);
    assert_ok(read_truth("gene,de,log2fc\ng1,NA,0.3\ng2,1,2\ng3,0,NA\n", &truth));
    assert_nan(truth_de(&truth, 0));
    assert_nan(truth_log2fc(&truth, 0));
    assert_true(truth_de(&truth, 1) == 1 && truth_log2fc(&truth, 1) == 2);
    assert_true(truth_de(&truth, 2) == 0 && truth_log2fc(&truth, 2) == 0);
    assert_true(truth_de(&truth, 3) == 0);
}

TEST(a_truth_that_could_be_read_two_ways_is_refused)
{
    const char *const cases[][2] = {
        {"gene,up,down\ng1,0,1\ng2,1,0\n", "either 'up' or 'down'"},
        {"gene,log2fc\ng1,0\ng2,1.5\n", "'log2fc' seems to mark null genes"},
        {"gene,sign\ng1,0\ng2,1\ng3,-1\n", "'sign' seems to mark null genes"},
        {"gene,status\ng1,null\ng2,up\n", "'status' seems to mark null genes"},
        {"gene,p\ng1,0.1\ng2,0.2\ng3,0.3\ng4,0.4\n", "it has every gene"},
        {"gene,de\ng1,1\ng2,2\n", ":3: gene 'g2' has de = '2'"},
        {"gene,spiked\ng1,1\ng2,\n", "'spiked' has gaps"},
        {"gene,de\ng1,1\ng1,0\n", ":3: gene 'g1' has another truth on line 2"},
        {"gene\nE1\n", "none of its 1 genes"}};
    gene_truth truth;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(read_truth(cases[i][0], &truth), cases[i][1]);
    }
}

static void check_written(double number)
{
    char written[64] = "";
    FILE *file = fmemopen(written, sizeof written, "w");
    tsv_write_next_number(file, number);
    fclose(file);
    assert_string_equal(written, text_format(test_memory, "\t%.10g", number));
}

TEST(numbers_are_written_as_printf_would)
{
    for (int i = -4000; i <= 4000; i++) {
        check_written(i % 7 == 0 ? i * 1e5 : sin(i) * pow(10, i / 400.));
        check_written(sin(i) * pow(10, -abs(i) / 12.5));
        /* These have few digits. */
        check_written(i / 8. * pow(10, abs(i) % 27 - 20));
    }
}

TEST(counts_of_every_length_are_read_among_other_fields)
{
    static const char *const fields[] = {"0",        "7",        "007",       "4096", "1234567",
                                         "99999999", "10000000", "123456789", "12.5", "3e2",
                                         " 41",      "58 ",      "\"6\""};
    const size_t kinds = COUNT_OF(fields);
    text table = text_start(test_memory);
    text_add(&table, "gene\ta\tb");
    for (size_t i = 0; i < kinds * kinds; i++) {
        text_add_format(&table, "%sg%zu\t%s\t%s", i % 2 ? "\r\n" : "\n", i,
                        fields[(i / kinds + 1) % kinds], fields[(i + 1) % kinds]);
    }
    study loaded;
    assert_ok(read_texts(table.chars, NULL, &loaded));
    assert_int_equal(loaded.counts.genes, kinds * kinds);
    for (size_t i = 0; i < 2 * kinds * kinds; i++) {
        const size_t gene = i / 2;
        const char *field = fields[((i % 2 ? gene : gene / kinds) + 1) % kinds];
        assert_true(loaded.counts.values[i] == strtod(field + (*field == '"'), NULL));
    }
}

TEST(a_row_of_numbers_is_rounded_up_to_powers_of_ten)
{
    double numbers[3 * 14];
    text expected = text_start(test_memory);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        static const double near_one[] = {1 - 1e-12, -1 + 1e-9, 1 + 1e-12};
        const size_t exponent = i / 3;
        numbers[i] = near_one[i % 3] * pow(10, (double)exponent - 4);
        text_add_format(&expected, "\t%.10g", numbers[i]);
    }
    char written[1024] = "";
    FILE *file = fmemopen(written, sizeof written, "w");
    tsv_write_next_numbers(file, numbers, COUNT_OF(numbers));
    fclose(file);
    assert_string_equal(written, expected.chars);
}

RUN_TESTS(CASE(counts_of_every_length_are_read_among_other_fields),
          CASE(a_row_of_numbers_is_rounded_up_to_powers_of_ten),
          CASE(numbers_are_written_as_printf_would), CASE(count_tables_as_they_are_saved),
          CASE(samples_match_by_name),
          CASE(an_annotation_is_read_by_any_of_its_names_and_without_totals),
          CASE(the_truth_is_a_list_or_a_table),
          CASE(a_truth_that_could_be_read_two_ways_is_refused),
          CASE(bad_tables_are_refused_with_line_and_cause))
