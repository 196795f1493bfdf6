#include "value_set.hpp"

#include <algorithm>

#include "fiction/language/evaluating.hpp"

namespace diorama::outlook {

using language::compares;
using language::Op;

bool ValueSet::add(const Value& value) {
  constexpr std::size_t kMostListed = 128;
  if (anything || std::ranges::find(some, value) != some.end()) return false;
  some.push_back(value);
  anything = some.size() > kMostListed;
  return true;
}

bool ValueSet::add(const ValueSet& more) {
  bool grew = (more.higher && !higher) || (more.lower && !lower) || (more.anything && !anything);
  higher |= more.higher;
  lower |= more.lower;
  anything |= more.anything;
  if (some == more.some) return grew;
  for (const Value& value : more.some) grew |= add(value);
  return grew;
}

bool ValueSet::may_be(const Value& value) const {
  return anything || std::ranges::any_of(some, [&](const Value& known) {
           return compares(Op::equals, known, value) ||
                  (higher && !value.is_null() && compares(Op::at_least, value, known)) ||
                  (lower && !value.is_null() && compares(Op::at_most, value, known));
         });
}

bool may_compare(Op comparison, const ValueSet& a, const ValueSet& b, bool wanted) {
  if (a.anything || b.anything) return true;
  if (comparison == Op::equals) {
    const bool a_is_open = a.higher || a.lower;
    const bool b_is_open = b.higher || b.lower;
    if (wanted ? a_is_open && b_is_open : a_is_open || b_is_open) return true;
    const ValueSet& listed = a_is_open ? b : a;
    const ValueSet& other = a_is_open ? a : b;
    if (wanted)
      return std::ranges::any_of(listed.some, [&](const Value& v) { return other.may_be(v); });
  } else {
    const bool wants_more = (comparison == Op::above || comparison == Op::at_least) == wanted;
    if (wants_more ? a.higher || b.lower : a.lower || b.higher) return true;
  }
  return std::ranges::any_of(a.some, [&](const Value& first) {
    return std::ranges::any_of(
        b.some, [&](const Value& second) { return compares(comparison, first, second) == wanted; });
  });
}

}  // namespace diorama::outlook
