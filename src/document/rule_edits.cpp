#include "rule_edits.hpp"

#include <algorithm>

namespace diorama::editing {
namespace {

void put_in_list(Draft& draft, Json value) {
  const std::size_t end = SourceText(draft.text()).past_value(value.offset());
  draft.apply({{value.offset(), value.offset(), "["}, {end, end, "]"}});
}

void lift_effects(Draft& draft, std::size_t mark, std::string_view member) {
  const auto outer = [&] { return draft.trail_to(mark).back(); };
  if (!outer().container.is(JsonKind::array)) put_in_list(draft, outer().value);
  if (!outer().value[member].is(JsonKind::array)) put_in_list(draft, outer().value[member]);
  // They go after it, so that the comments above it stay above them.
  for (std::ptrdiff_t lifted = 0; outer().value[member].size() > 0; ++lifted) {
    const Piece piece = draft.cut(items_of(outer().value[member]).front());
    const JsonItem item = outer();
    const std::vector<JsonItem> siblings = items_of(item.container);
    const auto next = std::ranges::find(siblings, item.begin, &JsonItem::begin) + lifted + 1;
    draft.insert(item.container, next != siblings.end() ? next->value : Json(), piece, false);
  }
  draft.erase(outer());
}

}  // namespace

void make_edits(Draft& draft, std::span<const RuleEdit> edits) {
  std::vector<std::size_t> marks;
  marks.reserve(edits.size());
  for (const RuleEdit& edit : edits) marks.push_back(draft.add_mark(edit.offset));
  for (std::size_t i = 0; i < edits.size(); ++i) {
    const JsonItem item = draft.trail_to(marks[i]).back();
    const auto overwrite = [&](std::size_t at, const char* text) {
      draft.apply({{at, SourceText(draft.text()).past_value(at), text}});
    };
    switch (edits[i].kind) {
      case RuleEdit::Kind::erase:
        draft.erase(item);
        break;
      case RuleEdit::Kind::make_null:
        overwrite(item.value.offset(), "null");
        break;
      case RuleEdit::Kind::name_then:
        overwrite(item.begin, "\"then\"");
        break;
      case RuleEdit::Kind::lift_then:
        lift_effects(draft, marks[i], "then");
        break;
      case RuleEdit::Kind::lift_else:
        lift_effects(draft, marks[i], "else");
        break;
    }
  }
}

}  // namespace diorama::editing
