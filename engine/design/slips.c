#include "design/slips.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

static bool is_letter(char character)
{
    return isalpha((unsigned char)character);
}

static bool is_same_letter(char first, char second)
{
    return tolower((unsigned char)first) == tolower((unsigned char)second);
}

static bool are_of_one_case(char first, char second)
{
    return is_letter(first) && is_letter(second) &&
           !isupper((unsigned char)first) == !isupper((unsigned char)second);
}

/* It is a letter among others of its case. */
static bool is_inside_words(const char *name, size_t place)
{
    const char before = place > 0 ? name[place - 1] : '\0';
    const char after = name[place + 1];
    return are_of_one_case(before, name[place]) || are_of_one_case(name[place], after);
}

/* Passes over punctuation, but not a sign at the end or a mark between digits, as in 1.5. */
static const char *skip_punctuation(const char *name, const char *next)
{
    const char *after = next + strspn(next, " _-.");
    const bool is_sign = !*after && strchr(next, '-');
    const bool is_in_number =
        (next == name || isdigit((unsigned char)next[-1])) && isdigit((unsigned char)*after);
    return is_sign || is_in_number ? next : after;
}

static char as_it_looks(char character)
{
    return character == '0' ? 'o' : (char)tolower((unsigned char)character);
}

static bool look_alike(const char *first, const char *second)
{
    for (const char *one = first, *other = second;; one++, other++) {
        one = skip_punctuation(first, one);
        other = skip_punctuation(second, other);
        if (!*one || as_it_looks(*one) != as_it_looks(*other)) {
            return *one == *other;
        }
    }
}

bool names_differ_by_a_slip(const char *first, const char *second)
{
    if (look_alike(first, second)) {
        return !text_equal(first, second);
    }
    const char *longer = strlen(first) >= strlen(second) ? first : second;
    const char *shorter = longer == first ? second : first;
    size_t place = 0;
    while (shorter[place] && is_same_letter(shorter[place], longer[place])) {
        place++;
    }
    if (strlen(shorter) < 3 || !longer[place] || !is_inside_words(longer, place)) {
        return false;
    }
    if (strlen(longer) > strlen(shorter)) {
        return text_equal_ignoring_case(longer + place + 1, shorter + place);
    }
    const bool is_changed = is_inside_words(shorter, place) &&
                            text_equal_ignoring_case(longer + place + 1, shorter + place + 1);
    const bool is_exchanged = is_letter(longer[place + 1]) &&
                              is_same_letter(longer[place], shorter[place + 1]) &&
                              is_same_letter(longer[place + 1], shorter[place]) &&
                              text_equal_ignoring_case(longer + place + 2, shorter + place + 2);
    return is_changed || is_exchanged;
}
