#!/usr/bin/env bash
# The installed library: the manual's example builds against it in every way and matches the program.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

[[ $OSTYPE == linux* ]] || { echo "Skipped: it reads symbols as GNU nm lists them." && exit 77; }
cmake --install "$(dirname "$program")" --prefix "$scratch/first" >/dev/null
mv first prefix
export PKG_CONFIG_PATH=$scratch/prefix/lib/pkgconfig LD_LIBRARY_PATH=$scratch/prefix/lib
example=prefix/share/doc/debench/docs/examples/analyze.c
compile=("${CC:-cc}" -std=c17 -Wall -Wextra -Werror -pthread)
if grep -q __asan_init "$program"; then compile+=("-fsanitize=address,undefined"); fi

printf 'sample\tgroup\n' >samples.tsv
printf 'c%s\tcontrol\n' 1 2 3 >>samples.tsv
printf 't%s\ttreated\n' 1 2 3 >>samples.tsv
{
    echo gene,c1,c2,c3,t1,t2,t3
    grep -oE '\{([0-9]+, ){5}[0-9]+\}' "$example" | tr -d '{} ' | awk '{ print "g" NR "," $0 }'
} >counts.csv
for method in voom deseq2; do
    debench analyze counts.csv --samples samples.tsv --method "$method"
    awk -v method="$method" 'NR > 1 { print method "\t" $1 "\t" $5 }' stdout
done >expected
same "$(wc -l <expected)" 16

# matches PROGRAM: it gives the same p-values, and the library prints nothing.
matches() {
    "$1" >found 2>stderr
    cmp expected found
    same "$(cat stderr)" ""
}
read -ra flags < <(pkg-config --cflags --libs debench)
"${compile[@]}" "$example" "${flags[@]}" -o shared
matches ./shared
read -ra flags < <(pkg-config --static --cflags --libs debench | sed 's/-ldebench/-l:libdebench.a/')
"${compile[@]}" "$example" "${flags[@]}" -o static
LD_LIBRARY_PATH='' matches ./static

mkdir user
cat >user/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.18)
project(user C)
find_package(debench 0.2 REQUIRED)
foreach(kind debench static)
    add_executable(with_\${kind} "$scratch/$example")
    target_link_libraries(with_\${kind} debench::\${kind})
endforeach()
END
cmake -S user -B user/build -DCMAKE_PREFIX_PATH="$scratch/prefix" -DCMAKE_C_FLAGS="${compile[*]:1}" >/dev/null
cmake --build user/build >/dev/null
matches user/build/with_debench
matches user/build/with_static

# Both export exactly what the header declares.
grep -oE '\bdebench_[a-z_]+\(' prefix/include/debench.h | tr -d '(' | sort -u >declared
between "$(wc -l <declared)" 10 100
nm -D --defined-only prefix/lib/libdebench.so | awk '{ print $3 }' | sort | cmp declared
nm -g --defined-only prefix/lib/libdebench.a | awk 'NF == 3 { print $3 }' | sort | cmp declared

# It has no way to print by itself, to end the process, to handle signals, or to reach its host's
# generator or BLAS.
nm -D --undefined-only prefix/lib/libdebench.so | awk '{ sub(/@.*/, "", $2); print $2 }' >imported
has imported sqlite3_open_v2
same "$(grep -xE 'std(out|err)|(__)?(v?printf|v?sprintf)(_chk)?|puts|putchar|perror|_?[eE]xit|abort|__assert.*|signal|raise|setlocale|s?rand(om)?|unif_rand|(cblas|Rf|GOMP)_.*' imported || true)" ""
# The one call that sets a handler is made in a child, before that becomes another program.
same "$(cd "$root" && grep -rl --exclude-dir=cli 'sigaction(' engine methods reports simulators)" \
    engine/base/system/platform_linux.c
# GSL's error handler is the host's, and ends the process by default. These functions reach it only
# through arguments that our code rules out, and call no BLAS. Read a function's source before you add it here.
safe='ran_(binomial|chisq|exponential|flat|gamma|gaussian_ziggurat|lognormal|shuffle|ugaussian)'
safe+='|rng_uniform(_int|_pos)?|stats_.*|fit_linear'
safe+='|root_fsolver_(brent|set|iterate|root|x_lower|x_upper)'
same "$(grep '^gsl_' imported | grep -vxE "gsl_($safe)" || true)" ""

# It has the experiments within it.
cat >list.c <<'END'
#include <debench.h>
int main(void)
{
    const debench_result *result;
    const debench_option options[] = {{"scenario", "shapes/shape=0"}, {0}};
    const debench_status outcome = debench_simulate(NULL, "quickstart", options, &result);
    printf("%zu%s\n", outcome == DEBENCH_OK ? result->counts->samples : 0, result->message);
    debench_free(result);
}
END
read -ra flags < <(pkg-config --cflags --libs debench)
"${compile[@]}" list.c "${flags[@]}" -o list
same "$(./list)" 40
